package dev.acclint.analyzer.effects;

import dev.acclint.analyzer.ir.Callee;
import dev.acclint.analyzer.ir.Site;
import dev.acclint.analyzer.memory.Storage;
import dev.acclint.analyzer.values.Arguments;
import dev.acclint.analyzer.values.Formula;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A call on the host of procedures whose bodies are known. */
public final class Call implements Step {
  /** Storage that a call hands to a dummy. */
  public record Actual(int position, Storage storage, boolean indexed) {}

  public final List<Actual> actuals;
  public final Arguments arguments;
  final Callee callee;
  private final Position position;
  private final Site site;
  private final Map<Formula, Formula> translated = new HashMap<>(0);
  List<Flow> targets;

  Call(
      Callee callee,
      List<Flow> targets,
      List<Actual> actuals,
      Arguments arguments,
      Position position,
      Site site) {
    this.callee = callee;
    this.targets = targets;
    this.actuals = actuals;
    this.arguments = arguments;
    this.position = position;
    this.site = site;
  }

  @Override
  public Position position() {
    return position;
  }

  @Override
  public Site site() {
    return site;
  }

  /** Whether it goes through a procedure dummy or pointer. */
  public boolean isIndirect() {
    return callee instanceof Callee.Indirect;
  }

  /** Every procedure that it can reach. */
  public List<Flow> targets() {
    return targets;
  }

  /** A formula of one of its targets, in the caller's terms. */
  public Formula translate(Formula formula, Flow target) {
    return translated.computeIfAbsent(formula, key -> arguments.translate(key, target.dummies()));
  }
}
