import java.util.*;

public class Main {
    static double distance(int[] row, int[] query) {
        double squares = 0;
        for (int j = 0; j < query.length; j++) squares += Math.pow(row[j] - query[j], 2);
        return Math.sqrt(squares);
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt(), m = in.nextInt(), d = in.nextInt(), k = in.nextInt();
        int[][] rows = new int[n][d + 1];
        for (int[] row : rows) for (int j = 0; j <= d; j++) row[j] = in.nextInt();
        while (m-- > 0) {
            int[] query = new int[d];
            for (int j = 0; j < d; j++) query[j] = in.nextInt();
            int[][] sorted = rows.clone();
            Arrays.sort(sorted, Comparator.comparingDouble(row -> distance(row, query)));
            Map<Integer, Integer> votes = new LinkedHashMap<>();
            for (int i = 0; i < k; i++) votes.merge(sorted[i][d], 1, Integer::sum);
            int winner = sorted[0][d];
            for (int label : votes.keySet()) if (votes.get(label) > votes.get(winner)) winner = label;
            System.out.println(winner + " " + votes.get(winner));
        }
    }
}
