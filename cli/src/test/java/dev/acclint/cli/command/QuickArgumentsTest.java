package dev.acclint.cli.command;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.acclint.cli.Console;
import dev.acclint.cli.Main;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import picocli.CommandLine.Mixin;

/** Whatever the quick reader accepts, picocli reads to the same values. */
class QuickArgumentsTest {
  private final Console console =
      new Console(
          InputStream.nullInputStream(),
          new PrintWriter(Writer.nullWriter()),
          new PrintWriter(Writer.nullWriter()),
          Path.of(""),
          Map.of(),
          false,
          false);

  @Test
  void agreesWithPicocliOnRandomLines() throws Exception {
    List<String> names =
        List.copyOf(
            Main.commandLine(console, "check")
                .getSubcommands()
                .get("check")
                .getCommandSpec()
                .optionsMap()
                .keySet());
    List<String> values =
        List.of(
            "1", "2", "a b", "x=1", "a,b", ",a,", "\"a,b\"", "", "-", "--", "=", "-x", "@f",
            "check");
    Random random = new Random(1);
    int accepted = 0;
    for (int trial = 0; trial < 3000; trial++) {
      List<String> line = new ArrayList<>(List.of("check"));
      for (int left = random.nextInt(4); left > 0; left--) {
        String name = names.get(random.nextInt(names.size()));
        String value = values.get(random.nextInt(values.size()));
        line.addAll(
            List.of(
                    List.of(name, value),
                    List.of(name + "=" + value),
                    List.of(name + value),
                    List.of(value))
                .get(random.nextInt(4)));
      }
      Optional<CheckCommand> quick = CheckCommand.quickly(console, line);
      if (quick.isPresent()) {
        accepted++;
        Object slow =
            Main.commandLine(console, "check")
                .parseArgs(line.toArray(String[]::new))
                .subcommand()
                .commandSpec()
                .userObject();
        assertEquals(values(slow), values(quick.get()), line.toString());
      }
    }
    assertTrue(accepted > 1000, "accepted " + accepted);
  }

  private static Map<String, Object> values(Object options) throws IllegalAccessException {
    Map<String, Object> values = new TreeMap<>();
    for (Field field : options.getClass().getDeclaredFields()) {
      field.setAccessible(true);
      if (field.isAnnotationPresent(Mixin.class)) {
        values.putAll(values(field.get(options)));
      } else if (!Modifier.isStatic(field.getModifiers())) {
        values.put(field.getName(), field.get(options));
      }
    }
    return values;
  }
}
