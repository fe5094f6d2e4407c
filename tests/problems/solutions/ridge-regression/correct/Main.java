import java.util.*;

public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt(), m = in.nextInt(), d = in.nextInt();
        double lambda = in.nextDouble();
        double[][] a = new double[d + 1][d + 1];
        double[] theta = new double[d + 1], x = new double[d + 1];
        for (int j = 0; j < d; j++) a[j][j] = lambda;
        x[d] = 1;
        while (n-- > 0) {
            for (int j = 0; j < d; j++) x[j] = in.nextDouble();
            double y = in.nextDouble();
            for (int i = 0; i <= d; i++) {
                theta[i] += x[i] * y;
                for (int j = 0; j <= d; j++) a[i][j] += x[i] * x[j];
            }
        }
        for (int i = 0; i <= d; i++) {
            for (int r = 0; r <= d; r++) {
                if (r == i) continue;
                double factor = a[r][i] / a[i][i];
                for (int c = 0; c <= d; c++) a[r][c] -= factor * a[i][c];
                theta[r] -= factor * theta[i];
            }
        }
        for (int i = 0; i <= d; i++) {
            theta[i] /= a[i][i];
            System.out.printf(i < d ? "%.4f " : "%.4f%n", theta[i]);
        }
        while (m-- > 0) {
            double prediction = 0;
            for (int j = 0; j < d; j++) prediction += theta[j] * in.nextDouble();
            System.out.printf("%.4f%n", prediction + theta[d]);
        }
    }
}
