package dev.acclint.analyzer.model;

import dev.acclint.analyzer.source.Statement;
import dev.acclint.analyzer.syntax.Exec;
import dev.acclint.analyzer.syntax.Spec;
import dev.acclint.analyzer.syntax.TypeSpec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What one scope declares. It is built from that scope's text alone. */
final class SymbolTable {
  final Map<String, Symbol> symbols = new LinkedHashMap<>();
  final Map<String, List<Symbol.Specific>> generics = new HashMap<>();
  final List<Spec.Use> uses = new ArrayList<>();
  final Map<Character, TypeSpec> implicitRules = new HashMap<>();
  final Map<String, Boolean> access = new HashMap<>();
  final List<Statement> unreadable = new ArrayList<>();
  final List<Variable> variables = new ArrayList<>();
  final List<DerivedType> types = new ArrayList<>(0);
  final Map<String, Exec.Assignment> statementFunctions = new HashMap<>(0);

  /** For each name in a `use` statement, the statements that may import it, in order. */
  private final Map<String, List<Spec.Use>> usesByName = new HashMap<>();

  private List<Spec.Use> usesWithoutOnly = new ArrayList<>();
  boolean implicitNone;
  boolean privateByDefault;
  boolean savesAll;

  /** The index of the first executable statement. */
  int executableStart;

  static String typeKey(String name) {
    return "type " + name;
  }

  void add(Spec.Use use) {
    uses.add(use);
    List<Spec.Use> alone = with(List.of(), use);
    for (Spec.Rename rename : use.renames()) {
      List<Spec.Use> earlier = usesThatMayImport(rename.local());
      usesByName.put(
          rename.local(), !use.only() ? earlier : earlier.isEmpty() ? alone : with(earlier, use));
    }
    if (!use.only()) {
      usesWithoutOnly = with(usesWithoutOnly, use);
      usesByName.replaceAll((name, naming) -> with(naming, use));
    }
  }

  private static List<Spec.Use> with(List<Spec.Use> earlier, Spec.Use use) {
    List<Spec.Use> all = new ArrayList<>(earlier);
    all.add(use);
    return all;
  }

  boolean importsByName(String name) {
    return usesByName.containsKey(name);
  }

  List<Spec.Use> usesThatMayImport(String name) {
    return usesByName.getOrDefault(name, usesWithoutOnly);
  }

  boolean exports(String name) {
    return access.getOrDefault(name, !privateByDefault);
  }
}
