package emberjudge;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** Compiles the bundle of sources on stdin to a bundle of classes on stdout, with the main class first. */
final class Compiler extends ForwardingJavaFileManager<JavaFileManager> {
    private final Bundle classes = new Bundle();
    private final Set<String> fromEntry = new HashSet<>();
    private final String entry;

    private Compiler(JavaFileManager files, String entry) {
        super(files);
        this.entry = entry;
    }

    /** Takes the entry's name and javac's options, joined by NUL. Returns the exit status. */
    static int run(String argv) throws IOException, ClassNotFoundException {
        List<String> args = List.of(argv.split("\0"));
        List<Source> sources = new ArrayList<>();
        for (Map.Entry<String, byte[]> each : Bundle.read(System.in).contents.entrySet()) {
            sources.add(new Source(each.getKey(), new String(each.getValue(), StandardCharsets.UTF_8)));
        }
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        StandardJavaFileManager files = javac.getStandardFileManager(null, Locale.ROOT, StandardCharsets.UTF_8);
        files.setLocation(StandardLocation.CLASS_PATH, List.of());
        Compiler compiler = new Compiler(files, args.get(0));
        if (!javac.getTask(null, compiler, null, args.subList(1, args.size()), null, sources).call()) {
            return 1;
        }
        String main = compiler.mainClass();
        if (main == null) {
            System.err.println("error: no class has the method public static void main(String[] args)");
            return 1;
        }
        compiler.classes.write(System.out, main);
        return 0;
    }

    /** Of the classes with a main method, prefers the entry's, a classic one, Main, then a public one. */
    private String mainClass() throws ClassNotFoundException {
        String best = null;
        int bestRank = -1;
        for (String name : classes.contents.keySet()) {
            try {
                Class<?> type = Class.forName(name, false, classes); // none of its code runs
                Method main = Launcher.mainOf(type);
                if (main == null) {
                    continue;
                }
                int rank = (fromEntry.contains(name) ? 8 : 0)
                        + (Launcher.isClassic(main) ? 4 : 0)
                        + (type.getSimpleName().equals("Main") ? 2 : 0)
                        + (Modifier.isPublic(type.getModifiers()) ? 1 : 0);
                if (rank > bestRank) {
                    best = name;
                    bestRank = rank;
                }
            } catch (LinkageError | SecurityException cannotBeMain) {
                continue;
            }
        }
        return best;
    }

    @Override
    public JavaFileObject getJavaFileForOutput(
            Location location, String name, JavaFileObject.Kind kind, FileObject source) {
        if (source != null && source.getName().equals(entry)) {
            fromEntry.add(name);
        }
        return new SimpleJavaFileObject(URI.create("memory:/class"), kind) {
            @Override
            public OutputStream openOutputStream() {
                return new ByteArrayOutputStream() {
                    @Override
                    public void close() {
                        classes.contents.put(name, toByteArray());
                    }
                };
            }
        };
    }

    private static final class Source extends SimpleJavaFileObject {
        private final String name;
        private final String text;

        Source(String name, String text) {
            super(new java.io.File("/", name).toURI(), Kind.SOURCE);
            this.name = name;
            this.text = text;
        }

        @Override
        public String getName() {
            return name;
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return text;
        }

        /** A submission has no file name of its own, so its public class may be called anything. */
        @Override
        public boolean isNameCompatible(String simpleName, Kind kind) {
            return !simpleName.endsWith("-info");
        }
    }
}
