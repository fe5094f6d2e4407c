#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;

int main() {
    int n, m, d, k;
    scanf("%d %d %d %d", &n, &m, &d, &k);
    vector<vector<int>> rows(n, vector<int>(d + 1));
    for (auto& row : rows)
        for (int& v : row) scanf("%d", &v);
    while (m--) {
        vector<int> query(d), votes(100);
        for (int& v : query) scanf("%d", &v);
        vector<pair<int, int>> order;
        for (int i = 0; i < n; i++) {
            int squares = 0;
            for (int j = 0; j < d; j++) squares += (rows[i][j] - query[j]) * (rows[i][j] - query[j]);
            order.push_back({squares, i});
        }
        sort(order.begin(), order.end());
        order.resize(k);
        for (auto [squares, i] : order) votes[rows[i][d]]++;
        int winner = rows[order[0].second][d];
        for (auto [squares, i] : order)
            if (votes[rows[i][d]] > votes[winner]) winner = rows[i][d];
        printf("%d %d\n", winner, votes[winner]);
    }
}
