import java.util.*;

public class Main {
    static double probability(double[] w, double b, double[] x) {
        double z = 0;
        for (int j = 0; j < w.length; j++) z += w[j] * x[j];
        return 1 / (1 + Math.exp(-(z + b)));
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt(), m = in.nextInt(), d = in.nextInt(), steps = in.nextInt();
        double eta = in.nextDouble(), lambda = in.nextDouble(), b = 0;
        double[][] rows = new double[n][d + 1];
        for (double[] row : rows) for (int j = 0; j <= d; j++) row[j] = in.nextDouble();
        double[] w = new double[d], errors = new double[n], query = new double[d];
        while (steps-- > 0) {
            for (int i = 0; i < n; i++) errors[i] = probability(w, b, rows[i]) - rows[i][d];
            for (int j = 0; j < d; j++) {
                double sum = 0;
                for (int i = 0; i < n; i++) sum += errors[i] * rows[i][j];
                w[j] -= eta * (sum / n + lambda * w[j]);
            }
            b -= eta * (Arrays.stream(errors).sum() / n);
        }
        for (double v : w) System.out.printf("%.4f ", v);
        System.out.printf("%.4f%n", b);
        while (m-- > 0) {
            for (int j = 0; j < d; j++) query[j] = in.nextDouble();
            double p = probability(w, b, query);
            System.out.printf("%d %.4f%n", p >= 0.5 ? 1 : 0, p);
        }
    }
}
