import java.util.*;

public class Main {
    static List<Integer> neighbours(int[][] points, int a, int eps) {
        List<Integer> found = new ArrayList<>();
        for (int b = 0; b < points.length; b++) {
            double squares = 0;
            for (int j = 0; j < points[a].length; j++) squares += Math.pow(points[a][j] - points[b][j], 2);
            if (Math.sqrt(squares) <= eps) found.add(b);
        }
        return found;
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt(), d = in.nextInt(), eps = in.nextInt(), m = in.nextInt(), clusters = 0, noise = n;
        int[][] points = new int[n][d];
        for (int[] point : points) for (int j = 0; j < d; j++) point[j] = in.nextInt();
        int[] labels = new int[n];
        Arrays.fill(labels, -1);
        for (int i = 0; i < n; i++) {
            if (labels[i] != -1 || neighbours(points, i, eps).size() < m) continue;
            Deque<Integer> queue = new ArrayDeque<>(List.of(i));
            while (!queue.isEmpty()) {
                int a = queue.poll();
                if (labels[a] != -1) continue;
                labels[a] = clusters;
                noise--;
                List<Integer> near = neighbours(points, a, eps);
                if (near.size() >= m) queue.addAll(near);
            }
            clusters++;
        }
        System.out.println(clusters + " " + noise);
        for (int label : labels) System.out.print(label + " ");
    }
}
