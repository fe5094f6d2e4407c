package emberjudge;

import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;

/** Runs a bundle of classes as the java command would, and reports the exception that ends it. */
final class Launcher implements Thread.UncaughtExceptionHandler {
    /** Given up for the report, in case the program has filled the heap. */
    private byte[] reserve = new byte[128 << 10];

    private final String entry = System.getProperty("emberjudge.entry");

    /**
     * Takes, joined by NUL: options, the bundle's path and the program's arguments. Returns the exit status. The
     * options are -ea and -D, as for the JVM, which may have started before they were known.
     */
    static int run(String argv) throws IOException, ReflectiveOperationException {
        String[] args = argv.split("\0", -1);
        boolean asserts = false;
        for (; args[0].startsWith("-"); args = Arrays.copyOfRange(args, 1, args.length)) {
            int equals = args[0].indexOf('=');
            if (equals < 0) {
                asserts = true;
            } else {
                System.setProperty(args[0].substring(2, equals), args[0].substring(equals + 1));
            }
        }
        Launcher launcher = new Launcher();
        Thread.setDefaultUncaughtExceptionHandler(launcher);
        Bundle classes;
        try (InputStream file = new FileInputStream(args[0])) {
            classes = Bundle.read(new java.io.BufferedInputStream(file));
        }
        classes.setDefaultAssertionStatus(asserts);
        classes.getParent().setDefaultAssertionStatus(asserts);
        Thread.currentThread().setContextClassLoader(classes);
        String name = classes.contents.keySet().iterator().next();
        Class<?> type = Class.forName(name, false, classes);
        Method main = mainOf(type);
        main.setAccessible(true);
        try {
            Object self = null;
            if (!Modifier.isStatic(main.getModifiers())) {
                Constructor<?> constructor = type.getDeclaredConstructor();
                constructor.setAccessible(true);
                self = constructor.newInstance();
            }
            Object[] arguments = {Arrays.copyOfRange(args, 1, args.length)};
            main.invoke(self, Arrays.copyOf(arguments, main.getParameterCount()));
            return 0;
        } catch (InvocationTargetException | Error failure) {
            launcher.reserve = null;
            boolean isWrapped =
                    failure instanceof InvocationTargetException || failure instanceof ExceptionInInitializerError;
            Throwable error = isWrapped && failure.getCause() != null ? failure.getCause() : failure;
            launcher.uncaughtException(Thread.currentThread(), error);
            launcher.report(error);
            return 1;
        }
    }

    /** Returns the method at which this release of Java would start the class, or null. */
    static Method mainOf(Class<?> type) {
        for (Class<?>[] parameters : new Class<?>[][] {{String[].class}, {}}) {
            for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
                try {
                    Method main = owner.getDeclaredMethod("main", parameters);
                    if (isClassic(main) || Runtime.version().feature() >= 25 && canStart(type, main)) {
                        return main;
                    }
                } catch (NoSuchMethodException notHere) {
                    continue;
                }
            }
        }
        return null;
    }

    /** Whether it is public static void main(String[] args), the only kind before Java 25. */
    static boolean isClassic(Method main) {
        int modifiers = main.getModifiers();
        return Modifier.isPublic(modifiers) && Modifier.isStatic(modifiers) && main.getParameterCount() == 1;
    }

    private static boolean canStart(Class<?> type, Method main) throws NoSuchMethodException {
        if (Modifier.isPrivate(main.getModifiers())) {
            return false;
        }
        return Modifier.isStatic(main.getModifiers())
                || !Modifier.isAbstract(type.getModifiers()) && type.getDeclaredConstructor() != null;
    }

    /** As in plain Java, a thread's exception does not fail the program, unless memory has run out. */
    @Override
    public void uncaughtException(Thread thread, Throwable error) {
        if (error instanceof OutOfMemoryError || error instanceof StackOverflowError) {
            reserve = null;
            try {
                report(error);
                System.err.println(error);
            } finally {
                Runtime.getRuntime().halt(1);
            }
        }
        Throwable cause = error;
        for (int depth = 0; cause != null && depth < 16; depth++) { // causes can form a ring
            hideOurFrames(cause);
            cause = cause.getCause();
        }
        System.err.print("Exception in thread \"" + thread.getName() + "\" ");
        error.printStackTrace();
    }

    private static void hideOurFrames(Throwable error) {
        StackTraceElement[] frames = error.getStackTrace();
        int kept = frames.length;
        if (kept > 0 && frames[kept - 1].getClassName().equals(Launcher.class.getName())) {
            do {
                kept--;
            } while (kept > 0 && frames[kept - 1].getModuleName() != null);
            error.setStackTrace(Arrays.copyOf(frames, kept));
        }
    }

    /** Writes the nearest of the listed types, and the innermost line of the entry. */
    private void report(Throwable error) {
        String listed = System.getProperty("emberjudge.exceptions");
        Class<?> type = error.getClass();
        while (!type.getName().startsWith("java.") || !listed.contains(" " + type.getSimpleName() + " ")) {
            type = type.getSuperclass();
        }
        int line = 0;
        for (StackTraceElement frame : error.getStackTrace()) {
            if (frame.getModuleName() == null && entry.equals(frame.getFileName())) {
                line = frame.getLineNumber();
                break;
            }
        }
        try (OutputStream report = new FileOutputStream(System.getProperty("emberjudge.report"))) {
            report.write((type.getSimpleName() + " " + line).getBytes());
        } catch (IOException noDescriptorLeft) {
            return; // the exit status still fails the run
        }
    }
}
