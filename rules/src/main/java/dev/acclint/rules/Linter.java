package dev.acclint.rules;

import dev.acclint.analyzer.acc.DeviceCode;
import dev.acclint.analyzer.finding.Finding;
import dev.acclint.analyzer.finding.Severity;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.model.Scope;
import dev.acclint.analyzer.model.Translation;
import dev.acclint.analyzer.platform.Target;
import dev.acclint.analyzer.preprocess.Configuration;
import dev.acclint.analyzer.project.LoadedFile;
import dev.acclint.analyzer.source.Location;
import dev.acclint.analyzer.source.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;

/** Runs rules over all configurations of one file and merges what they find. */
public final class Linter {
  private record Key(String rule, Location location) {}

  private final List<Rule> rules;
  private final Target target;

  public Linter(List<Rule> rules, Target target) {
    this.rules = rules;
    this.target = target;
  }

  public List<Finding> check(LoadedFile file) {
    Map<Key, Finding> merged = new LinkedHashMap<>();
    Set<List<Statement>> checked = new HashSet<>();
    Suppressions suppressions = new Suppressions(file);
    for (Translation translation : file.translations()) {
      List<Scope> fresh =
          translation.scopes().stream().filter(scope -> checked.add(visibleText(scope))).toList();
      List<Procedure> procedures =
          fresh.stream()
              .filter(Procedure.class::isInstance)
              .map(Procedure.class::cast)
              .filter(Linter::concernsDevice)
              .toList();
      for (Rule rule : rules) {
        Function<Boolean, Check> check =
            doubtful ->
                new Check(
                    target,
                    builder -> {
                      Finding finding = builder.build(rule.name());
                      Finding.Setting setting =
                          new Finding.Setting(
                              scopeAt(finding.location(), translation),
                              macros(finding, translation, file),
                              suppressions.reasonFor(finding));
                      merged.merge(
                          new Key(rule.name(), finding.location()),
                          finding.with(
                              doubtful || (rule.followsValues() && isForVectorMachine(setting))
                                  ? Severity.NOTE
                                  : finding.severity(),
                              setting),
                          Linter::worse);
                    });
        Check certain = check.apply(false);
        Function<Scope, Check> checkFor =
            scope ->
                rule.followsValues()
                        && translation != file.translations().get(0)
                        && scope instanceof Procedure procedure
                        && procedure.isVariantWithoutOwnDirectives()
                    ? check.apply(true)
                    : certain;
        rule.checkFile(translation, certain);
        fresh.forEach(scope -> rule.checkScope(scope, checkFor.apply(scope)));
        procedures.forEach(procedure -> rule.checkProcedure(procedure, checkFor.apply(procedure)));
      }
    }
    file.translations()
        .forEach(translation -> translation.procedures().forEach(Scope::dropAnalyses));
    Stream<Finding> unused =
        rules.stream()
            .flatMap(
                rule ->
                    rule instanceof UnusedSuppression last
                        ? last.findings(suppressions, file.source().path(), rules).stream()
                        : Stream.empty());
    return Stream.concat(merged.values().stream(), unused).sorted().toList();
  }

  /** NEC's compiler, which sets these macros, has no OpenACC. */
  private static boolean isForVectorMachine(Finding.Setting setting) {
    return setting.macros().stream().anyMatch(macro -> macro.matches("__(SX|NEC)__(=.*)?"));
  }

  private static String scopeAt(Location place, Translation translation) {
    return translation.scopes().stream()
        .filter(
            scope ->
                scope.head().file().equals(place.file())
                    && scope.head().line() <= place.line()
                    && !(scope instanceof Procedure procedure
                        && procedure.lastLine() < place.line()))
        .reduce((outer, inner) -> inner)
        .map(Scope::name)
        .orElse("");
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
  private static List<Statement> visibleText(Scope scope) {
    List<Statement> text =
        new ArrayList<>(scope.enclosing().map(Linter::visibleText).orElse(List.of()));
    text.add(scope.head());
    text.addAll(scope.statements());
    return text;
  }

  /**
   * The assumed macros that guard the statements involved, or that set this configuration apart.
   */
  private static List<String> macros(Finding finding, Translation translation, LoadedFile file) {
    Configuration configuration = translation.configuration();
    Set<String> needed = new TreeSet<>(translation.macrosGuarding(finding.location()));
    finding.related().forEach(place -> needed.addAll(translation.macrosGuarding(place.location())));
    needed.removeIf(macro -> !configuration.defines(macro));
    if (needed.isEmpty()) {
      configuration.macros().keySet().stream()
          .filter(macro -> !file.translations().get(0).configuration().defines(macro))
          .forEach(needed::add);
    }
    return needed.stream().map(configuration::definition).toList();
  }

  private static Finding worse(Finding earlier, Finding later) {
    int order = earlier.severity().compareTo(later.severity());
    return order > 0 || (order == 0 && later.bytes().orElse(0) > earlier.bytes().orElse(0))
        ? later
        : earlier;
  }
}
