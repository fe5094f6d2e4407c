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

int main() {
    ios::sync_with_stdio(false);
    int n, d;
    cin >> n >> d;
    Matrix q = read_matrix(n, d);
    Matrix k = read_matrix(n, d);
    Matrix v = read_matrix(n, d);

    for (int i = 0; i < n; i++) {
        Row scores(i + 1), output(d);  // the causal mask: this position and those before it
        for (int j = 0; j <= i; j++) scores[j] = inner_product(q[i].begin(), q[i].end(), k[j].begin(), 0.0) / sqrt(d);
        Row weights = softmax(scores);
        for (int j = 0; j <= i; j++)
            for (int c = 0; c < d; c++) output[c] += weights[j] * v[j][c];
        print_row(output);
    }
}
