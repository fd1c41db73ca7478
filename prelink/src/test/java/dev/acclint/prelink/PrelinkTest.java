package dev.acclint.prelink;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PrelinkTest {
  @TempDir Path folder;

  @Test
  void linkedClassesBehaveAsBeforeAndNeedNoFactory() throws Exception {
    Path compiled = Path.of(Sample.class.getResource("Sample.class").toURI()).getParent();
    Path copy = Files.createDirectories(folder.resolve("dev/acclint/prelink"));
    try (DirectoryStream<Path> files = Files.newDirectoryStream(compiled, "Sample*.class")) {
      for (Path file : files) {
        Files.copy(file, copy.resolve(file.getFileName()));
      }
    }
    Prelink.main(new String[] {folder.toString()});
    byte[] linked = Files.readAllBytes(copy.resolve("Sample.class"));
    assertFalse(new String(linked, ISO_8859_1).contains("LambdaMetafactory"));

    try (URLClassLoader loader = new URLClassLoader(new URL[] {folder.toUri().toURL()}, null)) {
      Object sample = loader.loadClass(Sample.class.getName()).getConstructor().newInstance();
      assertEquals(new Sample().get(), ((Supplier<?>) sample).get());
    }

    Prelink.main(new String[] {folder.toString()});
    assertArrayEquals(linked, Files.readAllBytes(copy.resolve("Sample.class")));
  }
}
