package dev.acclint.analyzer.symbolic;

import dev.acclint.analyzer.ir.Block;
import dev.acclint.analyzer.ir.Code;
import dev.acclint.analyzer.ir.DoLoop;
import dev.acclint.analyzer.ir.Exit;
import dev.acclint.analyzer.ir.Term;
import dev.acclint.analyzer.ir.Use;
import dev.acclint.analyzer.lower.Declarations;
import dev.acclint.analyzer.lower.Lowering;
import dev.acclint.analyzer.model.PerScope;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.model.Variable;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The variables that a procedure's contained procedures only use inside their own loops over them.
 * No value goes into a call through one.
 */
final class BorrowedIndices {
  private static final PerScope<Procedure, Set<Variable>> KNOWN =
      new PerScope<>(BorrowedIndices::search);

  private BorrowedIndices() {}

  static Set<Variable> of(Procedure host) {
    return KNOWN.of(host);
  }

  private static Set<Variable> search(Procedure host) {
    Set<Variable> indices = new HashSet<>();
    Set<Variable> others = new HashSet<>();
    for (Procedure inner : host.nested().stream().filter(one -> !one.isInterface()).toList()) {
      Code code = Lowering.of(inner);
      if (!code.sound()) {
        return Set.of();
      }
      for (Block block : code.blocks()) {
        for (Use use : Use.in(List.of(block))) {
          Variable root = use.place().root();
          (isIndexOf(block.loop(), root) || startsLoop(block, use) ? indices : others).add(root);
        }
      }
      for (Variable local : inner.variables()) {
        for (Term bound : Declarations.bounds(local, inner)) {
          Use.of(bound).forEach(use -> others.add(use.place().root()));
        }
      }
    }
    indices.removeAll(others);
    return indices;
  }

  private static boolean startsLoop(Block block, Use use) {
    return use.mode() == Use.Mode.COUNT
        && block.exit() instanceof Exit.Iterate iterate
        && iterate.loop().index().root() == use.place().root();
  }

  private static boolean isIndexOf(@Nullable DoLoop loop, Variable variable) {
    return loop != null && (loop.index().root() == variable || isIndexOf(loop.outer(), variable));
  }
}
