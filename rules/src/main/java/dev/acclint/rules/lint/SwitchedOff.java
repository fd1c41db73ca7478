package dev.acclint.rules.lint;

import dev.acclint.analyzer.data.Hazard;
import dev.acclint.analyzer.effects.Program;
import dev.acclint.analyzer.finding.Amounts;
import dev.acclint.analyzer.finding.Finding;
import dev.acclint.analyzer.model.Scope;
import dev.acclint.analyzer.model.Translation;
import dev.acclint.analyzer.preprocess.Branch;
import dev.acclint.analyzer.preprocess.Configuration;
import dev.acclint.analyzer.preprocess.MacroSolver;
import dev.acclint.analyzer.project.GpuBuild;
import dev.acclint.analyzer.source.Location;
import dev.acclint.analyzer.source.Regex;
import dev.acclint.analyzer.source.Text;
import dev.acclint.analyzer.syntax.Dialect;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The directives that would mend a hazard, and that the preprocessor leaves out of the program. */
final class SwitchedOff {
  private static final int MAX_HINTS = 3;
  private static final Regex LINE = new Regex("(?i)\\s*[!c*]\\$(acc|omp)(.*)");

  /** A directive with its continuation lines, in lower case. */
  private record Skipped(
      Location location, String text, String scope, String reason, boolean openMp) {}

  private static final String PART = "switched off";

  private final List<Skipped> directives = new ArrayList<>();
  private final Map<String, List<Skipped>> byWord = new HashMap<>();

  SwitchedOff(Program program) {
    GpuBuild build = program.build();
    Map<Path, List<Skipped>> before =
        program
            .archive
            .<Map<Path, List<Skipped>>>part(PART, program.archive::value)
            .orElse(Map.of());
    Map<Path, List<Skipped>> byFile = new HashMap<>();
    for (Path file : build.project().filesWithOpenAcc()) {
      List<Skipped> own = build.edits().reach(file) ? null : before.get(file);
      own = own != null ? own : build.translation(file).map(SwitchedOff::read).orElse(List.of());
      byFile.put(file, own);
      directives.addAll(own);
    }
    program.archive.keep(PART, out -> out.value(byFile));
    for (Skipped skipped : directives) {
      String text = skipped.text();
      for (int at = 0; at < text.length(); at = Text.wordEnd(text, at) + 1) {
        byWord
            .computeIfAbsent(text.substring(at, Text.wordEnd(text, at)), word -> new ArrayList<>(1))
            .add(skipped);
      }
    }
  }

  List<Finding.Place> hints(Hazard hazard) {
    Stream<String> words =
        hazard.kind() == Hazard.Kind.PENDING
            ? Stream.of("wait", "taskwait")
            : Stream.concat(hazard.names().stream(), chains(hazard).map(Hazard.Chain::name))
                .map(name -> name.substring(name.lastIndexOf('%') + 1));

    return words
        .flatMap(word -> byWord.getOrDefault(word, List.of()).stream())
        .distinct()
        .filter(
            skipped ->
                Stream.of(
                            (skipped.openMp() ? repairsInOpenMp(hazard) : repairs(hazard))
                                .split(" ", -1))
                        .anyMatch(repair -> Text.hasWord(skipped.text(), repair))
                    && concerns(skipped, hazard))
        .sorted(Comparator.comparing(Skipped::location))
        .limit(MAX_HINTS)
        .map(
            skipped ->
                new Finding.Place(
                    skipped.location(),
                    "this directive is switched off" + skipped.reason(),
                    Finding.Role.BACKGROUND))
        .toList();
  }

  private static List<Skipped> read(Translation translation) {
    List<Skipped> directives = new ArrayList<>(0);
    translation.text().branches().forEach(branch -> read(branch, translation, directives));
    return directives;
  }

  private static void read(Branch branch, Translation translation, List<Skipped> directives) {
    if (branch.skipped() == null || branch.skipped().directives() == 0) {
      return;
    }
    String reason = reason(branch, translation);
    boolean continued = false;
    for (int line = branch.firstLine();
        line <= Math.min(branch.lastLine(), branch.file().lineCount());
        line++) {
      Matcher directive = LINE.matcher(branch.file().line(line));
      if (!directive.matches()) {
        continue;
      }
      boolean openMp = directive.group(1).equalsIgnoreCase("omp");
      if (!translation.text().dialects().contains(openMp ? Dialect.OPENMP : Dialect.OPENACC)) {
        continue;
      }
      String text =
          Text.lower(directive.group(2).substring(0, Text.commentStart(directive.group(2), 0)));
      // In fixed form, the mark of a continuation follows the sentinel.
      boolean joins = (continued || !text.startsWith(" ")) && !directives.isEmpty();
      Location at = Location.onLine(branch.file().path(), line, 1, 0);
      Skipped start =
          joins
              ? directives.remove(directives.size() - 1)
              : new Skipped(
                  at, "", translation.scopeAt(at).map(Scope::name).orElse(""), reason, openMp);
      directives.add(
          new Skipped(
              start.location(),
              start.text() + text,
              start.scope(),
              start.reason(),
              start.openMp()));
      continued = text.stripTrailing().endsWith("&");
    }
  }

  private static String repairs(Hazard hazard) {
    return switch (hazard.kind()) {
      case PENDING -> "wait";
      case STALE_ON_HOST, DISCARDED, NEVER_RETURNED -> "self host copy copyout";
      case STALE_ON_DEVICE, UNDEFINED -> "device copy copyin";
      case ABSENT, PARTLY_ABSENT, PARENT_MISSING, COMPONENT_MISSING, NOT_ATTACHED ->
          "copy copyin copyout create attach";
      case FREED_WHILE_MAPPED, LEFT_ON_DEVICE, LEFT_AFTER_FAILURE -> "delete copyout";
      default -> "update";
    };
  }

  private static String repairsInOpenMp(Hazard hazard) {
    return switch (hazard.kind()) {
      case PENDING -> "taskwait";
      case STALE_ON_HOST, DISCARDED, NEVER_RETURNED -> "from tofrom";
      case STALE_ON_DEVICE, UNDEFINED -> "to tofrom";
      case ABSENT, PARTLY_ABSENT, PARENT_MISSING, COMPONENT_MISSING, NOT_ATTACHED ->
          "to tofrom alloc";
      case FREED_WHILE_MAPPED, LEFT_ON_DEVICE, LEFT_AFTER_FAILURE -> "exit";
      default -> "update";
    };
  }

  /** A name means the same in the procedures of the story, and anywhere if a module declares it. */
  private static boolean concerns(Skipped skipped, Hazard hazard) {
    String scope = skipped.scope();
    Stream<Hazard.Link> calls =
        Stream.concat(
            hazard.background().calls().stream(),
            chains(hazard).flatMap(chain -> chain.calls().stream()));
    return scope.equals(hazard.home().head.name())
        || calls.anyMatch(call -> call.caller().equals(scope) || call.callee().equals(scope))
        || (hazard.kind() != Hazard.Kind.PENDING
            && (hazard.ofModule() || hazard.names().stream().anyMatch(name -> name.contains("%"))));
  }

  private static Stream<Hazard.Chain> chains(Hazard hazard) {
    return Stream.concat(hazard.cause().stream(), Stream.of(hazard.use()));
  }

  private static String reason(Branch branch, Translation translation) {
    Configuration now = translation.configuration();
    Optional<Configuration> wanted = MacroSolver.solve(branch.reach(), now, Set.of());
    if (wanted.isEmpty()) {
      List<String> tested =
          branch.words().stream().filter(word -> !word.equals("defined")).sorted().toList();
      return tested.isEmpty() ? " by `#if`" : " by the test of " + Amounts.names(tested);
    }
    Configuration other = wanted.get();
    return branch.reach().macros().stream()
        .filter(macro -> !Objects.equals(now.macros().get(macro), other.macros().get(macro)))
        .map(macro -> other.defines(macro) ? "-D" + other.definition(macro) : "-U" + macro)
        .collect(Collectors.joining(" ", "; it needs ", ""));
  }
}
