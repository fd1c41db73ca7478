package dev.acclint.analyzer.types;

import dev.acclint.analyzer.syntax.Expr;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** Whether a section's elements lie side by side in memory. */
public final class Contiguity {
  private Contiguity() {}

  /**
   * True only if they certainly do not. An extent that only the run knows is taken to be more than
   * one.
   */
  public static boolean hasGaps(Reference reference) {
    Folder folder = Folder.constants();
    for (Reference.Part part : reference.parts()) {
      if (part.rank(reference.scope()) > 0) {
        return reference.complete()
            && (!part.equals(reference.last()) || hasGaps(part, reference, folder));
      }
    }
    return false;
  }

  private static boolean hasGaps(Reference.Part part, Reference reference, Folder folder) {
    List<Reference.Part> unsubscripted = new ArrayList<>(reference.parts());
    unsubscripted.set(unsubscripted.size() - 1, new Reference.Part(part.variable(), List.of()));
    List<Value> whole =
        folder.extents(new Reference(reference.syntax(), reference.scope(), unsubscripted, true));
    Iterator<Value> taken = folder.extents(reference).iterator();
    boolean partial = false;
    for (int d = 0; d < Math.min(part.subscripts().size(), whole.size()); d++) {
      if (part.subscripts().get(d) instanceof Expr.Range range && taken.hasNext()) {
        Value extent = taken.next();
        boolean single =
            extent.asLong().orElse(2) <= 1
                || (range.low() != null
                    && range.high() != null
                    && range.low().text().equals(range.high().text()));
        boolean strided =
            range.step() != null && Folder.integer(range.step(), reference.scope()).orElse(1) != 1;
        if (!single && (partial || strided)) {
          return true;
        }
        partial |=
            extent instanceof Value.Int some
                && whole.get(d) instanceof Value.Int all
                && some.value() < all.value();
      } else if (Ranks.of(part.subscripts().get(d), reference.scope()) > 0) {
        return true;
      } else {
        partial |= whole.get(d) == Value.Open.RUN_TIME || whole.get(d).asLong().orElse(1) > 1;
      }
    }
    return false;
  }
}
