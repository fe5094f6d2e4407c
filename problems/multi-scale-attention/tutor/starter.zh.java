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

    static class Layer {
        double[][] weights;
        double[] biases;
    }

    static Layer readLayer(int outputs, int inputs) throws IOException {
        Layer layer = new Layer();
        layer.weights = readMatrix(outputs, inputs);
        layer.biases = readMatrix(1, outputs)[0];
        return layer;
    }

    public static void main(String[] args) throws IOException {
        int mode = nextInt(), B = nextInt(), L = nextInt(), D = nextInt();
        if (mode == 1) {
            double[][][] samples = new double[B][][];
            for (int b = 0; b < B; b++) samples[b] = readMatrix(L, D);
            Layer fine = readLayer(D, 2 * D);
            Layer coarse = readLayer(D, 4 * D);
            Layer gate = readLayer(2, 2 * D);

            // TODO: 输出每个样本的 L + 1 行融合结果。
        } else {
            int V = nextInt();
            int[][] sentences = new int[B][L];
            for (int[] sentence : sentences)
                for (int t = 0; t < L; t++) sentence[t] = nextInt();
            double[][] embedding = readMatrix(V, D);
            Layer fine = readLayer(D, 2 * D);
            Layer gate = readLayer(2, 2 * D);
            Layer location = readLayer(2, D);
            Layer action = readLayer(2, D);

            // TODO: 对每个句子，输出 L + 1 行融合结果，再输出地点和动作两行。
        }
    }
}
