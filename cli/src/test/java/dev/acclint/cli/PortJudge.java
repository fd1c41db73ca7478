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
import java.util.TreeMap;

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
      List<String> printed = Executor.run(withoutDirectives(source)).printed();
      return printed.stream().noneMatch(line -> line.contains("null"))
          && printed.equals(Executor.run(source).printed());
    } catch (Fault fault) {
      return false;
    }
  }

  Verdict judge(String source) {
    try {
      Path file = Run.write(folder, "a.f90", source);
      Run run = write();
      String written = Files.readString(file);
      if (run.status() != 0) {
        return new Verdict(written, "the command fails: " + run.err(), false);
      }
      try {
        Executor.Result before = Executor.run(source);
        Executor.Result after = Executor.run(written);
        String fault = difference(before.printed(), after.printed());
        return new Verdict(
            written,
            fault.isEmpty() ? faultOfText(source, written, file) : fault,
            after.launches() > before.launches());
      } catch (Fault fault) {
        return new Verdict(written, fault.getMessage(), true);
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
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

  private String faultOfText(String source, String written, Path file) throws IOException {
    if (!withoutDirectives(source).equals(withoutDirectives(written))) {
      return "a statement has changed";
    }
    write();
    if (!Files.readString(file).equals(written)) {
      return "a second run changes it:\n" + Files.readString(file);
    }
    Map<String, String> alarms = alarms();
    if (!alarms.isEmpty() && !source.equals(withoutDirectives(source))) {
      Files.writeString(file, source);
      alarms.keySet().removeAll(alarms().keySet());
    }
    return alarms.values().stream().findFirst().orElse("");
  }

  /** The errors and warnings, one for each rule. */
  private Map<String, String> alarms() {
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

  private Run write() {
    return Run.in(folder, "plan", "--write", "--directives", dialect, ".");
  }

  private static String withoutDirectives(String source) {
    return source.replaceAll("(?m)^ *!\\$.*\n", "");
  }
}
