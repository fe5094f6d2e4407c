package emberjudge;

import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StreamTokenizer;
import java.math.BigInteger;
import java.util.*;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;

/**
 * What a JVM runs before it is forked, so that its children find classes loaded and code compiled.
 *
 * <p>Every child starts with what this leaves. So it must not use the standard streams, or a generator of random
 * numbers that the library keeps, as those of Math and ThreadLocalRandom.
 */
final class Rehearsal {
    private static final int BUILDS = 5;
    private static final String SOURCE = String.join(
            "\n",
            "import java.io.*; import java.util.*;",
            "public class Main {",
            "  static class Edge implements Comparable<Edge> {",
            "    int to; public int compareTo(Edge other) { return Integer.compare(to, other.to); } }",
            "  public static void main(String[] args) throws IOException {",
            "    var in = new Scanner(System.in); long[] all = new long[in.nextInt()];",
            "    Map<String, List<Edge>> map = new HashMap<>(); StringBuilder text = new StringBuilder();",
            "    for (int i = 0; i < all.length; i++) map.computeIfAbsent(in.next(), k -> new ArrayList<>());",
            "    Arrays.sort(all); for (long each : all) text.append(Math.max(each % 2, 0) + \" \");",
            "    try (PrintWriter out = new PrintWriter(System.out)) { out.println(text); } } }");

    /** Takes, joined by NUL, "run", or "build" and javac's options. With nothing, it tries a forked JVM. */
    static int run(String argv) throws Exception {
        if (argv.isEmpty()) {
            return tryFork();
        }
        return argv.equals("run") ? useLibrary() : build(argv.substring(argv.indexOf('\0')));
    }

    /** Needs the JVM's own threads, and prints numbers that no other fork may draw. */
    private static int tryFork() throws InterruptedException {
        Thread collecting = new Thread(System::gc);
        collecting.start();
        collecting.join();
        System.out.println(Math.random());
        System.out.println(StrictMath.random());
        System.out.println(new Random().nextLong());
        System.out.println(new SplittableRandom().nextLong());
        System.out.println(ThreadLocalRandom.current().nextLong());
        return 0;
    }

    private static int build(String options) throws Exception {
        try (OutputStream file = new FileOutputStream("Main.java")) {
            file.write(SOURCE.getBytes());
        }
        int status = 0;
        for (int round = 0; round < BUILDS; round++) {
            status |= Compiler.run(String.join("\0", "classes", "", "Main.java", "--") + options);
        }
        return new File("Main.java").delete() && new File("classes").delete() ? status : 1;
    }

    private static int useLibrary() throws Exception {
        Scanner scanner = new Scanner(input());
        BufferedReader reader = new BufferedReader(new InputStreamReader(input()));
        new StreamTokenizer(new BufferedReader(new InputStreamReader(input()))).nextToken();
        List<Integer> list = new ArrayList<>(List.of(scanner.nextInt(), (int) scanner.nextLong()));
        list.add(Integer.parseInt(new StringTokenizer(reader.readLine()).nextToken()));
        list.sort(Comparator.comparingInt(each -> -each));
        Map<Integer, Integer> counts = new TreeMap<>(new HashMap<>());
        new PriorityQueue<>(new ArrayDeque<>(new HashSet<>(list))).forEach(each -> counts.merge(each, 1, Integer::sum));

        PrintStream stream = new PrintStream(new ByteArrayOutputStream());
        PrintWriter writer = new PrintWriter(new BufferedWriter(new OutputStreamWriter(stream)));
        writer.printf("%.2f %s %d%n", scanner.nextDouble(), scanner.next() + scanner.nextLine(), counts.size());
        writer.println(Arrays.stream(reader.readLine().split("\\s+")).mapToInt(Integer::parseInt).sum());
        writer.println(list.stream().map(String::valueOf).collect(Collectors.joining(" ")));
        writer.flush();
        stream.println(new BigInteger("2").pow(70));
        return launch();
    }

    /** Takes the steps with which Launcher starts a program. */
    private static int launch() throws Exception {
        Bundle classes = new Bundle();
        classes.contents.put("", new byte[0]);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        classes.write(bytes, "");
        Bundle.read(new ByteArrayInputStream(bytes.toByteArray()));
        Launcher.mainOf(Rehearsal.class).invoke(null, (Object) new String[0]);
        return 0;
    }

    public static void main(String[] args) {}

    private static InputStream input() throws IOException {
        return new ByteArrayInputStream("1 2 0.5 a b\n3 4\n".getBytes());
    }
}
