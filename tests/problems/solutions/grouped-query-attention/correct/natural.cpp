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

Matrix times(const Matrix& a, const Matrix& b) {
    Matrix c(a.size(), vector<double>(b[0].size()));
    for (size_t i = 0; i < a.size(); i++)
        for (size_t t = 0; t < b.size(); t++)
            for (size_t j = 0; j < b[0].size(); j++) c[i][j] += a[i][t] * b[t][j];
    return c;
}

int main() {
    int n, d, H, G, e;
    cin >> n >> d >> H >> G >> e;
    Matrix flags = readMatrix(1, n), X = readMatrix(n, d), Q = times(X, readMatrix(d, H * e));
    Matrix K = times(X, readMatrix(d, G * e)), V = times(X, readMatrix(d, G * e)), O(n, vector<double>(H * e));
    for (int i = 0; i < n; i++)
        for (int h = 0; h < H; h++) {
            int g = h / (H / G);
            vector<pair<int, double>> scores;
            double top = -INFINITY, total = 0;
            for (int j = 0; j <= i; j++) {
                if (!flags[0][j]) continue;
                double s = 0;
                for (int t = 0; t < e; t++) s += Q[i][h * e + t] * K[j][g * e + t];
                scores.push_back({j, s /= sqrt(e)});
                top = max(top, s);
            }
            for (auto [j, s] : scores) total += exp(s - top);
            for (auto [j, s] : scores)
                for (int t = 0; t < e; t++) O[i][h * e + t] += exp(s - top) / total * V[j][g * e + t];
        }
    for (auto& row : times(O, readMatrix(H * e, d))) {
        for (double y : row) printf("%.4f ", y);
        puts("");
    }
}
