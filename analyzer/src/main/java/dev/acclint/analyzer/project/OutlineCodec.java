package dev.acclint.analyzer.project;

import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Writes outlines as bytes, and reads them back. */
final class OutlineCodec {
  private OutlineCodec() {}

  static void write(Outline outline, DataOutputStream out) throws IOException {
    write(outline.modules(), out);
    write(outline.definitions(), out);
    write(outline.routines(), out);
    write(outline.includes(), out);
    out.writeInt(outline.aliases().size());
    for (Map.Entry<String, Set<String>> alias : outline.aliases().entrySet()) {
      write(alias.getKey(), out);
      write(alias.getValue(), out);
    }
    out.writeInt(outline.calls().size());
    for (Map.Entry<String, NameSet> caller : outline.calls().entrySet()) {
      write(caller.getKey(), out);
      write(caller.getValue(), out);
    }
    write(outline.allCalls(), out);
    write(outline.deviceCalls(), out);
    write(outline.dataWords(), out);
    write(outline.withDirectives(), out);
    out.writeBoolean(outline.extendsTypes());
    out.writeLong(outline.code());
  }

  static Outline outline(ByteBuffer in) {
    return new Outline(
        strings(in),
        strings(in),
        strings(in),
        strings(in),
        map(in, OutlineCodec::strings),
        map(in, OutlineCodec::names),
        names(in),
        names(in),
        names(in),
        strings(in),
        in.get() != 0,
        in.getLong());
  }

  static void write(String text, DataOutputStream out) throws IOException {
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    out.writeInt(bytes.length);
    out.write(bytes);
  }

  static String string(ByteBuffer in) {
    byte[] bytes = new byte[in.getInt()];
    in.get(bytes);
    return new String(bytes, StandardCharsets.UTF_8);
  }

  static <T> Map<String, T> map(ByteBuffer in, Function<ByteBuffer, T> value) {
    Map<String, T> map = new LinkedHashMap<>();
    for (int left = in.getInt(); left > 0; left--) {
      map.put(string(in), value.apply(in));
    }
    return map;
  }

  private static void write(Set<String> strings, DataOutputStream out) throws IOException {
    out.writeInt(strings.size());
    for (String text : strings) {
      write(text, out);
    }
  }

  private static Set<String> strings(ByteBuffer in) {
    Set<String> strings = new LinkedHashSet<>();
    for (int left = in.getInt(); left > 0; left--) {
      strings.add(string(in));
    }
    return strings;
  }

  private static void write(NameSet names, DataOutputStream out) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES * names.hashes().length);
    bytes.asIntBuffer().put(names.hashes());
    out.writeInt(names.hashes().length);
    out.write(bytes.array());
  }

  private static NameSet names(ByteBuffer in) {
    int[] hashes = new int[in.getInt()];
    in.asIntBuffer().get(hashes);
    in.position(in.position() + Integer.BYTES * hashes.length);
    return new NameSet(hashes);
  }
}
