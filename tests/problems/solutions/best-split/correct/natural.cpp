#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;

double gini(const vector<int>& counts, int size) {
    double impurity = 1;
    for (int count : counts) impurity -= (double)count * count / size / size;
    return impurity;
}

int main() {
    int n, d, m, feature = -1;
    scanf("%d %d %d", &n, &d, &m);
    vector<vector<int>> rows(n, vector<int>(d + 1));
    vector<int> all(5);
    for (auto& row : rows) {
        for (int& v : row) scanf("%d", &v);
        all[row[d]]++;
    }
    double best = 0, threshold = 0;
    for (int j = 0; j < d; j++) {
        sort(rows.begin(), rows.end(), [j](auto& a, auto& b) { return a[j] < b[j]; });
        vector<int> left(5), right = all;
        for (int i = 1; i < n; i++) {
            left[rows[i - 1][d]]++;
            right[rows[i - 1][d]]--;
            if (rows[i - 1][j] == rows[i][j] || i < m || n - i < m) continue;
            double gain = gini(all, n) - gini(left, i) * i / n - gini(right, n - i) * (n - i) / n;
            if (gain > best + 1e-9) best = gain, feature = j, threshold = (rows[i - 1][j] + rows[i][j]) / 2.0;
        }
    }
    if (feature < 0) puts("-1");
    else printf("%d %.1f %.4f\n", feature, threshold, best);
}
