package dev.acclint.rules.port;

import dev.acclint.analyzer.lower.Lowered;
import dev.acclint.analyzer.lower.Lowering;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.model.Translation;
import dev.acclint.analyzer.model.Variable;
import dev.acclint.analyzer.preprocess.Branch;
import dev.acclint.analyzer.source.Statement;
import dev.acclint.analyzer.source.Text;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Code that other macros bring in, or that is not understood, may use whatever it names. */
final class UnreadCode {
  private final Facts facts;
  private final Map<String, Set<String>> reachedByName = new HashMap<>();

  UnreadCode(Facts facts) {
    this.facts = facts;
  }

  /** The global memory that whole files or procedures may use, which no call is seen to reach. */
  Set<String> usedByOtherUnits(List<Translation> files, List<String> unread) {
    Set<String> words = new HashSet<>();
    unread.forEach(text -> words.addAll(Text.words(text)));
    for (Translation file : files) {
      file.text().branches().stream()
          .filter(branch -> branch.skipped() != null && !branch.reach().macros().isEmpty())
          .map(branch -> Text.words(branch.text()))
          .filter(own -> own.contains("subroutine") || own.contains("function"))
          .forEach(words::addAll);
    }
    Set<String> keys = new HashSet<>();
    for (Variable variable : facts.origins.variables()) {
      if (variable.isGlobal() && words.contains(variable.name())) {
        keys.addAll(keysOf(variable));
      }
    }
    words.forEach(word -> keys.addAll(reachedBy(word)));
    return keys;
  }

  /** Pins what may have a device copy where such code stands in a procedure. */
  void pinInProcedures(HostUses uses) {
    for (Procedure procedure : facts.calls.procedures()) {
      List<Node> nodes = procedure.body().nodes();
      for (Statement statement :
          Lowering.of(procedure).sound() ? List.<Statement>of() : procedure.statements()) {
        pin(
            statement.text(),
            nodes.get(0),
            uses,
            "is named in a procedure whose blocks do not match");
      }
      for (Branch skipped :
          Slots.skippedIn(procedure, procedure.head().line(), procedure.lastLine())) {
        int below =
            (int)
                nodes.stream()
                    .takeWhile(node -> node.statement().line() < skipped.firstLine())
                    .count();
        for (Node near : nodes.subList(Math.max(0, below - 1), Math.min(below + 1, nodes.size()))) {
          pin(skipped.text(), near, uses, "is near code of other builds that may use it");
        }
      }
    }
  }

  private void pin(String text, Node near, HostUses uses, String what) {
    Set<String> keys = new HashSet<>();
    for (String word : new HashSet<>(Text.words(text))) {
      if (near.scope().lookup(word) instanceof Variable variable) {
        keys.addAll(keysOf(variable));
      }
      keys.addAll(reachedBy(word));
    }
    keys.forEach(key -> uses.pin(facts.origins.of(key), near, what));
  }

  private Set<String> keysOf(Variable variable) {
    Set<String> keys = new HashSet<>(facts.origins.of(variable.key()));
    Datum.blocksIn(variable).forEach(block -> keys.addAll(facts.origins.of(block.key())));
    return keys;
  }

  /** What the procedures of this name use beside their arguments and locals. */
  private Set<String> reachedBy(String name) {
    return reachedByName.computeIfAbsent(
        name,
        key -> {
          Set<String> keys = new HashSet<>();
          for (Node node : facts.calls.runBy(Facts.roots(facts.calls.named(key)))) {
            Lowered.usesAt(node).stream()
                .filter(use -> !node.procedure().owns(use.place().root()))
                .forEach(use -> keys.addAll(facts.origins.of(use.place())));
          }
          return keys;
        });
  }
}
