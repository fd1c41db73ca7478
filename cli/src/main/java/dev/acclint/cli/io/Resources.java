package dev.acclint.cli.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** Text that ships in the jar. */
public final class Resources {
  private Resources() {}

  public static String version() {
    return text("version.txt").strip();
  }

  public static String text(String name) {
    try (InputStream in =
        requireNonNull(Resources.class.getResourceAsStream("/dev/acclint/cli/" + name), name)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException broken) {
      throw new UncheckedIOException(broken);
    }
  }
}
