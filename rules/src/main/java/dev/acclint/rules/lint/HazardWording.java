package dev.acclint.rules.lint;

import dev.acclint.analyzer.data.Hazard;
import dev.acclint.analyzer.effects.Archive;
import dev.acclint.analyzer.effects.Digests;
import dev.acclint.analyzer.effects.Program;
import dev.acclint.analyzer.finding.Finding;
import dev.acclint.analyzer.memory.Storage;
import dev.acclint.analyzer.model.Lazy;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.platform.Target;
import dev.acclint.analyzer.project.Project;
import dev.acclint.analyzer.speed.Waste;
import dev.acclint.analyzer.store.Hash;
import dev.acclint.rules.Check;
import dev.acclint.rules.Rule;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Has the rules word hazards. That takes the files of each story, so an earlier run's words serve
 * while those are the same.
 */
final class HazardWording {
  private static final String PART = "findings";

  /** The findings for one hazard or waste, and the suppression comments that they needed. */
  record Worded(List<Finding> findings, Set<ProgramFindings.Allowed> allowances) {}

  private final Project project;
  private final List<Rule> rules;
  private final Function<Path, Target> targets;
  private final Map<Path, Suppressions> suppressions = new HashMap<>();

  HazardWording(Project project, List<Rule> rules, Function<Path, Target> targets) {
    this.project = project;
    this.rules = rules.stream().filter(Rule::followsProgram).toList();
    this.targets = targets;
  }

  List<Worded> of(List<Hazard> hazards, Program program) {
    Archive archive = program.archive;
    Map<Long, Worded> before =
        archive.<Map<Long, Worded>>part(PART, archive::value).orElse(Map.of());
    Map<Long, Worded> now = new HashMap<>();
    archive.keep(PART, out -> out.value(now));
    IdentityHashMap<Hazard, Hazard> causes = Causes.of(hazards);
    Lazy<SwitchedOff> switchedOff = new Lazy<>(() -> new SwitchedOff(program));
    Digests digests = new Digests(Storage::digest, project::nameOf);
    long wanted = digests.of(rules.stream().map(Rule::name).toList());
    List<Worded> all = new ArrayList<>();
    for (Hazard hazard : hazards) {
      long key = Hash.mix(wanted, digests.of(hazard));
      Worded words = files(hazard).anyMatch(program::isEdited) ? null : before.get(key);
      words =
          words != null
              ? words
              : word(
                  hazard.procedure(),
                  hazard.sources(),
                  hazard.names(),
                  (rule, check) -> rule.checkHazard(hazard, check));
      now.put(key, words);
      Hazard head = causes.get(hazard);
      String cause =
          head == null
              ? ""
              : head.kind() + " " + head.certainty() + " " + digests.of(head.location());
      all.add(
          new Worded(
              words.findings().stream()
                  .map(finding -> finding.tracedTo(cause, switchedOff.get().hints(hazard)))
                  .toList(),
              words.allowances()));
    }
    return all;
  }

  Worded of(Waste waste) {
    return word(
        waste.procedure(),
        List.of(waste.procedure().translation().path()),
        // A baseline accepts the loop, whichever variables are found to weigh on it.
        waste.kind() == Waste.Kind.REPEATED ? List.of() : waste.names(),
        (rule, check) -> rule.checkWaste(waste, check));
  }

  private Worded word(
      Procedure procedure, List<Path> sources, List<String> names, BiConsumer<Rule, Check> asking) {
    Worded words = new Worded(new ArrayList<>(1), new HashSet<>(0));
    for (Rule rule : rules) {
      asking.accept(
          rule,
          new Check(
              targets.apply(procedure.translation().path()),
              found -> {
                Finding finding = found.about(names).build(rule.name());
                // A comment at any step of the story allows it.
                List<Suppressions.Allowance> allowing =
                    sources.stream()
                        .filter(project::mayHaveComments)
                        .flatMap(file -> in(file).allowing(rule, finding.story()).stream())
                        .toList();
                allowing.forEach(comment -> words.allowances().add(comment.allowed()));
                words
                    .findings()
                    .add(
                        FindingContext.of(
                            rule,
                            finding,
                            procedure.translation(),
                            allowing.stream().findFirst().map(Suppressions.Allowance::reason)));
              }));
    }
    return words;
  }

  private Suppressions in(Path file) {
    return suppressions.computeIfAbsent(file, key -> new Suppressions(project.translations(key)));
  }

  private static Stream<Path> files(Hazard hazard) {
    Stream<Hazard.Write> writes =
        hazard.overlaps().stream()
            .flatMap(
                overlap -> Stream.concat(overlap.cause().stream(), overlap.staleWrites().stream()));
    return Stream.concat(
        hazard.sources().stream(),
        Stream.concat(Stream.of(hazard.home()), writes.map(Hazard.Write::flow))
            .map(flow -> flow.head.file()));
  }
}
