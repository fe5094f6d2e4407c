#include <algorithm>
#include <cmath>
#include <cstdio>
#include <vector>
using namespace std;

int main() {
    vector<double> xs;
    double a = 0, b = 0;
    for (double x; scanf("%lf,", &x) == 1;) xs.push_back(x), a = min(a, x), b = max(b, x);
    double s = a == b ? 1 : (b - a) / 255;
    int z = -128 - (int)rint(a / s);
    vector<int> qs;
    for (double x : xs) qs.push_back(clamp((int)rint(x / s) + z, -128, 127));
    printf("%d\n", z);
    for (int q : qs) printf("%d ", q);
    puts("");
    for (int q : qs) printf("%.4f ", (q - z) * s);
    puts("");
}
