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
        int n = in.nextInt(), d = in.nextInt(), h = in.nextInt(), c = in.nextInt(), p = in.nextInt();
        int[][] A = read(h, d), B = read(c, h);
        List<Integer> order = new ArrayList<>();
        for (int j = 0; j < h; j++) order.add(j);
        order.sort(Comparator.comparingInt(j -> Arrays.stream(A[j]).map(Math::abs).sum()));
        Set<Integer> keep = new TreeSet<>(order.subList(h * p / 100, h));
        for (int j : keep) System.out.print(j + " ");
        for (int[] x : read(n, d)) {
            System.out.println();
            for (int[] row : B) {
                int y = 0;
                for (int j : keep) {
                    int z = 0;
                    for (int t = 0; t < d; t++) z += A[j][t] * x[t];
                    y += row[j] * Math.max(z, 0);
                }
                System.out.print(y + " ");
            }
        }
    }
}
