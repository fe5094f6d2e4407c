package emberjudge;

import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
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

/** Compiles sources to a bundle of classes, with the main class first. */
final class Compiler extends ForwardingJavaFileManager<JavaFileManager> {
    private final Bundle classes = new Bundle();
    private final Set<String> fromEntry = new HashSet<>();
    private final String entry;

    private Compiler(JavaFileManager files, String entry) {
        super(files);
        this.entry = entry;
    }

    /**
     * Takes, joined by NUL: the bundle's path, the class path, the sources with the entry first, "--" and javac's
     * options. Returns the exit status.
     */
    static int run(String argv) throws IOException, ClassNotFoundException {
        try {
            return compile(List.of(argv.split("\0")));
        } catch (IllegalArgumentException badOption) {
            System.err.println(badOption.getMessage());
            return 1;
        }
    }

    private static int compile(List<String> args) throws IOException, ClassNotFoundException {
        int end = args.indexOf("--");
        List<Source> sources = new ArrayList<>();
        for (String name : args.subList(2, end)) {
            try (InputStream file = new FileInputStream(name)) {
                sources.add(new Source(name, new String(file.readAllBytes(), StandardCharsets.UTF_8)));
            }
        }
        List<File> jars = new ArrayList<>();
        for (String jar : args.get(1).isEmpty() ? new String[0] : args.get(1).split(":")) {
            jars.add(new File(jar));
        }
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        StandardJavaFileManager files = javac.getStandardFileManager(null, Locale.ROOT, StandardCharsets.UTF_8);
        files.setLocation(StandardLocation.CLASS_PATH, jars);
        files.setLocation(StandardLocation.SOURCE_PATH, List.of(new File(".")));
        Compiler compiler = new Compiler(files, args.get(2));
        if (!javac.getTask(null, compiler, null, args.subList(end + 1, args.size()), null, sources).call()) {
            return 1;
        }
        String main = compiler.mainClass();
        if (main == null) {
            System.err.println("error: no class has the method public static void main(String[] args)");
            return 1;
        }
        try (OutputStream bundle = new BufferedOutputStream(new FileOutputStream(args.get(0)))) {
            compiler.classes.write(bundle, main);
        }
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
            super(new File("/", name).toURI(), Kind.SOURCE);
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
