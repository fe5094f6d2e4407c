import java.util.*;

public class Main {
    /** Fills the stages from the last, and returns their sizes, or null if the layers do not fit. */
    static int[] split(int[] costs, int k, int cap) {
        int[] sizes = new int[k];
        int i = costs.length - 1;
        for (int stage = k - 1; stage >= 0; stage--) {
            for (int load = 0; i >= stage && load + costs[i] <= cap; i--) {
                load += costs[i];
                sizes[stage]++;
            }
        }
        return i < 0 ? sizes : null;
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        String[] fields = in.nextLine().replaceAll("[\\[\\] ]", "").split(",");
        int[] costs = Arrays.stream(fields).mapToInt(Integer::parseInt).toArray();
        int k = in.nextInt(), low = 1, high = Arrays.stream(costs).sum();
        if (k > costs.length) {
            System.out.println(-1);
            return;
        }
        while (low < high) {
            int middle = (low + high) / 2;
            if (split(costs, k, middle) == null) low = middle + 1;
            else high = middle;
        }
        System.out.println(low);
        for (int size : split(costs, k, low)) System.out.print(size + " ");
    }
}
