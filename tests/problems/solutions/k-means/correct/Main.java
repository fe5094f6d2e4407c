import java.util.*;

public class Main {
    static double distance(double[] a, double[] b) {
        double squares = 0;
        for (int j = 0; j < a.length; j++) squares += Math.pow(a[j] - b[j], 2);
        return Math.sqrt(squares);
    }

    static int closest(double[] point, double[][] centres) {
        int best = 0;
        for (int c = 1; c < centres.length; c++) if (distance(point, centres[c]) < distance(point, centres[best])) best = c;
        return best;
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt(), d = in.nextInt(), k = in.nextInt(), rounds = in.nextInt();
        double[][] points = new double[n][d];
        for (double[] point : points) for (int j = 0; j < d; j++) point[j] = in.nextInt();
        double[][] centres = Arrays.copyOf(points, k);
        while (rounds-- > 0) {
            Map<Integer, List<double[]>> groups = new HashMap<>();
            for (double[] point : points) groups.computeIfAbsent(closest(point, centres), c -> new ArrayList<>()).add(point);
            groups.forEach((c, group) -> {
                centres[c] = new double[d];
                Arrays.setAll(centres[c], j -> group.stream().mapToDouble(point -> point[j]).sum() / group.size());
            });
        }
        for (double[] centre : centres) {
            for (double v : centre) System.out.printf("%.4f ", v);
            System.out.println();
        }
        for (double[] point : points) System.out.print(closest(point, centres) + " ");
    }
}
