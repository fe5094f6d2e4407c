import java.io.*;
import java.util.*;

public class Main {
    static final BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
    static StringTokenizer tokens = new StringTokenizer("");

    static String next() throws IOException {
        while (!tokens.hasMoreTokens()) tokens = new StringTokenizer(in.readLine());
        return tokens.nextToken();
    }

    static int nextInt() throws IOException {
        return Integer.parseInt(next());
    }

    static double[][] readMatrix(int rows, int columns) throws IOException {
        double[][] matrix = new double[rows][columns];
        for (double[] row : matrix)
            for (int c = 0; c < columns; c++) row[c] = Double.parseDouble(next());
        return matrix;
    }

    static class Quantised {
        final int[] levels;
        final double scale;

        Quantised(double[] values) {
            double peak = 0;
            for (double value : values) peak = Math.max(peak, Math.abs(value));
            scale = peak != 0 ? peak / 127 : 1.0;
            levels = new int[values.length];
            // Math.rint sends an exact .5 to the even integer, which is the rule asked for. Math.round does not.
            for (int t = 0; t < values.length; t++)
                levels[t] = Math.max(-127, Math.min(127, (int) Math.rint(values[t] / scale)));
        }
    }

    public static void main(String[] args) throws IOException {
        int m = nextInt(), k = nextInt();
        double[][] x = readMatrix(m, k);
        k = nextInt();
        int n = nextInt();
        double[][] w = readMatrix(k, n);

        Quantised[] columns = new Quantised[n];
        for (int j = 0; j < n; j++) {
            double[] column = new double[k];
            for (int t = 0; t < k; t++) column[t] = w[t][j];
            columns[j] = new Quantised(column);
        }
        for (double[] values : x) {
            Quantised row = new Quantised(values);
            StringJoiner line = new StringJoiner(" ");
            for (Quantised column : columns) {
                int total = 0;
                for (int t = 0; t < k; t++) total += row.levels[t] * column.levels[t];
                line.add(String.format("%.2f", total * row.scale * column.scale));
            }
            System.out.println(line);
        }
    }
}
