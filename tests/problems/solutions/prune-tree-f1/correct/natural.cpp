#include <algorithm>
#include <cstdio>
#include <map>
#include <vector>
using namespace std;

struct Node {
    int left, right, feature, threshold, label, reached[2];
} nodes[128];

// Maps each (TP, FP) that a subtree can give to its fewest leaves.
map<pair<int, int>, int> outcomes(const Node& node) {
    map<pair<int, int>, int> table;
    table[{node.label * node.reached[1], node.label * node.reached[0]}] = 1;
    if (!node.left) return table;
    auto left = outcomes(nodes[node.left]), right = outcomes(nodes[node.right]);
    for (auto [a, x] : left)
        for (auto [b, y] : right) {
            int& leaves = table[{a.first + b.first, a.second + b.second}];
            if (!leaves || x + y < leaves) leaves = x + y;
        }
    return table;
}

int main() {
    int n, m, d;
    scanf("%d %d %d", &n, &m, &d);
    for (Node* p = nodes + 1; p <= nodes + n; p++)
        scanf("%d %d %d %d %d", &p->left, &p->right, &p->feature, &p->threshold, &p->label);
    while (m--) {
        vector<int> row(d + 1);
        for (int& v : row) scanf("%d", &v);
        for (Node* p = nodes + 1;; p = nodes + (row[p->feature - 1] <= p->threshold ? p->left : p->right)) {
            p->reached[row[d]]++;
            if (!p->left) break;
        }
    }
    pair<double, int> best{-1, 0};
    for (auto [counts, leaves] : outcomes(nodes[1])) {
        auto [tp, fp] = counts;
        best = max(best, {tp ? 2.0 * tp / (tp + fp + nodes[1].reached[1]) : 0.0, -leaves});
    }
    printf("%.4f %d\n", best.first, -best.second);
}
