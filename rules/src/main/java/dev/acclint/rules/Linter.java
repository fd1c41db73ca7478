package dev.acclint.rules;

import dev.acclint.analyzer.acc.DeviceCode;
import dev.acclint.analyzer.data.DeviceSwitch;
import dev.acclint.analyzer.finding.Finding;
import dev.acclint.analyzer.finding.Severity;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.model.Scope;
import dev.acclint.analyzer.model.Translation;
import dev.acclint.analyzer.platform.Compiler;
import dev.acclint.analyzer.platform.Target;
import dev.acclint.analyzer.preprocess.Configuration;
import dev.acclint.analyzer.project.LoadedFile;
import dev.acclint.analyzer.source.Statement;
import dev.acclint.rules.core.UnparsedStatement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Runs rules over all configurations of one file and merges what they find. */
public final class Linter {

  private final List<Rule> rules;
  private final Target target;

  public Linter(List<Rule> rules, Target target) {
    // Reading a statement is free once another rule has had it parsed.
    this.rules =
        rules.stream()
            .sorted(Comparator.comparing(rule -> rule instanceof UnparsedStatement))
            .toList();
    this.target = target;
  }

  public List<Finding> check(LoadedFile file) {
    FileCheck run = new FileCheck(file);
    file.translations().forEach(run::check);
    file.translations()
        .forEach(translation -> translation.procedures().forEach(Scope::dropAnalyses));
    List<Finding> findings = run.occurrences.merged();
    for (Rule rule : rules) {
      if (rule instanceof UnusedSuppression last) {
        findings.addAll(last.findings(run.suppressions, file.source().path(), rules));
      }
    }
    Collections.sort(findings);
    return findings;
  }

  private final class FileCheck {
    final Occurrences occurrences = new Occurrences();
    final Suppressions suppressions;
    private final LoadedFile file;
    private final Set<List<List<Statement>>> checked = new HashSet<>();

    FileCheck(LoadedFile file) {
      this.file = file;
      this.suppressions = new Suppressions(file);
    }

    void check(Translation translation) {
      for (Scope scope : translation.scopes()) {
        if (file.translations().size() == 1 || checked.add(visibleText(scope))) {
          check(scope);
        }
      }
      for (Rule rule : rules) {
        rule.checkFile(
            translation,
            new Check(target, found -> add(rule, found, translation, Optional.empty())));
      }
    }

    private void check(Scope scope) {
      occurrences.noteChecked(scope);
      Procedure onDevice =
          scope instanceof Procedure procedure && concernsDevice(procedure) ? procedure : null;
      for (Rule rule : rules) {
        Check check =
            new Check(target, found -> add(rule, found, scope.translation(), Optional.of(scope)));
        rule.checkScope(scope, check);
        if (onDevice != null) {
          rule.checkProcedure(onDevice, check);
        }
      }
    }

    private void add(
        Rule rule, Finding.Builder found, Translation translation, Optional<Scope> scope) {
      Finding finding = found.build(rule.name());
      Finding.Setting setting =
          new Finding.Setting(
              translation.scopeAt(finding.location()).map(Scope::name).orElse(""),
              macros(finding, translation),
              suppressions.reasonFor(finding));
      Optional<String> doubt =
          rule.followsValues() && finding.severity() != Severity.NOTE
              ? scope.flatMap(own -> whyNotOnDevice(own, setting))
              : Optional.empty();
      Finding placed = finding.with(finding.severity(), setting);
      occurrences.add(doubt.map(placed::asNoteBecause).orElse(placed), scope);
    }

    /**
     * The assumed macros that guard the statements involved, or that set this configuration apart.
     */
    private List<String> macros(Finding finding, Translation translation) {
      Configuration configuration = translation.configuration();
      Set<String> needed = new TreeSet<>(translation.macrosGuarding(finding.location()));
      finding
          .related()
          .forEach(place -> needed.addAll(translation.macrosGuarding(place.location())));
      finding.flow().forEach(place -> needed.addAll(translation.macrosGuarding(place.location())));
      needed.removeIf(macro -> !configuration.defines(macro));
      return needed.isEmpty()
          ? configuration.beyond(file.translations().get(0).configuration())
          : needed.stream().map(configuration::definition).toList();
    }
  }

  private static Optional<String> whyNotOnDevice(Scope scope, Finding.Setting setting) {
    if (!(scope instanceof Procedure procedure)) {
      return Optional.empty();
    }
    if (setting.macros().stream().anyMatch(Compiler::lacksOpenAcc)
        || procedure.isVariantWithoutOwnDirectives()) {
      return Optional.of("these macros seem to choose a variant for CPUs");
    }
    return DeviceSwitch.isKeptOnHost(procedure)
        ? Optional.of("each call of `" + procedure.name() + "` keeps it off the device")
        : Optional.empty();
  }

  private static boolean concernsDevice(Procedure procedure) {
    return !procedure.isInterface()
        && (procedure.hasDirectives() || DeviceCode.reach(procedure).isPresent())
        && procedure.body().malformedAt().isEmpty();
  }

  /**
   * A scope that reads the same in another configuration, hosts included, need not be checked
   * again.
   */
  private static List<List<Statement>> visibleText(Scope scope) {
    List<List<Statement>> text = new ArrayList<>();
    for (Scope outer = scope; outer != null; outer = outer.enclosing().orElse(null)) {
      text.add(List.of(outer.head()));
      text.add(outer.statements());
    }
    return text;
  }
}
