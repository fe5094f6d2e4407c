import java.util.*;

public class Main {
    static Scanner in = new Scanner(System.in);

    record Sequence(int total, int[] tokens) {}

    static int[][] read(int rows, int columns) {
        int[][] a = new int[rows][columns];
        for (int[] row : a)
            for (int j = 0; j < columns; j++) row[j] = in.nextInt();
        return a;
    }

    static List<Sequence> best(List<Sequence> all, int count, Comparator<Sequence> order) {
        all.sort(order.reversed().thenComparing(Sequence::tokens, Arrays::compare));
        return all.subList(0, Math.min(count, all.size()));
    }

    public static void main(String[] args) {
        int V = in.nextInt(), B = in.nextInt(), L = in.nextInt();
        int[][] table = read(V, V);
        List<Sequence> beam = new ArrayList<>(), done = new ArrayList<>();
        beam.add(new Sequence(0, new int[0]));
        for (int step = 0; step < L; step++) {
            List<Sequence> options = new ArrayList<>();
            for (Sequence s : beam)
                for (int t = 0; t < V; t++) {
                    int[] tokens = Arrays.copyOf(s.tokens, step + 1);
                    tokens[step] = t;
                    options.add(new Sequence(s.total + table[step == 0 ? 0 : tokens[step - 1]][t], tokens));
                }
            beam.clear();
            for (Sequence s : best(options, B, Comparator.comparingInt(Sequence::total))) (s.tokens[step] == 0 ? done : beam).add(s);
        }
        done.addAll(beam);
        done = best(done, B, Comparator.comparingDouble(s -> (double) s.total / s.tokens.length));
        System.out.println(done.size());
        for (Sequence s : done) {
            System.out.print(s.total);
            for (int t : s.tokens) System.out.print(" " + t);
            System.out.println();
        }
    }
}
