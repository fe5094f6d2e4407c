import java.util.*;

public class Main {
    static Scanner in = new Scanner(System.in);

    static int[][] read(int rows, int columns) {
        int[][] a = new int[rows][columns];
        for (int[] row : a)
            for (int j = 0; j < columns; j++) row[j] = in.nextInt();
        return a;
    }

    public static void main(String[] args) {
        int C = in.nextInt(), H = in.nextInt(), W = in.nextInt();
        int[][] x = read(C * H, W);
        int O = in.nextInt(), KH = in.nextInt(), KW = in.nextInt(), S = in.nextInt(), P = in.nextInt();
        int[][] f = read(O * C * KH, KW);
        int height = (H + 2 * P - KH) / S + 1, width = (W + 2 * P - KW) / S + 1;
        System.out.println(height + " " + width);
        for (int o = 0; o < O; o++) {
            int bias = in.nextInt();
            for (int i = 0; i < height; i++) {
                StringJoiner line = new StringJoiner(" ");
                for (int j = 0; j < width; j++) {
                    int sum = bias;
                    for (int c = 0; c < C; c++)
                        for (int u = 0; u < KH; u++)
                            for (int v = 0; v < KW; v++) {
                                int r = i * S + u - P, t = j * S + v - P;
                                if (r >= 0 && r < H && t >= 0 && t < W) sum += f[(o * C + c) * KH + u][v] * x[c * H + r][t];
                            }
                    line.add(String.valueOf(sum));
                }
                System.out.println(line);
            }
        }
    }
}
