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

struct Quantised {
    vector<int> levels;
    double scale;
};

Quantised quantise(const Row& values) {
    double peak = 0;
    for (double value : values) peak = max(peak, fabs(value));
    Quantised result{{}, peak != 0 ? peak / 127 : 1.0};
    // rint() sends an exact .5 to the even integer, which is the rule asked for. round() does not.
    for (double value : values) result.levels.push_back(clamp(int(rint(value / result.scale)), -127, 127));
    return result;
}

int main() {
    ios::sync_with_stdio(false);
    int m, k, n;
    cin >> m >> k;
    Matrix x = read_matrix(m, k);
    cin >> k >> n;
    Matrix w = read_matrix(k, n);

    vector<Quantised> columns;
    for (int j = 0; j < n; j++) {
        Row column;
        for (const Row& row : w) column.push_back(row[j]);
        columns.push_back(quantise(column));
    }
    for (const Row& values : x) {
        Quantised row = quantise(values);
        for (int j = 0; j < n; j++) {
            int total = inner_product(row.levels.begin(), row.levels.end(), columns[j].levels.begin(), 0);
            printf("%.2f%c", total * row.scale * columns[j].scale, j + 1 < n ? ' ' : '\n');
        }
    }
}
