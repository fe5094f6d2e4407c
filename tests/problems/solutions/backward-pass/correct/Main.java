import java.util.*;

public class Main {
    static Scanner in = new Scanner(System.in);

    static double[][] read(int rows, int columns) {
        double[][] a = new double[rows][columns];
        for (double[] row : a)
            for (int j = 0; j < columns; j++) row[j] = in.nextDouble();
        return a;
    }

    static void show(double[] row) {
        for (double v : row) System.out.print(String.format("%.4f ", v).replace("-0.0000", "0.0000"));
        System.out.println();
    }

    public static void main(String[] args) {
        int n = in.nextInt(), d = in.nextInt(), h = in.nextInt(), c = in.nextInt();
        double lambda = in.nextDouble(), loss = 0;
        // The last row of each layer holds its biases.
        double[][] X = read(n, d), labels = read(1, n), W1 = read(d + 1, h), W2 = read(h + 1, c);
        double[][] g1 = new double[d + 1][h], g2 = new double[h + 1][c];
        for (int j = 0; j < h; j++) {
            for (int t = 0; t < d; t++) loss += (g1[t][j] = lambda * W1[t][j]) * W1[t][j] / 2;
            for (int k = 0; k < c; k++) loss += (g2[j][k] = lambda * W2[j][k]) * W2[j][k] / 2;
        }
        for (int i = 0; i < n; i++) {
            double[] a = W1[d].clone(), s = W2[h].clone();
            for (int j = 0; j < h; j++) {
                for (int t = 0; t < d; t++) a[j] += X[i][t] * W1[t][j];
                a[j] = Math.max(a[j], 0);
                for (int k = 0; k < c; k++) s[k] += a[j] * W2[j][k];
            }
            int y = (int) labels[0][i];
            double top = Arrays.stream(s).max().getAsDouble(), total = 0;
            for (double v : s) total += Math.exp(v - top);
            double logTotal = top + Math.log(total);
            loss += (logTotal - s[y]) / n;
            for (int k = 0; k < c; k++) {
                double ds = (Math.exp(s[k] - logTotal) - (k == y ? 1 : 0)) / n;
                g2[h][k] += ds;
                for (int j = 0; j < h; j++) {
                    if (a[j] <= 0) continue;
                    g2[j][k] += a[j] * ds;
                    g1[d][j] += ds * W2[j][k];
                    for (int t = 0; t < d; t++) g1[t][j] += X[i][t] * ds * W2[j][k];
                }
            }
        }
        show(new double[] {loss});
        for (double[] row : g1) show(row);
        for (double[] row : g2) show(row);
    }
}
