import java.util.*;

public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt(), k = in.nextInt();
        long[] prefix = new long[n + 1];
        for (int i = 1; i <= n; i++) {
            prefix[i] = prefix[i - 1] + in.nextInt();
            int count = Math.min(i, k);
            System.out.printf("%.4f ", (double) (prefix[i] - prefix[i - count]) / count);
        }
    }
}
