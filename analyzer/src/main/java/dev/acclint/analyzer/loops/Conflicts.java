package dev.acclint.analyzer.loops;

import dev.acclint.analyzer.acc.Liveness;
import dev.acclint.analyzer.acc.Schedule;
import dev.acclint.analyzer.acc.Sharing;
import dev.acclint.analyzer.flow.Access;
import dev.acclint.analyzer.flow.Accesses;
import dev.acclint.analyzer.flow.Datum;
import dev.acclint.analyzer.flow.Guards;
import dev.acclint.analyzer.model.Loop;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.PerScope;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.syntax.Attribute;
import dev.acclint.analyzer.syntax.Exec;
import dev.acclint.analyzer.syntax.Expr;
import dev.acclint.analyzer.syntax.LoopControl;
import dev.acclint.analyzer.types.Folder;
import dev.acclint.analyzer.types.Intrinsics;
import dev.acclint.analyzer.types.Reference;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the conflicts in the parallel loops of a procedure. */
public final class Conflicts {
  private static final int MAX_PAIRS = 2000;
  private static final Set<String> MANY_TO_ONE =
      Set.of("min", "max", "mod", "modulo", "int", "nint", "floor", "ceiling");

  private static final PerScope<Procedure, List<Conflict>> KNOWN =
      new PerScope<>(Conflicts::search);

  private final ParallelLoop loop;

  private final List<Access> all;
  private final List<Access> writes;

  private Conflicts(ParallelLoop loop, List<Access> accesses) {
    this.loop = loop;

    this.all = accesses;
    this.writes = accesses.stream().filter(Access::writes).toList();
  }

  public static <T extends Conflict> List<T> in(Procedure procedure, Class<T> kind) {
    return KNOWN.of(procedure).stream().filter(kind::isInstance).map(kind::cast).toList();
  }

  private static List<Conflict> search(Procedure procedure) {
    List<Conflict> found = new ArrayList<>();
    for (ParallelLoop loop : ParallelLoop.in(procedure)) {
      for (List<Access> accesses : loop.written()) {
        Datum datum = accesses.get(0).datum();
        if (!loop.keepsApart(accesses)
            && found.stream()
                .noneMatch(
                    earlier ->
                        (earlier instanceof Conflict.Scratch
                                    ? earlier.write().datum().root()
                                    : earlier.write().datum())
                                .overlaps(datum)
                            && earlier.loop().loop().contains(loop.loop()))) {
          new Conflicts(loop, accesses).first().ifPresent(found::add);
        }
      }
    }
    return List.copyOf(found);
  }

  private Optional<Conflict> first() {
    Access first = writes.get(0);
    if (first.root().has(Attribute.ALIASED)
        || first.node() instanceof Loop
        || all.stream().anyMatch(access -> !access.reference().complete())) {
      return Optional.empty();
    }
    if (ParallelLoop.isScalar(first)) {

      return accumulated()
          .or(this::flag)
          .or(
              () ->
                  Sharing.of(first).kind() == Sharing.Kind.SHARED
                          && Sharing.of(first).named().isPresent()
                      ? scratch()
                      : Optional.empty());
    }
    if (writes.stream().allMatch(loop::hasOwnCopy)) {
      return Optional.empty();
    }
    return accumulated().or(this::scratch).or(this::scattered).or(this::carried);
  }

  private boolean isExposed(Access access) {
    return !access.isAtomic()
        && access.certain()
        && !loop.hasOwnCopy(access)
        && Sharing.of(access).kind() != Sharing.Kind.REDUCTION
        && !loop.isForOneIteration(access.node());
  }

  private Optional<Conflict> accumulated() {
    if (writes.stream().noneMatch(write -> Accumulation.at(write.innermost().node()).isPresent())) {
      return Optional.empty();
    }
    List<Access> same = writes.stream().filter(loop.variation()::sameElements).toList();
    boolean scalar = ParallelLoop.isScalar(writes.get(0));
    if (same.isEmpty()
        || all.stream().anyMatch(access -> access.mode() == Access.Mode.UNKNOWN)
        || !same.stream()
            .allMatch(
                write ->
                    (write.isDirect() || write.inner().isPresent())
                        && Accumulation.at(write.innermost().node()).isPresent())) {
      return Optional.empty();
    }
    return same.stream()
        .filter(
            write ->
                scalar
                    ? !write.isAtomic()
                        && write.certain()
                        && !isReduced(write)
                        && !loop.isForOneIteration(write.node())
                    : isExposed(write))
        .findFirst()
        .flatMap(
            write ->
                Accumulation.at(write.innermost().node())
                    .filter(sum -> !sum.isIdempotent() || loop.variation().storesVarying(write))
                    .map(sum -> new Conflict.Accumulated(loop, write, sum.operator())));
  }

  /**
   * By a clause on this loop, or by one further out that nothing in between undoes; compilers carry
   * that inwards.
   */
  private boolean isReduced(Access write) {
    Sharing sharing = Sharing.of(write.datum(), write.root(), loop.schedule().governor());
    Node owner = sharing.owner().orElse(loop.loop());
    return sharing.isSeparateIn(loop.schedule().governor())
        || (Sharing.of(write).kind() == Sharing.Kind.PRIVATE
            && Sharing.of(write).isSeparateIn(loop.loop()))
        || (sharing.kind() == Sharing.Kind.REDUCTION
            && owner.subtree(Loop.class).stream()
                .filter(outer -> outer.contains(loop.loop()) && Schedule.of(outer).isParallel())
                .flatMap(outer -> Accesses.within(outer).stream())
                .noneMatch(
                    other ->
                        other.writes()
                            && other.datum().equals(write.datum())
                            && Accumulation.at(other.node()).isEmpty()));
  }

  /** `if (bad) failed = .true.`, on a copy that the host never sees. */
  private Optional<Conflict> flag() {
    Access write = writes.get(0);
    boolean onlySet =
        writes.size() == all.size()
            && all.stream()
                .allMatch(
                    access ->
                        access.node().syntax() instanceof Exec.Assignment set
                            && set.value() instanceof Expr.Literal
                            && loop.variation().isConditional(access.node()));
    if (!onlySet) {
      return Optional.empty();
    }
    Sharing sharing = Sharing.of(write);
    return sharing.kind() == Sharing.Kind.FIRSTPRIVATE
            && sharing.named().isEmpty()
            && write
                .node()
                .computeRegion()
                .filter(
                    region ->
                        Liveness.after(loop.loop(), write)
                            .read()
                            .map(read -> !region.contains(read.node()))
                            .orElseGet(() -> Liveness.after(region, write).isResult()))
                .isPresent()
        ? Optional.of(new Conflict.Accumulated(loop, write, ""))
        : Optional.empty();
  }

  private Optional<Conflict> scratch() {
    List<Access> same =
        writes.stream()
            .filter(write -> isExposed(write) && loop.variation().sameElements(write))
            .toList();
    if (same.isEmpty()
        || same.stream()
            .noneMatch(
                write ->
                    loop.variation().storesVarying(write)
                        || isRefilled(write)
                        || (loop.variation().isConditional(write.node()) && same.size() > 1))) {
      return Optional.empty();
    }
    Access write = same.get(0);
    // A store that only some iterations make, and that others read too, picks a winner; it is no
    // scratch space.
    Optional<Node.Branch> guard =
        write.node().branches().stream()
            .findFirst()
            .filter(
                branch ->
                    loop.loop().contains(branch)
                        && loop.variation().isConditional(write.node())
                        && branch.condition().map(loop.variation()::varies).orElse(true)
                        && !((Node.Choice) branch.parent().orElseThrow()).isExhaustive());
    return all.stream()
        .filter(read -> guard.map(branch -> branch.contains(read.node())).orElse(true))
        .filter(
            read ->
                read.mayRead()
                    && read.node().index() > write.node().index()
                    && !loop.hasOwnCopy(read))
        .filter(
            read ->
                same.size() == writes.size()
                    || !read.isDirect()
                    || loop.variation().sameElements(read))
        .findFirst()
        .map(read -> new Conflict.Scratch(loop, write, read));
  }

  /** Each pass of an inner loop stores another value, and iterations are at different passes. */
  private boolean isRefilled(Access write) {
    return write.isDirect()
        && write.node().syntax() instanceof Exec.Assignment assignment
        && write.node().loops().stream()
            .filter(inner -> inner != loop.loop() && loop.loop().contains(inner))
            .flatMap(inner -> inner.indexNames().stream())
            .anyMatch(
                index ->
                    assignment.value().mentions(index) && !assignment.target().mentions(index));
  }

  private Optional<Conflict> scattered() {
    for (Access write : writes) {
      List<Expr> moving =
          write.isDirect()
              ? write.subscripts().stream()
                  .filter(loop.variation()::varies)
                  .map(subscript -> loop.resolved(subscript, write.node()))
                  .toList()
              : List.of();
      if (!moving.isEmpty()
          && isExposed(write)
          && Accumulation.at(write.node()).isPresent()
          && moving.stream()
              .allMatch(
                  subscript ->
                      isLookedUp(subscript, write.node())
                          || isManyToOne(subscript, write.node()))) {
        return Optional.of(
            new Conflict.Scattered(
                loop,
                write,
                moving.size() == 1 ? whyItRepeats(moving.get(0), write.node()) : Optional.empty()));
      }
    }
    return Optional.empty();
  }

  private boolean isLookedUp(Expr subscript, Node at) {
    return subscript instanceof Expr.Apply && Reference.of(subscript, at.scope()).isPresent();
  }

  private boolean isManyToOne(Expr subscript, Node at) {
    if (subscript instanceof Expr.Binary binary) {
      List<Expr> moving =
          Stream.of(binary.left(), binary.right()).filter(loop.variation()::varies).toList();
      return moving.size() == 1
          && (mergesNeighbours(binary, at) || isManyToOne(loop.resolved(moving.get(0), at), at));
    }
    return Intrinsics.calledBy(subscript, at.scope()).filter(MANY_TO_ONE::contains).isPresent();
  }

  /** Halving a product, as for the index into a triangle, or an even multiple loses nothing. */
  private boolean mergesNeighbours(Expr.Binary quotient, Node at) {
    if (!quotient.operator().equals("/")) {
      return false;
    }
    long divisor = Math.abs(Folder.integer(quotient.right(), at.scope()).orElse(Long.MAX_VALUE));
    return loop.affine(quotient.left(), at)
        .map(sum -> Math.abs(sum.factor(loop.index())) < divisor)
        .orElseGet(
            () ->
                !quotient
                    .left()
                    .anyMatch(
                        part ->
                            part instanceof Expr.Binary product
                                && product.operator().equals("*")
                                && loop.variation().varies(product)));
  }

  private Optional<String> whyItRepeats(Expr subscript, Node at) {
    LoopControl control = loop.loop().control().orElse(null);
    if (isLookedUp(subscript, at)) {
      // Adding a constant counts hits, which in a single pass has a point only if there can be
      // several.
      boolean counts =
          ((Exec.Assignment) at.syntax()).value() instanceof Expr.Binary sum
              && sum.operator().equals("+")
              && sum.right() instanceof Expr.Literal;
      return counts
              && loop.loop().loops().stream()
                  .allMatch(
                      outer -> outer.computeRegion().isEmpty() || Schedule.of(outer).isParallel())
          ? Optional.of("it counts hits per `" + subscript.text() + "`")
          : Optional.empty();
    }
    boolean mayBeOneToOne =
        control == null
            || control.step() != null
            || Guards.at(at).stream()
                .anyMatch(fact -> fact.condition().anyMatch(part -> part.isName("mod")))
            || subscript.anyMatch(
                part ->
                    part instanceof Expr.Apply call
                        && call.base().text().startsWith("mod")
                        && call.arguments().size() == 2
                        && call.arguments().get(1).text().equals(control.last().text()));
    return mayBeOneToOne
        ? Optional.empty()
        : Optional.of("`" + subscript.text() + "` gives one value for several iterations");
  }

  private Optional<Conflict> carried() {
    List<Access> certain =
        all.stream()
            .filter(
                access ->
                    access.isDirect()
                        && (access.reads() || access.writes())
                        && isExposed(access)
                        && !loop.variation().isConditional(access.node()))
            .toList();
    return certain.stream()
        .filter(Access::writes)
        .flatMap(write -> certain.stream().map(other -> List.of(write, other)))
        .limit(MAX_PAIRS)
        .filter(
            pair ->
                loop.variation().storesVarying(pair.get(0))
                    || (pair.get(1).reads() && !loop.variation().sameElements(pair.get(0))))
        .filter(pair -> Guards.areCompatible(pair.get(0).node(), pair.get(1).node()))
        .flatMap(
            pair ->
                loop.dependence(pair.get(0), pair.get(1)) instanceof Dependence.Dependent proven
                    ? Stream.<Conflict>of(
                        new Conflict.Carried(loop, pair.get(0), pair.get(1), proven.distance()))
                    : Stream.empty())
        .findFirst();
  }
}
