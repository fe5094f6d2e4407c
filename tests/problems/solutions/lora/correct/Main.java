import java.util.*;

public class Main {
    static Scanner in = new Scanner(System.in);

    static double[][] parse(String text) {
        String[] rows = text.substring(2, text.indexOf("]]")).split("\\],\\[");
        double[][] a = new double[rows.length][];
        for (int i = 0; i < a.length; i++) a[i] = Arrays.stream(rows[i].split(",")).mapToDouble(Double::parseDouble).toArray();
        return a;
    }

    public static void main(String[] args) {
        String[] parts = in.nextLine().replace(" ", "").split(":");
        double alpha = Integer.parseInt(parts[1].split(",")[0]);
        double[][] W = parse(parts[2]), A = parse(parts[3]), B = parse(parts[4]), X = parse(parts[5]);
        int m = W.length, d = W[0].length, r = A.length;
        System.out.println(r * (m + d));
        for (int i = 0; i < m; i++) {
            for (int j = 0; j < d; j++) {
                double change = 0;
                for (int t = 0; t < r; t++) change += B[i][t] * A[t][j];
                W[i][j] += alpha * change / r;
                System.out.printf("%.4f ", W[i][j]);
            }
            System.out.println();
        }
        for (double[] x : X) {
            for (double[] row : W) {
                double y = 0;
                for (int t = 0; t < d; t++) y += x[t] * row[t];
                System.out.printf("%.4f ", y);
            }
            System.out.println();
        }
    }
}
