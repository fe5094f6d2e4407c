#include <algorithm>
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

// A sequence carries its total negated, so that pairs sort best first.
using Sequence = pair<int, vector<int>>;

int main() {
    int V, B, L;
    cin >> V >> B >> L;
    Matrix table = readMatrix(V, V);
    vector<Sequence> beam(1), done;
    while (L--) {
        vector<Sequence> options;
        for (auto& [cost, tokens] : beam)
            for (int t = 0; t < V; t++) {
                options.push_back({cost - table[tokens.empty() ? 0 : tokens.back()][t], tokens});
                options.back().second.push_back(t);
            }
        sort(options.begin(), options.end());
        options.resize(min<int>(B, options.size()));
        beam.clear();
        for (auto& o : options) (o.second.back() ? beam : done).push_back(o);
    }
    done.insert(done.end(), beam.begin(), beam.end());
    sort(done.begin(), done.end(), [](const Sequence& a, const Sequence& b) {
        int x = a.first * b.second.size(), y = b.first * a.second.size();
        return x != y ? x < y : a.second < b.second;
    });
    done.resize(min<int>(B, done.size()));
    cout << done.size() << "\n";
    for (auto& [cost, tokens] : done) {
        cout << -cost;
        for (int t : tokens) cout << " " << t;
        cout << "\n";
    }
}
