import java.util.*;

public class Main {
    static double gini(List<int[]> rows) {
        int[] counts = new int[5];
        for (int[] row : rows) counts[row[row.length - 1]]++;
        double impurity = 1;
        for (int count : counts) impurity -= Math.pow((double) count / rows.size(), 2);
        return impurity;
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt(), d = in.nextInt(), m = in.nextInt();
        int[][] rows = new int[n][d + 1];
        for (int[] row : rows) for (int j = 0; j <= d; j++) row[j] = in.nextInt();
        double best = 0, parent = gini(Arrays.asList(rows));
        String answer = "-1";
        for (int j = 0; j < d; j++) {
            TreeSet<Integer> levels = new TreeSet<>();
            for (int[] row : rows) levels.add(row[j]);
            for (int level : levels.headSet(levels.last())) {
                double cut = (level + levels.higher(level)) / 2.0;
                List<int[]> left = new ArrayList<>(), right = new ArrayList<>();
                for (int[] row : rows) (row[j] <= cut ? left : right).add(row);
                if (left.size() < m || right.size() < m) continue;
                double gain = parent - gini(left) * left.size() / n - gini(right) * right.size() / n;
                if (gain > best + 1e-9) {
                    best = gain;
                    answer = String.format("%d %.1f %.4f", j, cut, gain);
                }
            }
        }
        System.out.println(answer);
    }
}
