import java.util.*;

public class Main {
    static Scanner in = new Scanner(System.in);

    static double[][] read(int rows, int columns) {
        double[][] a = new double[rows][columns];
        for (double[] row : a)
            for (int j = 0; j < columns; j++) row[j] = in.nextDouble();
        return a;
    }

    static double sigmoid(double v) {
        return 1 / (1 + Math.exp(-v));
    }

    public static void main(String[] args) {
        int T = in.nextInt(), d = in.nextInt(), m = in.nextInt();
        double[][] W = read(4 * m, d), U = read(4 * m, m);
        double[] b = read(1, 4 * m)[0], h = read(1, m)[0], c = read(1, m)[0];
        for (double[] x : read(T, d)) {
            double[] z = b.clone();
            for (int r = 0; r < 4 * m; r++) {
                for (int t = 0; t < d; t++) z[r] += W[r][t] * x[t];
                for (int t = 0; t < m; t++) z[r] += U[r][t] * h[t];
            }
            for (int j = 0; j < m; j++) {
                c[j] = sigmoid(z[m + j]) * c[j] + sigmoid(z[j]) * Math.tanh(z[2 * m + j]);
                h[j] = sigmoid(z[3 * m + j]) * Math.tanh(c[j]);
                System.out.printf("%.4f ", h[j]);
            }
            System.out.println();
        }
        for (double v : c) System.out.printf("%.4f ", v);
    }
}
