import java.util.*;

public class Main {
    static Scanner in = new Scanner(System.in);

    public static void main(String[] args) {
        int n = in.nextInt(), E = in.nextInt(), k = in.nextInt(), p = in.nextInt();
        int room = (int) Math.ceil(n * k * p / (100.0 * E));
        int[] used = new int[E];
        while (n-- > 0) {
            double[] s = Arrays.stream(in.next().split(",")).mapToDouble(Double::parseDouble).toArray();
            Integer[] order = new Integer[E];
            for (int e = 0; e < E; e++) order[e] = e;
            Arrays.sort(order, (a, b) -> Double.compare(s[b], s[a]));
            double top = s[order[0]], total = 0;
            for (int i = 0; i < k; i++) total += Math.exp(s[order[i]] - top);
            int taken = 0;
            StringBuilder line = new StringBuilder();
            for (int e : Arrays.copyOf(order, k)) {
                if (used[e] == room) continue;
                used[e]++;
                taken++;
                line.append(String.format(" %d %.4f", e, Math.exp(s[e] - top) / total));
            }
            System.out.println(taken + line.toString());
        }
        for (int count : used) System.out.print(count + " ");
    }
}
