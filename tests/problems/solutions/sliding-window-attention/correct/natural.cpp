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

int main() {
    int n, d, w, g;
    cin >> n >> d >> w >> g;
    Matrix Q = readMatrix(n, d), K = readMatrix(n, d), V = readMatrix(n, d);
    for (int i = 0; i < n; i++) {
        vector<double> s(i + 1, -INFINITY);
        double top = -INFINITY, total = 0;
        for (int j = 0; j <= i; j++) {
            if (i - j >= w && j >= g) continue;
            s[j] = 0;
            for (int t = 0; t < d; t++) s[j] += Q[i][t] * K[j][t];
            top = max(top, s[j] /= sqrt(d));
        }
        for (double& v : s) total += v = exp(v - top);
        for (int t = 0; t < d; t++) {
            double y = 0;
            for (int j = 0; j <= i; j++) y += s[j] * V[j][t];
            printf("%.4f ", y / total);
        }
        puts("");
    }
}
