#include <cstdio>
#include <iostream>
#include <vector>
using namespace std;

using Matrix = vector<vector<double>>;

Matrix readMatrix() {
    Matrix a;
    char c;
    cin.ignore(1000, '[');
    do {
        cin >> c;
        a.emplace_back();
        for (double v; c != ']' && cin >> v >> c;) a.back().push_back(v);
    } while (cin >> c && c == ',');
    return a;
}

int main() {
    double alpha;
    cin.ignore(1000, ':') >> alpha;
    Matrix W = readMatrix(), A = readMatrix(), B = readMatrix(), X = readMatrix();
    int m = W.size(), d = W[0].size(), r = A.size();
    printf("%d\n", r * (m + d));
    for (int i = 0; i < m; i++) {
        for (int j = 0; j < d; j++) {
            for (int t = 0; t < r; t++) W[i][j] += alpha / r * B[i][t] * A[t][j];
            printf("%.4f ", W[i][j]);
        }
        puts("");
    }
    for (auto& x : X) {
        for (auto& row : W) {
            double y = 0;
            for (int t = 0; t < d; t++) y += x[t] * row[t];
            printf("%.4f ", y);
        }
        puts("");
    }
}
