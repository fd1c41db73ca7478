package dev.acclint.analyzer.model;

import dev.acclint.analyzer.source.Statement;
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
  boolean implicitNone;
  boolean privateByDefault;
  boolean savesAll;

  /** The index of the first executable statement. */
  int executableStart;

  static String typeKey(String name) {
    return "type " + name;
  }

  boolean exports(String name) {
    return access.getOrDefault(name, !privateByDefault);
  }
}
