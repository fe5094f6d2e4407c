import java.util.*;

public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt(), d = in.nextInt();
        String[][] cells = new String[n][];
        for (int i = 0; i < n; i++) cells[i] = in.next().split(",", -1);
        double[][] z = new double[d][n];
        for (int j = 0; j < d; j++) {
            List<Integer> known = new ArrayList<>();
            for (String[] row : cells) if (!row[j].isEmpty()) known.add(Integer.parseInt(row[j]));
            Collections.sort(known);
            int count = known.size();
            double median = count == 0 ? 0 : (known.get((count - 1) / 2) + known.get(count / 2)) / 2.0;
            for (int i = 0; i < n; i++) z[j][i] = cells[i][j].isEmpty() ? median : Integer.parseInt(cells[i][j]);
            double mean = Arrays.stream(z[j]).sum() / n;
            double sigma = Math.sqrt(Arrays.stream(z[j]).map(v -> (v - mean) * (v - mean)).sum() / n);
            for (int i = 0; i < n; i++) z[j][i] = sigma == 0 ? 0 : (z[j][i] - mean) / sigma;
        }
        for (int i = 0; i < n; i++) {
            for (double[] column : z) System.out.printf("%.4f ", column[i]);
            System.out.println();
        }
    }
}
