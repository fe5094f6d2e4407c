#include <cmath>
#include <cstdio>
#include <vector>
using namespace std;

int main() {
    int n, m, d, steps;
    double eta, lambda, b = 0;
    scanf("%d %d %d %d %lf %lf", &n, &m, &d, &steps, &eta, &lambda);
    vector<vector<double>> rows(n, vector<double>(d + 1));
    for (auto& row : rows)
        for (double& v : row) scanf("%lf", &v);
    vector<double> w(d), query(d);
    auto probability = [&](const vector<double>& x) {
        double z = b;
        for (int j = 0; j < d; j++) z += w[j] * x[j];
        return 1 / (1 + exp(-z));
    };
    while (steps--) {
        vector<double> gradient(d + 1);
        for (auto& row : rows) {
            double error = probability(row) - row[d];
            for (int j = 0; j < d; j++) gradient[j] += error * row[j];
            gradient[d] += error;
        }
        for (int j = 0; j < d; j++) w[j] -= eta * (gradient[j] / n + lambda * w[j]);
        b -= eta * gradient[d] / n;
    }
    for (double v : w) printf("%.4f ", v);
    printf("%.4f\n", b);
    while (m--) {
        for (double& v : query) scanf("%lf", &v);
        double p = probability(query);
        printf("%d %.4f\n", p >= 0.5, p);
    }
}
