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

int main() {
    int C, H, W, O, KH, KW, S, P;
    cin >> C >> H >> W;
    Matrix x = readMatrix(C * H, W);
    cin >> O >> KH >> KW >> S >> P;
    Matrix f = readMatrix(O * C * KH, KW), b = readMatrix(1, O);
    int height = (H + 2 * P - KH) / S + 1, width = (W + 2 * P - KW) / S + 1;
    cout << height << " " << width << "\n";
    for (int o = 0; o < O; o++)
        for (int i = 0; i < height; i++) {
            for (int j = 0; j < width; j++) {
                int sum = b[0][o];
                for (int c = 0; c < C; c++)
                    for (int u = 0; u < KH; u++)
                        for (int v = 0; v < KW; v++) {
                            int r = i * S + u - P, t = j * S + v - P;
                            if (r >= 0 && r < H && t >= 0 && t < W) sum += f[(o * C + c) * KH + u][v] * x[c * H + r][t];
                        }
                cout << sum << " ";
            }
            cout << "\n";
        }
}
