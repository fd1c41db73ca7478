package dev.acclint.analyzer.calls;

import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.model.Scope;
import dev.acclint.analyzer.model.Variable;
import dev.acclint.analyzer.source.Location;
import dev.acclint.analyzer.syntax.Exec;
import dev.acclint.analyzer.syntax.Expr;
import dev.acclint.analyzer.types.Folder;
import dev.acclint.analyzer.types.Inputs;
import dev.acclint.analyzer.types.Reference;
import dev.acclint.analyzer.types.Value;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A call statement or a function reference, to anything but an intrinsic or a statement function.
 *
 * @param callee the procedure as it is written
 * @param targets what it can reach: one procedure if that is certain, none if it is unknown
 */
public record CallSite(
    Node node, Expr.Designator callee, List<Expr> arguments, List<Target> targets) {
  /**
   * One procedure that the call can reach.
   *
   * @param face what the caller sees: the definition or an interface body
   * @param definitions the bodies behind that; several if the project has equally near namesakes
   * @param actuals the argument for each dummy, by the face's name for it
   */
  public record Target(Procedure face, List<Procedure> definitions, Map<String, Expr> actuals) {
    /** The argument for a dummy of the face or of a definition, which may name it differently. */
    public Optional<Expr> actualFor(Procedure procedure, Variable dummy) {
      if (procedure == face) {
        return Optional.ofNullable(actuals.get(dummy.name()));
      }
      int position = procedure.dummyNames().indexOf(dummy.name());
      return position < 0 || position >= face.dummyNames().size()
          ? Optional.empty()
          : Optional.ofNullable(actuals.get(face.dummyNames().get(position)));
    }
  }

  public String name() {
    return nameOf(callee);
  }

  static String nameOf(Expr.Designator callee) {
    return callee instanceof Expr.Component binding ? binding.name() : callee.root().name();
  }

  public Location location() {
    return node.locate(callee);
  }

  public Scope scope() {
    return node.scope();
  }

  public Procedure caller() {
    return node.procedure();
  }

  /** A CUDA kernel launch runs on the host, although its callee does not. */
  public boolean isLaunch() {
    return node.syntax() instanceof Exec.Call call && !call.launch().isEmpty();
  }

  public boolean staysInFile() {
    return definition()
        .filter(callee -> callee.translation().path().equals(caller().translation().path()))
        .isPresent();
  }

  public Optional<Target> target() {
    return targets.size() == 1 ? Optional.of(targets.get(0)) : Optional.empty();
  }

  /** The body that the call runs, if that is certain. */
  public Optional<Procedure> definition() {
    return target()
        .filter(target -> target.definitions().size() == 1)
        .map(target -> target.definitions().get(0));
  }

  /** The definition, or failing that the interface. */
  public Optional<Procedure> bestKnown() {
    return definition().or(() -> target().map(Target::face));
  }

  /** The argument for a dummy of the one target. */
  public Optional<Expr> actualFor(Procedure procedure, Variable dummy) {
    return target().flatMap(target -> target.actualFor(procedure, dummy));
  }

  /** What a chain of calls fixes in its last callee, with the user's assumptions for the rest. */
  public static Inputs inputsAlong(List<CallSite> chain, Inputs assumed) {
    Inputs inputs = assumed;
    for (CallSite site : chain) {
      inputs =
          site.bestKnown().isPresent()
              ? site.inputs(site.bestKnown().get(), inputs).orElse(assumed)
              : assumed;
    }
    return inputs;
  }

  /**
   * The callee's dummies and assumed shapes as this call fixes them, given what is known in the
   * caller.
   */
  public Inputs inputs(Procedure procedure, Inputs ofCaller) {
    return new Inputs() {
      @Override
      public Value valueOf(Reference reference) {
        return actual(reference)
            .filter(actual -> reference.isWholeVariable())
            .map(actual -> new Folder(ofCaller).fold(actual, scope()))
            .orElse(Value.Open.RUN_TIME);
      }

      @Override
      public Value extentOf(Reference array, int dimension) {
        return actual(array)
            .filter(actual -> array.parts().size() == 1)
            .flatMap(actual -> Reference.of(actual, scope()))
            .flatMap(
                actual -> new Folder(ofCaller).extents(actual).stream().skip(dimension).findFirst())
            .orElse(Value.Open.RUN_TIME);
      }

      private Optional<Expr> actual(Reference reference) {
        return reference.root().isDummy()
            ? actualFor(procedure, reference.root())
            : Optional.empty();
      }
    };
  }
}
