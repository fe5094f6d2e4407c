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

        // TODO: 输出每个样本的 L + 1 行融合结果。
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

        // TODO: 对每个句子，输出 L + 1 行融合结果，再输出地点和动作两行。
    }
}
