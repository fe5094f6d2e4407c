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
    int n, d;
    cin >> n >> d;
    Matrix q = read_matrix(n, d);
    Matrix k = read_matrix(n, d);
    Matrix v = read_matrix(n, d);

    // TODO: 计算因果注意力，输出 n 行，每行 d 个数，保留 4 位小数。
}
