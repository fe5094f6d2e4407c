#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;

int main() {
    int n, d, eps, m, clusters = 0;
    scanf("%d %d %d %d", &n, &d, &eps, &m);
    vector<vector<int>> points(n, vector<int>(d)), near(n);
    for (auto& point : points)
        for (int& v : point) scanf("%d", &v);
    for (int a = 0; a < n; a++)
        for (int b = 0; b < n; b++) {
            int squares = 0;
            for (int j = 0; j < d; j++) squares += (points[a][j] - points[b][j]) * (points[a][j] - points[b][j]);
            if (squares <= eps * eps) near[a].push_back(b);
        }
    vector<int> labels(n, -1);
    for (int i = 0; i < n; i++) {
        if (labels[i] != -1 || (int)near[i].size() < m) continue;
        for (vector<int> pending{i}; !pending.empty();) {
            int a = pending.back();
            pending.pop_back();
            if (labels[a] != -1) continue;
            labels[a] = clusters;
            if ((int)near[a].size() >= m) pending.insert(pending.end(), near[a].begin(), near[a].end());
        }
        clusters++;
    }
    printf("%d %d\n", clusters, (int)count(labels.begin(), labels.end(), -1));
    for (int label : labels) printf("%d ", label);
}
