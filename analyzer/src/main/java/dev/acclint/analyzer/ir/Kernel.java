package dev.acclint.analyzer.ir;

import dev.acclint.analyzer.source.Location;
import java.util.List;

/**
 * A compute construct. Its data clauses are operations before and after it.
 *
 * @param copiesScalars whether scalars are shared by default, as in `kernels`
 * @param assumesPresent whether `default(present)` holds
 * @param privates those of `private` and `firstprivate` on the construct itself
 * @param reductions those that reach the end of the construct
 * @param mapped what its own data clauses and those of the `data` regions around it name
 */
public record Kernel(
    boolean copiesScalars,
    boolean assumesPresent,
    List<Place> privates,
    List<Place> reductions,
    List<Place> mapped,
    Issuing issuing,
    Site site,
    Site end) {
  /** From its directive to its last statement. */
  public Location extent() {
    Location first = site.location();
    Location last = end.location();
    return new Location(
        first.file(), first.line(), first.column(), last.endLine(), last.endColumn());
  }
}
