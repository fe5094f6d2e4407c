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

int main() {
    ios::sync_with_stdio(false);
    int m, k, n;
    cin >> m >> k;
    Matrix x = read_matrix(m, k);
    cin >> k >> n;
    Matrix w = read_matrix(k, n);

    // TODO: 量化、相乘、还原，输出 M 行，每行 N 个数，保留 2 位小数。
}
