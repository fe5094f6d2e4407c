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
        int n = nextInt(), d = nextInt();
        double[][] q = readMatrix(n, d);
        double[][] k = readMatrix(n, d);
        double[][] v = readMatrix(n, d);

        // TODO: 计算因果注意力，输出 n 行，每行 d 个数，保留 4 位小数。
    }
}
