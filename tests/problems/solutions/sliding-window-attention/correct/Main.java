import java.util.*;

public class Main {
    static Scanner in = new Scanner(System.in);

    static double[][] read(int rows, int columns) {
        double[][] a = new double[rows][columns];
        for (double[] row : a)
            for (int j = 0; j < columns; j++) row[j] = in.nextDouble();
        return a;
    }

    public static void main(String[] args) {
        int n = in.nextInt(), d = in.nextInt(), w = in.nextInt(), g = in.nextInt();
        double[][] Q = read(n, d), K = read(n, d), V = read(n, d);
        for (int i = 0; i < n; i++) {
            double[] s = new double[i + 1];
            for (int j = 0; j <= i; j++) {
                for (int t = 0; t < d; t++) s[j] += Q[i][t] * K[j][t];
                s[j] = i - j < w || j < g ? s[j] / Math.sqrt(d) : Double.NEGATIVE_INFINITY;
            }
            double top = Arrays.stream(s).max().getAsDouble(), total = 0;
            for (int j = 0; j <= i; j++) total += s[j] = Math.exp(s[j] - top);
            for (int t = 0; t < d; t++) {
                double y = 0;
                for (int j = 0; j <= i; j++) y += s[j] / total * V[j][t];
                System.out.printf("%.4f ", y);
            }
            System.out.println();
        }
    }
}
