package dev.acclint.analyzer.parse;

import static dev.acclint.analyzer.parse.Expressions.map;
import static dev.acclint.analyzer.parse.Expressions.name;
import static dev.acclint.analyzer.parse.Expressions.optionalName;
import static dev.acclint.analyzer.parse.Expressions.word;
import static dev.acclint.analyzer.parse.Expressions.words;

import dev.acclint.analyzer.syntax.Attribute;
import dev.acclint.analyzer.syntax.Header;
import dev.acclint.analyzer.syntax.TypeSpec;
import dev.acclint.grammar.FortranParser.ContainsHeaderContext;
import dev.acclint.grammar.FortranParser.DummiesContext;
import dev.acclint.grammar.FortranParser.DummyContext;
import dev.acclint.grammar.FortranParser.EntryHeaderContext;
import dev.acclint.grammar.FortranParser.InterfaceHeaderContext;
import dev.acclint.grammar.FortranParser.ModuleHeaderContext;
import dev.acclint.grammar.FortranParser.ModuleProcedureContext;
import dev.acclint.grammar.FortranParser.PrefixContext;
import dev.acclint.grammar.FortranParser.ProcedureHeaderContext;
import dev.acclint.grammar.FortranParser.ProgramHeaderContext;
import dev.acclint.grammar.FortranParser.SubmoduleHeaderContext;
import dev.acclint.grammar.FortranParser.SuffixContext;
import dev.acclint.grammar.FortranParser.UnitHeaderContext;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Lowers the statements that begin program units. */
final class UnitHeaders {
  private UnitHeaders() {}

  static Header lower(UnitHeaderContext tree) {
    if (tree instanceof ProcedureHeaderContext s) {
      return procedure(s);
    }
    if (tree instanceof ProgramHeaderContext s) {
      return new Header.Program(word(s.name()));
    }
    if (tree instanceof ModuleHeaderContext s) {
      return new Header.Module(word(s.name()));
    }
    if (tree instanceof ModuleProcedureContext s) {
      return new Header.ModuleProcedure(words(s.names()));
    }
    if (tree instanceof SubmoduleHeaderContext s) {
      return new Header.Submodule(word(s.ancestor), optionalName(s.host), word(s.own));
    }
    if (tree instanceof EntryHeaderContext s) {
      return new Header.Entry(word(s.name()), dummies(s.dummies()));
    }
    if (tree instanceof InterfaceHeaderContext s) {
      return new Header.Interface(s.genericSpec() == null ? null : s.genericSpec().getText());
    }
    return tree instanceof ContainsHeaderContext ? new Header.Contains() : new Header.BlockData();
  }

  private static Header procedure(ProcedureHeaderContext tree) {
    Set<Attribute> prefixes = EnumSet.noneOf(Attribute.class);
    TypeSpec type = null;
    for (PrefixContext prefix : tree.prefix()) {
      if (prefix.typeSpec() != null) {
        type = TypeSpecs.type(prefix.typeSpec());
      } else if (prefix.macroType() != null) {
        type = type == null ? TypeSpecs.macro(prefix.macroType()) : type;
        prefixes.add(Attribute.UNKNOWN);
      } else {
        (prefix.names() != null ? words(prefix.names()) : List.of(prefix.keyword.getText()))
            .forEach(word -> Attribute.of(word).ifPresent(prefixes::add));
      }
    }
    String result = word(tree.name());
    for (SuffixContext suffix : tree.suffix()) {
      if (suffix.name() != null) {
        result = word(suffix.name());
      } else {
        prefixes.add(Attribute.BIND);
      }
    }
    return new Header.Procedure(
        tree.kind.getText().equals("function"),
        name(tree.name()),
        dummies(tree.dummies()),
        prefixes,
        type,
        result);
  }

  private static List<String> dummies(@Nullable DummiesContext tree) {
    return tree == null ? List.of() : map(tree.dummy(), DummyContext::getText);
  }
}
