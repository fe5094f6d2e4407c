#include <cstdio>
#include <vector>
using namespace std;

int main() {
    int n, k, sum = 0;
    scanf("%d %d", &n, &k);
    vector<int> x(n);
    for (int i = 0; i < n; i++) {
        scanf("%d", &x[i]);
        sum += x[i];
        if (i >= k) sum -= x[i - k];
        printf("%.4f ", (double)sum / (i < k ? i + 1 : k));
    }
}
