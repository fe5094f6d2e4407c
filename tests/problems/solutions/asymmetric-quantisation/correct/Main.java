import java.util.*;

public class Main {
    static Scanner in = new Scanner(System.in);

    public static void main(String[] args) {
        double[] xs = Arrays.stream(in.nextLine().split(",")).mapToDouble(Double::parseDouble).toArray();
        double a = 0, b = 0;
        for (double x : xs) {
            a = Math.min(a, x);
            b = Math.max(b, x);
        }
        double s = a == b ? 1 : (b - a) / 255;
        int z = -128 - (int) Math.rint(a / s);
        StringJoiner codes = new StringJoiner(" "), values = new StringJoiner(" ");
        for (double x : xs) {
            int q = Math.max(-128, Math.min(127, (int) Math.rint(x / s) + z));
            codes.add(String.valueOf(q));
            values.add(String.format("%.4f", (q - z) * s));
        }
        System.out.println(z + "\n" + codes + "\n" + values);
    }
}
