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

    // Shifting the scores leaves the softmax unchanged and keeps exp in range.
    static double[] softmax(double[] scores) {
        double top = Arrays.stream(scores).max().getAsDouble(), total = 0;
        double[] weights = new double[scores.length];
        for (int j = 0; j < scores.length; j++) {
            weights[j] = Math.exp(scores[j] - top);
            total += weights[j];
        }
        for (int j = 0; j < scores.length; j++) weights[j] /= total;
        return weights;
    }

    static String show(double[] row) {
        StringJoiner line = new StringJoiner(" ");
        // A tiny negative value would otherwise print as -0.0000.
        for (double value : row) line.add(String.format("%.4f", Math.abs(value) < 0.00005 ? 0.0 : value));
        return line.toString();
    }

    public static void main(String[] args) throws IOException {
        int n = nextInt(), d = nextInt();
        double[][] q = readMatrix(n, d);
        double[][] k = readMatrix(n, d);
        double[][] v = readMatrix(n, d);

        for (int i = 0; i < n; i++) {
            double[] scores = new double[i + 1];  // the causal mask: this position and those before it
            for (int j = 0; j <= i; j++) {
                for (int c = 0; c < d; c++) scores[j] += q[i][c] * k[j][c];
                scores[j] /= Math.sqrt(d);
            }
            double[] weights = softmax(scores), output = new double[d];
            for (int j = 0; j <= i; j++)
                for (int c = 0; c < d; c++) output[c] += weights[j] * v[j][c];
            System.out.println(show(output));
        }
    }
}
