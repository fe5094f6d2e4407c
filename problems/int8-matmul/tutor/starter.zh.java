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

    public static void main(String[] args) throws IOException {
        int m = nextInt(), k = nextInt();
        double[][] x = readMatrix(m, k);
        k = nextInt();
        int n = nextInt();
        double[][] w = readMatrix(k, n);

        // TODO: 量化、相乘、还原，输出 M 行，每行 N 个数，保留 2 位小数。
    }
}
