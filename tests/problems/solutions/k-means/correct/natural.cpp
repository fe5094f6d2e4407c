#include <cstdio>
#include <vector>
using namespace std;

using Point = vector<double>;

int closest(const Point& point, const vector<Point>& centres) {
    int best = 0;
    double least = 1e18;
    for (size_t c = 0; c < centres.size(); c++) {
        double squares = 0;
        for (size_t j = 0; j < point.size(); j++) squares += (point[j] - centres[c][j]) * (point[j] - centres[c][j]);
        if (squares < least) least = squares, best = c;
    }
    return best;
}

int main() {
    int n, d, k, rounds;
    scanf("%d %d %d %d", &n, &d, &k, &rounds);
    vector<Point> points(n, Point(d));
    for (Point& point : points)
        for (double& v : point) scanf("%lf", &v);
    vector<Point> centres(points.begin(), points.begin() + k);
    while (rounds--) {
        vector<Point> sums(k, Point(d));
        vector<int> counts(k);
        for (Point& point : points) {
            int c = closest(point, centres);
            counts[c]++;
            for (int j = 0; j < d; j++) sums[c][j] += point[j];
        }
        for (int c = 0; c < k; c++)
            for (int j = 0; j < d && counts[c]; j++) centres[c][j] = sums[c][j] / counts[c];
    }
    for (Point& centre : centres)
        for (int j = 0; j < d; j++) printf("%.4f%c", centre[j], j + 1 < d ? ' ' : '\n');
    for (Point& point : points) printf("%d ", closest(point, centres));
}
