package dev.acclint.cli.config;

import dev.acclint.analyzer.project.FileOptions;
import dev.acclint.analyzer.source.Text;
import dev.acclint.analyzer.target.Compiler;
import dev.acclint.analyzer.target.Gpu;
import dev.acclint.analyzer.target.Target;
import dev.acclint.cli.UsageException;
import dev.acclint.rules.Rule;
import dev.acclint.rules.Rules;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Everything that can be set for one project: defaults first, then its configuration file, then the
 * flags.
 */
public final class Settings {
  public static final String FILE_NAME = "acclint.toml";
  private static final Pattern ASSUMPTION = Pattern.compile("(.+)=(-?\\d{1,18})");

  /** From the command line. */
  public final CompileFlags compile = new CompileFlags();

  public Gpu gpu = Gpu.named(Gpu.DEFAULT_NAME).orElseThrow();
  public Compiler compiler = Compiler.UNNAMED;
  public boolean managedMemory;

  final Set<String> extensions =
      new HashSet<>(
          List.of(
              "f", "for", "ftn", "f77", "f90", "f95", "f03", "f08", "f18", "fpp", "fypp", "cuf"));
  private final Map<String, Long> assumed = new TreeMap<>();
  private final Set<Rule> selected =
      Rules.ALL.stream().filter(Rule::isOnByDefault).collect(Collectors.toSet());

  public void assume(String assumption) {
    Matcher match = ASSUMPTION.matcher(Text.lower(assumption).replace(" ", ""));
    if (!match.matches()) {
      throw new UsageException("an assumed size must read NAME=INTEGER, not `" + assumption + "`");
    }
    assumed.put(match.group(1), Long.parseLong(match.group(2)));
  }

  /** As in Ruff: a selection replaces the earlier one, and a rule's own name beats its group's. */
  public void selectRules(List<String> select, List<String> extend, List<String> ignore) {
    if (!select.isEmpty()) {
      selected.clear();
    }
    for (boolean single : List.of(false, true)) {
      Predicate<String> now = selector -> Rules.named(selector).isPresent() == single;
      Stream.concat(select.stream(), extend.stream())
          .map(String::strip)
          .filter(now)
          .forEach(selector -> selected.addAll(Values.rules(selector)));
      ignore.stream()
          .map(String::strip)
          .filter(now)
          .forEach(selector -> Values.rules(selector).forEach(selected::remove));
    }
  }

  public List<Rule> rules() {
    return Rules.ALL.stream().filter(selected::contains).toList();
  }

  public Target target() {
    return new Target(gpu, compiler, assumed, managedMemory);
  }

  public FileOptions optionsFor(Path file) {
    return CompileFlags.merge(compiler, List.of(compile));
  }

  public boolean isSource(Path file) {
    String name = String.valueOf(file.getFileName());
    // `._name` files are macOS metadata.
    return name.indexOf('.') >= 0
        && extensions.contains(Text.lower(name.substring(name.lastIndexOf('.') + 1)))
        && !name.startsWith("._");
  }
}
