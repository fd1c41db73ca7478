package dev.acclint.cli;

import com.google.gson.JsonObject;
import dev.acclint.cli.executor.Executor;
import dev.acclint.cli.executor.Fault;
import dev.acclint.cli.executor.Reducer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Has `plan --write` port a program, and holds the result to a run with two memories. */
record PortJudge(Path folder, String dialect) {
  /**
   * What became of a program.
   *
   * @param fault empty if the port is right; its sort comes before the first colon
   * @param ported whether the run launches more kernels than before
   */
  record Verdict(String written, String fault, boolean ported) {
    String sort() {
      return fault.split("[:,]", 2)[0];
    }

    @Override
    public String toString() {
      return fault + "\n" + written;
    }
  }

  /** Whether it runs, prints no garbage, and does the same with the directives that it has. */
  static boolean isValid(String source) {
    try {
      Executor.Result plain = Executor.run(withoutDirectives(source));
      Executor.Result own = Executor.run(source);
      return plain.printed().stream().noneMatch(line -> line.contains("null"))
          && plain.printed().equals(own.printed())
          && plain.stored() == own.stored();
    } catch (Fault | StackOverflowError invalid) {
      return false;
    }
  }

  Verdict judge(String source) {
    String written = source;
    try {
      written = written(source, ".");
      Executor.Result before = Executor.run(source);
      Executor.Result after = Executor.run(written);
      String fault = difference(before.printed(), after.printed());
      return new Verdict(
          written,
          fault.isEmpty() ? faultOfText(source, written) : fault,
          after.launches() > before.launches());
    } catch (Fault | IllegalStateException fault) {
      return new Verdict(written, fault.getMessage(), true);
    }
  }

  /** With a few of its loops ported, each by a run of its own. */
  String halfPorted(String source, Random random) {
    String text = source;
    for (int runs = 1 + random.nextInt(2); runs > 0; runs--) {
      List<String> lines = text.lines().toList();
      int[] loops =
          IntStream.range(0, lines.size())
              .filter(at -> lines.get(at).strip().startsWith("do i"))
              .toArray();
      text = written(text, "a.f90:" + (loops[random.nextInt(loops.length)] + 1));
    }
    return text;
  }

  /** That of the least part of the program that has the same sort of fault. */
  Verdict reduced(String source) {
    String sort = judge(source).sort();
    return judge(Reducer.reduce(source, less -> isValid(less) && judge(less).sort().equals(sort)));
  }

  private static String difference(List<String> expected, List<String> printed) {
    for (int i = 0; i < Math.min(expected.size(), printed.size()); i++) {
      if (!expected.get(i).equals(printed.get(i))) {
        return "other output: " + printed.get(i) + ", in place of " + expected.get(i);
      }
    }
    return expected.size() == printed.size() ? "" : "other output: another number of lines";
  }

  private String faultOfText(String source, String written) {
    if (!withoutDirectives(source).equals(withoutDirectives(written))) {
      return "a statement has changed";
    }
    String again = written(written, ".");
    if (!again.equals(written)) {
      return "a second run changes it, to:\n" + again + "from:";
    }
    Map<String, String> alarms = alarms(written);
    if (!alarms.isEmpty() && !source.equals(withoutDirectives(source))) {
      alarms.keySet().removeAll(alarms(source).keySet());
    }
    return alarms.values().stream().findFirst().orElse("");
  }

  /** The errors and warnings, one for each rule. */
  private Map<String, String> alarms(String source) {
    save(source);
    Map<String, String> alarms = new TreeMap<>();
    for (JsonObject finding : Run.findings(folder)) {
      String rule = finding.get("rule").getAsString();
      if (!finding.get("level").getAsString().equals("note")) {
        alarms.put(
            rule,
            "check finds "
                + rule
                + ": line "
                + finding.get("line")
                + ": "
                + finding.get("message"));
      }
    }
    return alarms;
  }

  private String written(String source, String path) {
    Path file = save(source);
    Run run = Run.in(folder, "plan", "--write", "--directives", dialect, path);
    if (run.status() != 0) {
      throw new IllegalStateException("the command fails: " + run.err());
    }
    try {
      return Files.readString(file);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private Path save(String source) {
    try {
      return Run.write(folder, "a.f90", source);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private static String withoutDirectives(String source) {
    return source.replaceAll("(?m)^ *!\\$.*\n", "");
  }
}
