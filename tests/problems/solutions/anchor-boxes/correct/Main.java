import java.util.*;

public class Main {
    static double iou(double[] a, double[] b) {
        double overlap = Math.min(a[0], b[0]) * Math.min(a[1], b[1]);
        return overlap / (a[0] * a[1] + b[0] * b[1] - overlap);
    }

    static int closest(double[] box, double[][] anchors) {
        int best = 0;
        for (int j = 1; j < anchors.length; j++) if (iou(box, anchors[j]) > iou(box, anchors[best])) best = j;
        return best;
    }

    static double median(List<double[]> boxes, int side) {
        double[] v = boxes.stream().mapToDouble(box -> box[side]).sorted().toArray();
        return (v[(v.length - 1) / 2] + v[v.length / 2]) / 2;
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt(), k = in.nextInt(), rounds = in.nextInt();
        double[][] boxes = new double[n][];
        for (int i = 0; i < n; i++) boxes[i] = new double[] {in.nextInt(), in.nextInt()};
        double[][] anchors = Arrays.copyOf(boxes, k);
        while (rounds-- > 0) {
            Map<Integer, List<double[]>> groups = new HashMap<>();
            for (double[] box : boxes) groups.computeIfAbsent(closest(box, anchors), j -> new ArrayList<>()).add(box);
            groups.forEach((j, group) -> anchors[j] = new double[] {median(group, 0), median(group, 1)});
        }
        double total = 0;
        for (double[] box : boxes) total += iou(box, anchors[closest(box, anchors)]);
        Arrays.sort(anchors, Comparator.<double[]>comparingDouble(a -> a[0] * a[1]).thenComparingDouble(a -> a[0]));
        for (double[] a : anchors) System.out.printf("%.1f %.1f%n", a[0], a[1]);
        System.out.printf("%.4f%n", total / n);
    }
}
