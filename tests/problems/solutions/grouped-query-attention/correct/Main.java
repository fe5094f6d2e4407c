import java.util.*;

public class Main {
    static Scanner in = new Scanner(System.in);

    static double[][] read(int rows, int columns) {
        double[][] a = new double[rows][columns];
        for (double[] row : a)
            for (int j = 0; j < columns; j++) row[j] = in.nextDouble();
        return a;
    }

    static double[][] times(double[][] a, double[][] b) {
        double[][] c = new double[a.length][b[0].length];
        for (int i = 0; i < a.length; i++)
            for (int t = 0; t < b.length; t++)
                for (int j = 0; j < b[0].length; j++) c[i][j] += a[i][t] * b[t][j];
        return c;
    }

    public static void main(String[] args) {
        int n = in.nextInt(), d = in.nextInt(), H = in.nextInt(), G = in.nextInt(), e = in.nextInt();
        double[][] flags = read(1, n), X = read(n, d), Q = times(X, read(d, H * e));
        double[][] K = times(X, read(d, G * e)), V = times(X, read(d, G * e)), O = new double[n][H * e];
        for (int i = 0; i < n; i++)
            for (int h = 0; h < H; h++) {
                int g = h / (H / G);
                double[] s = new double[i + 1];
                for (int j = 0; j <= i; j++) {
                    for (int t = 0; t < e; t++) s[j] += Q[i][h * e + t] * K[j][g * e + t];
                    s[j] = flags[0][j] == 1 ? s[j] / Math.sqrt(e) : Double.NEGATIVE_INFINITY;
                }
                double top = Arrays.stream(s).max().getAsDouble(), total = 0;
                if (Double.isInfinite(top)) continue;
                for (int j = 0; j <= i; j++) total += s[j] = Math.exp(s[j] - top);
                for (int j = 0; j <= i; j++)
                    for (int t = 0; t < e; t++) O[i][h * e + t] += s[j] / total * V[j][g * e + t];
            }
        for (double[] row : times(O, read(H * e, d))) {
            for (double y : row) System.out.printf("%.4f ", y);
            System.out.println();
        }
    }
}
