#include <cmath>
#include <cstdio>
#include <iostream>
#include <vector>
using namespace std;

using Matrix = vector<vector<double>>;

Matrix readMatrix(int rows, int columns) {
    Matrix a(rows, vector<double>(columns));
    for (auto& row : a)
        for (double& v : row) cin >> v;
    return a;
}

double sigmoid(double v) { return 1 / (1 + exp(-v)); }

int main() {
    int T, d, m;
    cin >> T >> d >> m;
    Matrix W = readMatrix(4 * m, d), U = readMatrix(4 * m, m);
    vector<double> b = readMatrix(1, 4 * m)[0], h = readMatrix(1, m)[0], c = readMatrix(1, m)[0];
    for (auto& x : readMatrix(T, d)) {
        vector<double> z = b;
        for (int r = 0; r < 4 * m; r++) {
            for (int t = 0; t < d; t++) z[r] += W[r][t] * x[t];
            for (int t = 0; t < m; t++) z[r] += U[r][t] * h[t];
        }
        for (int j = 0; j < m; j++) {
            c[j] = sigmoid(z[m + j]) * c[j] + sigmoid(z[j]) * tanh(z[2 * m + j]);
            h[j] = sigmoid(z[3 * m + j]) * tanh(c[j]);
            printf("%.4f ", h[j]);
        }
        puts("");
    }
    for (double v : c) printf("%.4f ", v);
}
