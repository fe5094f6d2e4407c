#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;

struct Box {
    double w, h;
};

double iou(Box a, Box b) {
    double overlap = min(a.w, b.w) * min(a.h, b.h);
    return overlap / (a.w * a.h + b.w * b.h - overlap);
}

double median(vector<double> v) {
    sort(v.begin(), v.end());
    return (v[(v.size() - 1) / 2] + v[v.size() / 2]) / 2;
}

int main() {
    int n, k, rounds;
    scanf("%d %d %d", &n, &k, &rounds);
    vector<Box> boxes(n);
    for (Box& box : boxes) scanf("%lf %lf", &box.w, &box.h);
    vector<Box> anchors(boxes.begin(), boxes.begin() + k);
    auto closest = [&](Box box) {
        int best = 0;
        for (int j = 1; j < k; j++)
            if (iou(box, anchors[j]) > iou(box, anchors[best])) best = j;
        return best;
    };
    while (rounds--) {
        vector<vector<double>> widths(k), heights(k);
        for (Box box : boxes) {
            int j = closest(box);
            widths[j].push_back(box.w);
            heights[j].push_back(box.h);
        }
        for (int j = 0; j < k; j++)
            if (!widths[j].empty()) anchors[j] = {median(widths[j]), median(heights[j])};
    }
    double total = 0;
    for (Box box : boxes) total += iou(box, anchors[closest(box)]);
    sort(anchors.begin(), anchors.end(), [](Box a, Box b) { return pair(a.w * a.h, a.w) < pair(b.w * b.h, b.w); });
    for (Box a : anchors) printf("%.1f %.1f\n", a.w, a.h);
    printf("%.4f\n", total / n);
}
