package dev.acclint.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** One run of the command line, inside the test's own process. */
record Run(int status, String out, String err) {
  static final Path PROJECT = Path.of("..").toAbsolutePath().normalize();

  static Run in(Path folder, String... arguments) {
    return withInput("", folder, arguments);
  }

  static Run withInput(String input, Path folder, String... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    Console console =
        new Console(
            new ByteArrayInputStream(input.getBytes(UTF_8)),
            new PrintWriter(out),
            new PrintWriter(err),
            folder,
            System.getenv(),
            false,
            false);
    return new Run(Main.run(console, arguments), out.toString(), err.toString());
  }

  static List<JsonObject> findings(Path folder, String... arguments) {
    Run run =
        in(
            folder,
            Stream.concat(Stream.of("check", "--output-format", "json"), Stream.of(arguments))
                .toArray(String[]::new));
    assertNotEquals(2, run.status(), run.err());
    return run.json().getAsJsonArray("findings").asList().stream()
        .map(JsonElement::getAsJsonObject)
        .toList();
  }

  /** Each finding as `file:line:rule`. */
  static List<String> places(Path folder, String... arguments) {
    return findings(folder, arguments).stream()
        .map(
            f ->
                f.get("file").getAsString()
                    + ":"
                    + f.get("line")
                    + ":"
                    + f.get("rule").getAsString())
        .toList();
  }

  static Path write(Path folder, String name, String text) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  static String example(String name) throws IOException {
    return Files.readString(PROJECT.resolve("testdata/examples").resolve(name));
  }

  JsonObject json() {
    return JsonParser.parseString(out).getAsJsonObject();
  }

  static void git(Path folder, String... arguments) throws IOException, InterruptedException {
    List<String> command =
        Stream.concat(
                Stream.of("git", "-c", "user.name=test", "-c", "user.email=test@example.org"),
                Stream.of(arguments))
            .toList();
    assertEquals(0, new ProcessBuilder(command).directory(folder.toFile()).start().waitFor());
  }
}
