import java.util.*;

public class Main {
    static int[][] nodes;

    /** Maps each 1000 TP + FP that a subtree can give to its fewest leaves. */
    static Map<Integer, Integer> outcomes(int[] node, List<int[]> rows) {
        int asLeaf = 0;
        for (int[] row : rows) asLeaf += node[4] * (row[row.length - 1] == 1 ? 1000 : 1);
        Map<Integer, Integer> table = new HashMap<>(Map.of(asLeaf, 1));
        if (node[0] == 0) return table;
        List<int[]> low = new ArrayList<>(), high = new ArrayList<>();
        for (int[] row : rows) (row[node[2] - 1] <= node[3] ? low : high).add(row);
        Map<Integer, Integer> left = outcomes(nodes[node[0] - 1], low), right = outcomes(nodes[node[1] - 1], high);
        left.forEach((a, x) -> right.forEach((b, y) -> table.merge(a + b, x + y, Math::min)));
        return table;
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt(), m = in.nextInt(), d = in.nextInt(), positives = 0, fewest = 0;
        nodes = new int[n][5];
        for (int[] node : nodes) for (int j = 0; j < 5; j++) node[j] = in.nextInt();
        int[][] rows = new int[m][d + 1];
        for (int[] row : rows) {
            for (int j = 0; j <= d; j++) row[j] = in.nextInt();
            positives += row[d];
        }
        double best = -1;
        for (var outcome : outcomes(nodes[0], Arrays.asList(rows)).entrySet()) {
            int tp = outcome.getKey() / 1000, fp = outcome.getKey() % 1000;
            double f1 = tp == 0 ? 0 : 2.0 * tp / (tp + fp + positives);
            if (f1 > best + 1e-9 || f1 > best - 1e-9 && outcome.getValue() < fewest) {
                best = f1;
                fewest = outcome.getValue();
            }
        }
        System.out.printf("%.4f %d%n", best, fewest);
    }
}
