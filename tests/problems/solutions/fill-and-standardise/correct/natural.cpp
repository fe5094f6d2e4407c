#include <algorithm>
#include <cmath>
#include <cstdio>
#include <iostream>
#include <sstream>
#include <vector>
using namespace std;

int main() {
    int n, d;
    cin >> n >> d;
    vector<vector<double>> columns(d);
    for (int i = 0; i < n; i++) {
        string line, field;
        cin >> line;
        stringstream fields(line + ",");
        for (auto& column : columns) {
            getline(fields, field, ',');
            column.push_back(field.empty() ? NAN : stod(field));
        }
    }
    for (auto& column : columns) {
        vector<double> known;
        for (double v : column)
            if (!isnan(v)) known.push_back(v);
        sort(known.begin(), known.end());
        int count = known.size();
        double median = count ? (known[(count - 1) / 2] + known[count / 2]) / 2 : 0, mean = 0, squares = 0;
        for (double& v : column) {
            if (isnan(v)) v = median;
            mean += v;
        }
        mean /= n;
        for (double v : column) squares += (v - mean) * (v - mean);
        for (double& v : column) v = squares == 0 ? 0 : (v - mean) / sqrt(squares / n);
    }
    for (int i = 0; i < n; i++)
        for (int j = 0; j < d; j++) printf("%.4f%c", columns[j][i], j + 1 < d ? ' ' : '\n');
}
