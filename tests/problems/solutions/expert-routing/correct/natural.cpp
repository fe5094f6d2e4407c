#include <algorithm>
#include <cmath>
#include <cstdio>
#include <vector>
using namespace std;

int main() {
    int n, E, k, p;
    scanf("%d %d %d %d", &n, &E, &k, &p);
    int room = (n * k * p + 100 * E - 1) / (100 * E);
    vector<int> used(E);
    while (n--) {
        vector<double> s(E);
        vector<int> order(E), taken;
        for (int e = 0; e < E; e++) scanf("%lf,", &s[e]), order[e] = e;
        stable_sort(order.begin(), order.end(), [&](int a, int b) { return s[a] > s[b]; });
        order.resize(k);
        double top = s[order[0]], total = 0;
        for (int e : order) {
            total += exp(s[e] - top);
            if (used[e] < room) used[e]++, taken.push_back(e);
        }
        printf("%zu", taken.size());
        for (int e : taken) printf(" %d %.4f", e, exp(s[e] - top) / total);
        puts("");
    }
    for (int count : used) printf("%d ", count);
}
