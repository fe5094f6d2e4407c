import java.util.*;

public class Main {
    static Scanner in = new Scanner(System.in);

    static List<String> readWord() {
        return new ArrayList<>(Arrays.asList(in.next().split("")));
    }

    static void join(List<String> t, String rule) {
        for (int i = 0; i + 1 < t.size(); i++)
            if (rule.equals(t.get(i) + " " + t.get(i + 1))) t.set(i, t.get(i) + t.remove(i + 1));
    }

    public static void main(String[] args) {
        int n = in.nextInt(), m = in.nextInt(), q = in.nextInt();
        List<List<String>> words = new ArrayList<>();
        int[] times = new int[n];
        for (int i = 0; i < n; i++) {
            words.add(readWord());
            times[i] = in.nextInt();
        }
        List<Map.Entry<String, Integer>> rules = new ArrayList<>();
        while (m-- > 0) {
            TreeMap<String, Integer> counts = new TreeMap<>();
            for (int i = 0; i < n; i++) {
                List<String> t = words.get(i);
                for (int j = 0; j + 1 < t.size(); j++) counts.merge(t.get(j) + " " + t.get(j + 1), times[i], Integer::sum);
            }
            if (counts.isEmpty()) break;
            Map.Entry<String, Integer> best = counts.firstEntry();
            for (var entry : counts.entrySet()) if (entry.getValue() > best.getValue()) best = entry;
            rules.add(best);
            for (List<String> word : words) join(word, best.getKey());
        }
        System.out.println(rules.size());
        for (var rule : rules) System.out.println(rule.getKey() + " " + rule.getValue());
        while (q-- > 0) {
            List<String> word = readWord();
            for (var rule : rules) join(word, rule.getKey());
            System.out.println(String.join(" ", word));
        }
    }
}
