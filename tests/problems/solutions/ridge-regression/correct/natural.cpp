#include <cmath>
#include <cstdio>
#include <vector>
using namespace std;

int main() {
    int n, m, d;
    double lambda;
    scanf("%d %d %d %lf", &n, &m, &d, &lambda);
    vector<vector<double>> a(d + 1, vector<double>(d + 2));
    while (n--) {
        vector<double> row(d + 2, 1);
        for (int j = 0; j < d; j++) scanf("%lf", &row[j]);
        scanf("%lf", &row[d + 1]);
        for (int i = 0; i <= d; i++)
            for (int j = 0; j <= d + 1; j++) a[i][j] += row[i] * row[j];
    }
    for (int j = 0; j < d; j++) a[j][j] += lambda;
    for (int i = 0; i <= d; i++) {
        for (int r = i + 1; r <= d; r++)
            if (fabs(a[r][i]) > fabs(a[i][i])) swap(a[r], a[i]);
        for (int c = d + 1; c >= i; c--) a[i][c] /= a[i][i];
        for (int r = 0; r <= d; r++)
            for (int c = d + 1; c >= i && r != i; c--) a[r][c] -= a[r][i] * a[i][c];
    }
    for (int j = 0; j <= d; j++) printf("%.4f%c", a[j][d + 1], j < d ? ' ' : '\n');
    while (m--) {
        double prediction = a[d][d + 1], q;
        for (int j = 0; j < d; j++) {
            scanf("%lf", &q);
            prediction += a[j][d + 1] * q;
        }
        printf("%.4f\n", prediction);
    }
}
