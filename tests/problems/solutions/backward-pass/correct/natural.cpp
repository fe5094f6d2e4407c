#include <algorithm>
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

void show(const Matrix& a) {
    for (auto& row : a) {
        for (double v : row) printf("%.4f ", fabs(v) < 0.00005 ? 0.0 : v);
        puts("");
    }
}

int main() {
    int n, d, h, c;
    double lambda, loss = 0;
    cin >> n >> d >> h >> c >> lambda;
    Matrix X = readMatrix(n, d), labels = readMatrix(1, n), W1 = readMatrix(d, h), b1 = readMatrix(1, h);
    Matrix W2 = readMatrix(h, c), b2 = readMatrix(1, c), g1 = W1, g2 = W2;
    vector<double> gb1(h), gb2(c);
    for (Matrix* g : {&g1, &g2})
        for (auto& row : *g)
            for (double& v : row) loss += lambda / 2 * v * v, v *= lambda;
    for (int i = 0; i < n; i++) {
        vector<double> a = b1[0], s = b2[0];
        for (int j = 0; j < h; j++) {
            for (int t = 0; t < d; t++) a[j] += X[i][t] * W1[t][j];
            a[j] = max(a[j], 0.0);
            for (int k = 0; k < c; k++) s[k] += a[j] * W2[j][k];
        }
        int y = labels[0][i];
        double top = *max_element(s.begin(), s.end()), total = 0;
        for (double v : s) total += exp(v - top);
        loss += (top - s[y] + log(total)) / n;
        for (int k = 0; k < c; k++) {
            double ds = (exp(s[k] - top) / total - (k == y)) / n;
            gb2[k] += ds;
            for (int j = 0; j < h; j++) {
                if (a[j] <= 0) continue;
                g2[j][k] += a[j] * ds;
                gb1[j] += ds * W2[j][k];
                for (int t = 0; t < d; t++) g1[t][j] += X[i][t] * ds * W2[j][k];
            }
        }
    }
    printf("%.4f\n", loss);
    show(g1), show(Matrix(1, gb1)), show(g2), show(Matrix(1, gb2));
}
