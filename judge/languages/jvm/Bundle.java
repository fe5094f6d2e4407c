package emberjudge;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;

/** Named contents in order, as one stream: their count, then each name and content after its length. */
final class Bundle extends ClassLoader {
    final Map<String, byte[]> contents = new LinkedHashMap<>();

    Bundle() {
        super(getSystemClassLoader()); // which has the operator's jars
    }

    static Bundle read(InputStream stream) throws IOException {
        Bundle bundle = new Bundle();
        DataInputStream input = new DataInputStream(stream);
        for (int left = input.readInt(); left > 0; left--) {
            String name = new String(input.readNBytes(input.readInt()), StandardCharsets.UTF_8);
            bundle.contents.put(name, input.readNBytes(input.readInt()));
        }
        return bundle;
    }

    /** Writes the contents, beginning with the one named {@code first}. */
    void write(OutputStream stream, String first) throws IOException {
        Map<String, byte[]> ordered = new LinkedHashMap<>(Map.of(first, contents.get(first)));
        ordered.putAll(contents);
        DataOutputStream output = new DataOutputStream(stream);
        output.writeInt(ordered.size());
        for (Map.Entry<String, byte[]> each : ordered.entrySet()) {
            for (byte[] part : new byte[][] {each.getKey().getBytes(StandardCharsets.UTF_8), each.getValue()}) {
                output.writeInt(part.length);
                output.write(part);
            }
        }
        output.flush();
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        byte[] code = contents.get(name);
        if (code == null) {
            throw new ClassNotFoundException(name);
        }
        return defineClass(name, code, 0, code.length);
    }
}
