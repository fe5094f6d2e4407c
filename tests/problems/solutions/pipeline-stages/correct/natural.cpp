#include <algorithm>
#include <iostream>
#include <sstream>
#include <vector>
using namespace std;

int main() {
    string line;
    int k;
    getline(cin, line);
    cin >> k;
    for (char& c : line)
        if (c == '[' || c == ']' || c == ',') c = ' ';
    stringstream costs(line);
    vector<int> prefix{0};
    for (int cost; costs >> cost;) prefix.push_back(prefix.back() + cost);
    int n = prefix.size() - 1;
    if (k > n) {
        cout << "-1\n";
        return 0;
    }
    // best[s][i] is the least bottleneck of the layers from i on, in s stages.
    vector<vector<int>> best(k + 1, vector<int>(n + 1, 1e9));
    best[0][n] = 0;
    for (int s = 1; s <= k; s++)
        for (int i = 0; i < n; i++)
            for (int j = i + 1; j <= n; j++) best[s][i] = min(best[s][i], max(prefix[j] - prefix[i], best[s - 1][j]));
    cout << best[k][0] << "\n";
    for (int s = k - 1, start = 0; s >= 0; s--) {
        int end = start + 1;
        while (best[s][end] > best[k][0]) end++;
        cout << end - start << " ";
        start = end;
    }
}
