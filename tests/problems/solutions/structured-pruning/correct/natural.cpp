#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <vector>
using namespace std;

using Matrix = vector<vector<int>>;

Matrix readMatrix(int rows, int columns) {
    Matrix a(rows, vector<int>(columns));
    for (auto& row : a)
        for (int& v : row) cin >> v;
    return a;
}

int main() {
    int n, d, h, c, p;
    cin >> n >> d >> h >> c >> p;
    Matrix A = readMatrix(h, d), B = readMatrix(c, h);
    vector<int> norms(h), keep(h);
    for (int j = 0; j < h; j++) {
        keep[j] = j;
        for (int a : A[j]) norms[j] += abs(a);
    }
    stable_sort(keep.begin(), keep.end(), [&](int a, int b) { return norms[a] < norms[b]; });
    keep.erase(keep.begin(), keep.begin() + h * p / 100);
    sort(keep.begin(), keep.end());
    for (int j : keep) cout << j << " ";
    for (auto& x : readMatrix(n, d)) {
        cout << "\n";
        for (auto& row : B) {
            int y = 0;
            for (int j : keep) {
                int z = 0;
                for (int t = 0; t < d; t++) z += A[j][t] * x[t];
                y += row[j] * max(z, 0);
            }
            cout << y << " ";
        }
    }
}
