package dev.acclint.analyzer.project;

import static java.util.Objects.requireNonNull;

import dev.acclint.analyzer.model.Memo;
import dev.acclint.analyzer.preprocess.Headers;
import dev.acclint.analyzer.source.SourceFile;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;

/**
 * Keeps a project's outlines between runs, so that checking one file need not read all others
 * closely. An entry counts only while the file's text, its options and all its includes are the
 * same. A store that is damaged or cannot be written only costs time.
 */
public final class OutlineCache {
  /** An include that a file asked for, found or not. */
  record Include(String name, Path includer) {}

  private record Entry(List<Include> includes, long digest, Outline outline) {}

  private final Optional<Path> store;
  private final String build;
  private final Map<String, Entry> stored;
  private final Map<String, Entry> current = new ConcurrentHashMap<>();
  private final Memo<Path, Long> headerDigests = new Memo<>();
  private volatile boolean changed;

  private OutlineCache(Optional<Path> store, String build) {
    this.store = store;
    this.build = build;
    this.stored = store.map(file -> read(file, build)).orElse(Map.of());
  }

  public static OutlineCache none() {
    return new OutlineCache(Optional.empty(), "");
  }

  /** The store of one project; {@code build} tells one build of acclint from another. */
  public static OutlineCache open(Path folder, Path root, String build) {
    String name = Long.toHexString(digest(root.toString()));
    return new OutlineCache(Optional.of(folder.resolve(name)), build);
  }

  boolean isOn() {
    return store.isPresent();
  }

  Optional<Outline> find(SourceFile file, FileOptions options, Headers headers) {
    String key = file.path().toString();
    Entry entry = stored.get(key);
    if (entry == null || entry.digest() != digest(file, options, entry.includes(), headers)) {
      return Optional.empty();
    }
    current.put(key, entry);
    return Optional.of(entry.outline());
  }

  void put(
      SourceFile file,
      FileOptions options,
      List<Include> includes,
      Headers headers,
      Outline outline) {
    current.put(
        file.path().toString(),
        new Entry(includes, digest(file, options, includes, headers), outline));
    changed = true;
  }

  /** Replaces the store in one step, so that runs at the same time see one or the other. */
  void save() {
    if (!changed || store.isEmpty()) {
      return;
    }
    try {
      Path folder = Files.createDirectories(requireNonNull(store.get().getParent()));
      Path draft = Files.createTempFile(folder, "draft", "");
      try {
        Files.write(draft, encode());
        Files.move(draft, store.get(), StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(draft);
      }
    } catch (IOException unwritable) {
      // The next run reads the sources again.
    }
  }

  private byte[] encode() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    OutlineCodec.write(build, out);
    out.writeInt(current.size());
    for (Map.Entry<String, Entry> file : current.entrySet()) {
      OutlineCodec.write(file.getKey(), out);
      out.writeInt(file.getValue().includes().size());
      for (Include include : file.getValue().includes()) {
        OutlineCodec.write(include.name(), out);
        OutlineCodec.write(include.includer().toString(), out);
      }
      out.writeLong(file.getValue().digest());
      OutlineCodec.write(file.getValue().outline(), out);
    }
    out.writeLong(digest(bytes.toByteArray(), bytes.size()));
    return bytes.toByteArray();
  }

  private static Map<String, Entry> read(Path file, String build) {
    try {
      byte[] bytes = Files.readAllBytes(file);
      ByteBuffer in = ByteBuffer.wrap(bytes);
      int end = bytes.length - Long.BYTES;
      return end > 0
              && in.getLong(end) == digest(bytes, end)
              && OutlineCodec.string(in).equals(build)
          ? OutlineCodec.map(in, OutlineCache::entry)
          : Map.of();
    } catch (IOException | InvalidPathException unusable) {
      return Map.of();
    }
  }

  private static Entry entry(ByteBuffer in) {
    List<Include> includes = new ArrayList<>();
    for (int left = in.getInt(); left > 0; left--) {
      includes.add(new Include(OutlineCodec.string(in), Path.of(OutlineCodec.string(in))));
    }
    return new Entry(includes, in.getLong(), OutlineCodec.outline(in));
  }

  private long digest(
      SourceFile file, FileOptions options, List<Include> includes, Headers headers) {
    StringBuilder inputs = new StringBuilder().append(digest(file.text()));
    inputs.append(new TreeMap<>(options.defined())).append(new TreeSet<>(options.undefined()));
    inputs.append(options.defaultRealKind()).append(options.form());
    for (Include include : includes) {
      inputs.append('\n');
      headers
          .find(include.name(), include.includer())
          .ifPresent(
              header ->
                  inputs
                      .append(header.path())
                      .append(headerDigests.get(header.path(), path -> digest(header.text()))));
    }
    return digest(inputs.toString());
  }

  private static long digest(String text) {
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    return digest(bytes, bytes.length);
  }

  /**
   * Two checksums that the processor computes: a cryptographic hash would cost more than it saves.
   */
  private static long digest(byte[] bytes, int length) {
    CRC32 first = new CRC32();
    CRC32C second = new CRC32C();
    first.update(bytes, 0, length);
    second.update(bytes, 0, length);
    return (first.getValue() << 32) | second.getValue();
  }
}
