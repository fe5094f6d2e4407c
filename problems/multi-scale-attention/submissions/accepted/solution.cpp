#include <bits/stdc++.h>
using namespace std;

using Row = vector<double>;
using Matrix = vector<Row>;

Matrix read_matrix(int rows, int columns) {
    Matrix matrix(rows, Row(columns));
    for (Row& row : matrix)
        for (double& value : row) cin >> value;
    return matrix;
}

struct Layer {
    Matrix weights;
    Row biases;
};

Layer read_layer(int outputs, int inputs) {
    Matrix weights = read_matrix(outputs, inputs);
    return {weights, read_matrix(1, outputs)[0]};
}

// Shifting the scores leaves the softmax unchanged and keeps exp in range.
Row softmax(Row scores) {
    double top = *max_element(scores.begin(), scores.end()), total = 0;
    for (double& score : scores) {
        score = exp(score - top);
        total += score;
    }
    for (double& score : scores) score /= total;
    return scores;
}

void print_row(const Row& row) {
    for (size_t c = 0; c < row.size(); c++) {
        // A tiny negative value would otherwise print as -0.0000.
        double value = fabs(row[c]) < 0.00005 ? 0.0 : row[c];
        printf("%.4f%c", value, c + 1 < row.size() ? ' ' : '\n');
    }
}

Row linear(const Layer& layer, const Row& values) {
    Row outputs = layer.biases;
    for (size_t o = 0; o < outputs.size(); o++)
        outputs[o] += inner_product(values.begin(), values.end(), layer.weights[o].begin(), 0.0);
    return outputs;
}

// Row t of a convolution. Laid out in the order of the weights, a window makes it a linear layer.
Row convolve(const Layer& layer, const Matrix& x, int k, int t) {
    Row window;
    for (size_t channel = 0; channel < x[0].size(); channel++)
        for (int p = t - k / 2; p < t + k / 2; p++) window.push_back(0 <= p && p < int(x.size()) ? x[p][channel] : 0.0);
    return linear(layer, window);
}

Row fuse(const Layer& gate, const Row& fine, const Row& coarse) {
    Row both = fine, fused(fine.size());
    both.insert(both.end(), coarse.begin(), coarse.end());
    Row share = softmax(linear(gate, both));
    for (size_t c = 0; c < fused.size(); c++) fused[c] = share[0] * fine[c] + share[1] * coarse[c];
    return fused;
}

void classify(const Layer& head, const Row& features) {
    Row logits = linear(head, features);
    printf("%d ", logits[1] > logits[0] ? 1 : 0);
    print_row(softmax(logits));
}

int main() {
    ios::sync_with_stdio(false);
    int mode, B, L, D;
    cin >> mode >> B >> L >> D;
    if (mode == 1) {
        vector<Matrix> samples(B);
        for (Matrix& sample : samples) sample = read_matrix(L, D);
        Layer fine = read_layer(D, 2 * D);
        Layer coarse = read_layer(D, 4 * D);
        Layer gate = read_layer(2, 2 * D);

        for (const Matrix& x : samples)
            for (int t = 0; t <= L; t++) print_row(fuse(gate, convolve(fine, x, 2, t), convolve(coarse, x, 4, t)));
    } else {
        int V;
        cin >> V;
        vector<vector<int>> sentences(B, vector<int>(L));
        for (vector<int>& sentence : sentences)
            for (int& token : sentence) cin >> token;
        Matrix embedding = read_matrix(V, D);
        Layer fine = read_layer(D, 2 * D);
        Layer gate = read_layer(2, 2 * D);
        Layer location = read_layer(2, D);
        Layer action = read_layer(2, D);

        for (const vector<int>& sentence : sentences) {
            Matrix x;
            for (int token : sentence) x.push_back(embedding[token]);
            Row mean(D), pooled(D, -INFINITY), fused;
            for (int c = 0; c < D; c++) {
                for (const Row& row : x) mean[c] += row[c];
                mean[c] /= L;
            }
            for (int t = 0; t <= L; t++) {
                fused = fuse(gate, convolve(fine, x, 2, t), mean);
                for (int c = 0; c < D; c++) pooled[c] = max(pooled[c], fused[c]);
                print_row(fused);
            }
            classify(location, pooled);
            classify(action, fused);
        }
    }
}
