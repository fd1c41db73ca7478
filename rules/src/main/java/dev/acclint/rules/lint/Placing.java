package dev.acclint.rules.lint;

import dev.acclint.analyzer.finding.Finding;
import dev.acclint.analyzer.finding.Severity;
import dev.acclint.analyzer.model.Scope;
import dev.acclint.analyzer.model.Translation;
import dev.acclint.analyzer.platform.Compiler;
import dev.acclint.analyzer.preprocess.Configuration;
import dev.acclint.rules.Rule;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Adds to a finding what no rule needs to know: its scope, its macros and its suppression. */
final class Placing {
  private Placing() {}

  static Finding of(
      Rule rule, Finding finding, Translation translation, Optional<String> allowedBecause) {
    Finding.Setting setting =
        new Finding.Setting(
            translation.scopeAt(finding.location()).map(Scope::name).orElse(""),
            macros(finding, translation),
            allowedBecause);
    Finding placed = finding.with(finding.severity(), setting);
    return setting.macros().stream().anyMatch(Compiler::lacksOpenAcc)
        ? forCpus(rule, placed)
        : placed;
  }

  static Finding forCpus(Rule rule, Finding finding) {
    return offDevice(rule, finding, "these macros seem to choose a variant for CPUs");
  }

  static Finding offDevice(Rule rule, Finding finding, String why) {
    return rule.followsValues() && finding.severity() != Severity.NOTE
        ? finding.asNoteBecause(why)
        : finding;
  }

  /**
   * The assumed macros that guard the statements involved, or that set this configuration apart.
   */
  private static List<String> macros(Finding finding, Translation translation) {
    Configuration configuration = translation.configuration();
    Set<String> needed = new TreeSet<>();
    finding.places().forEach(place -> needed.addAll(translation.macrosGuarding(place)));
    needed.removeIf(macro -> !configuration.defines(macro));
    Translation likeliest =
        translation.linker().translations(translation.path()).stream()
            .findFirst()
            .orElse(translation);
    return needed.isEmpty()
        ? configuration.beyond(likeliest.configuration())
        : needed.stream().map(configuration::definition).toList();
  }
}
