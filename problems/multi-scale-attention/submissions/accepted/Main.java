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

    static double[] linear(Layer layer, double[] values) {
        double[] outputs = layer.biases.clone();
        for (int o = 0; o < outputs.length; o++)
            for (int i = 0; i < values.length; i++) outputs[o] += layer.weights[o][i] * values[i];
        return outputs;
    }

    // Row t of a convolution. Laid out in the order of the weights, a window makes it a linear layer.
    static double[] convolve(Layer layer, double[][] x, int k, int t) {
        double[] window = new double[x[0].length * k];
        for (int tap = 0; tap < k; tap++) {
            int p = t + tap - k / 2;
            if (p < 0 || p >= x.length) continue;
            for (int channel = 0; channel < x[p].length; channel++) window[channel * k + tap] = x[p][channel];
        }
        return linear(layer, window);
    }

    static double[] fuse(Layer gate, double[] fine, double[] coarse) {
        double[] both = Arrays.copyOf(fine, 2 * fine.length), fused = new double[fine.length];
        System.arraycopy(coarse, 0, both, fine.length, coarse.length);
        double[] share = softmax(linear(gate, both));
        for (int c = 0; c < fused.length; c++) fused[c] = share[0] * fine[c] + share[1] * coarse[c];
        return fused;
    }

    static String classify(Layer head, double[] features) {
        double[] logits = linear(head, features);
        return (logits[1] > logits[0] ? 1 : 0) + " " + show(softmax(logits));
    }

    public static void main(String[] args) throws IOException {
        int mode = nextInt(), B = nextInt(), L = nextInt(), D = nextInt();
        if (mode == 1) {
            double[][][] samples = new double[B][][];
            for (int b = 0; b < B; b++) samples[b] = readMatrix(L, D);
            Layer fine = readLayer(D, 2 * D);
            Layer coarse = readLayer(D, 4 * D);
            Layer gate = readLayer(2, 2 * D);

            for (double[][] x : samples)
                for (int t = 0; t <= L; t++)
                    System.out.println(show(fuse(gate, convolve(fine, x, 2, t), convolve(coarse, x, 4, t))));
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

            for (int[] sentence : sentences) {
                double[][] x = new double[L][];
                for (int t = 0; t < L; t++) x[t] = embedding[sentence[t]];
                double[] mean = new double[D], pooled = new double[D], fused = null;
                Arrays.fill(pooled, Double.NEGATIVE_INFINITY);
                for (int c = 0; c < D; c++) {
                    for (double[] row : x) mean[c] += row[c];
                    mean[c] /= L;
                }
                for (int t = 0; t <= L; t++) {
                    fused = fuse(gate, convolve(fine, x, 2, t), mean);
                    for (int c = 0; c < D; c++) pooled[c] = Math.max(pooled[c], fused[c]);
                    System.out.println(show(fused));
                }
                System.out.println(classify(location, pooled));
                System.out.println(classify(action, fused));
            }
        }
    }
}
