package dev.acclint.analyzer.loops;

import dev.acclint.analyzer.ir.Use;
import dev.acclint.analyzer.memory.AliasPairs;
import dev.acclint.analyzer.memory.Storage;
import dev.acclint.analyzer.model.HostAssociation;
import dev.acclint.analyzer.model.Variable;
import dev.acclint.analyzer.symbolic.Access;
import dev.acclint.analyzer.symbolic.Accumulation;
import dev.acclint.analyzer.symbolic.Frame;
import dev.acclint.analyzer.symbolic.Trace;
import dev.acclint.analyzer.syntax.Attribute;
import dev.acclint.analyzer.types.Ranks;
import dev.acclint.analyzer.types.Type;
import dev.acclint.analyzer.types.Types;
import dev.acclint.analyzer.values.Formula;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Proves that a loop's iterations are independent. Each variable that it sets must be touched in
 * other elements by each iteration, be a reduction, or be scratch.
 */
public final class Independence {
  private static final int MAX_PAIRS = 200_000;
  private static final int MAX_SEARCHES = 8;

  private record Pair(Access write, Access other) {}

  private final Trace trace;
  private final Frame loop;
  private final List<Access> all;
  private final List<String> privates = new ArrayList<>();
  private final List<LoopVerdict.Reduction> reductions = new ArrayList<>();

  private Independence(Frame loop) {
    this.trace = loop.trace();
    this.loop = loop;
    this.all = trace.in(loop).stream().filter(access -> access.mode() != Use.Mode.INQUIRE).toList();
  }

  /** For a loop of {@link Trace#forPlan}. */
  public static LoopVerdict of(Frame loop) {
    Frame.Hindrance hindrance = loop.hindrance().orElse(null);
    if (hindrance != null) {
      return unknown("it " + hindrance.what());
    }
    return loop.isLeftEarly()
        ? LoopVerdict.of(LoopVerdict.Kind.SEQUENTIAL, "a jump can end it before its last iteration")
        : new Independence(loop).judge();
  }

  private LoopVerdict judge() {
    Map<Storage, List<Access>> byRoot = new LinkedHashMap<>();
    for (Access access : all) {
      if (access.mode() == Use.Mode.UNKNOWN
          || (!access.origin().place().complete() && mayChange(access))) {
        return unknown("what becomes of `" + access.text() + "` is not seen");
      }
      byRoot.computeIfAbsent(access.storage().root(), root -> new ArrayList<>()).add(access);
    }
    LoopVerdict doubt = null;
    for (Map.Entry<Storage, List<Access>> variable : byRoot.entrySet()) {
      LoopVerdict against = against(variable.getKey(), variable.getValue(), byRoot.values());
      if (against != null && against.kind() == LoopVerdict.Kind.SEQUENTIAL) {
        return against;
      }
      doubt = doubt != null ? doubt : against;
    }
    return doubt != null
        ? doubt
        : new LoopVerdict(LoopVerdict.Kind.PARALLEL, "", privates, reductions);
  }

  /** A component of a type that is not seen may be a pointer. */
  private boolean mayChange(Access unseen) {
    return all.stream()
        .anyMatch(
            one ->
                one.mayWrite()
                    && (one.storage().root() == unseen.storage().root()
                        || isAliasable(one.storage())));
  }

  /** Null if the variable is no obstacle, perhaps with a clause. */
  private @Nullable LoopVerdict against(
      Storage root, List<Access> accesses, Collection<List<Access>> variables) {
    List<Access> shared =
        accesses.stream().filter(access -> !access.sharing().isSeparateIn(loop)).toList();
    if (accesses.stream().noneMatch(Access::mayWrite)) {
      return null;
    }
    if (accesses.stream().anyMatch(access -> access.mode() == Use.Mode.COUNT)
        && accesses.stream().anyMatch(access -> isNamedByCallee(access, root.variable()))) {
      return unknown("a routine that it calls shares the index `" + root.name() + "`");
    }
    if (accesses.stream()
        .anyMatch(access -> access.mode() == Use.Mode.COUNT && !access.isInCallee())) {
      return asIndex(root, accesses, shared);
    }
    if (shared.stream().noneMatch(Access::mayWrite)) {
      return null;
    }
    Optional<String> alias = aliasOf(shared, variables);
    if (alias.isPresent()) {
      return unknown(alias.get());
    }
    List<Pair> open = openPairs(shared);
    if (open.isEmpty()) {
      return null;
    }
    // A clause does not reach a callee that knows the variable by name.
    boolean listable =
        root.variable().scope() == loop.procedure()
            ? !HostAssociation.isShared(loop.procedure(), root.variable())
            : shared.stream().noneMatch(Access::isInCallee);
    String operator = listable && root.isScalar() ? operatorOf(root, shared) : "";
    if (!operator.isEmpty()) {
      reductions.add(new LoopVerdict.Reduction(operator, nameOf(root, shared)));
      return null;
    }
    boolean scratch =
        shared.stream().allMatch(access -> !access.mayRead() || Kills.cover(shared, access, loop));
    if (scratch && listable && isPlain(root) && !Afterlife.mayBeUsed(loop, root)) {
      privates.add(nameOf(root, shared));
      return null;
    }
    if (scratch) {
      return unknown(doubtAbout(open.get(0), true));
    }
    if (shared.stream()
        .allMatch(access -> !access.mayRead() || Kills.coverIfLoopsRun(shared, access, loop))) {
      return unknown("the inner loop that sets `" + root.name() + "` must have an iteration");
    }
    return dependence(open).orElseGet(() -> unknown(doubtAbout(open.get(0), false)));
  }

  /** Such a callee gets the one variable of its host or module, and no thread's copy. */
  private boolean isNamedByCallee(Access access, Variable variable) {
    return access.isInCallee()
        && access.origin().place().root().isSameAs(variable)
        && (variable.isStatic() || loop.procedure().isIn(variable.scope()));
  }

  /** A compiler makes an index private. */
  private @Nullable LoopVerdict asIndex(Storage index, List<Access> accesses, List<Access> shared) {
    for (Access read : shared) {
      if (read.mayRead()
          && !Kills.cover(shared, read, loop)
          && accesses.stream()
              .noneMatch(
                  count ->
                      count.mode() == Use.Mode.COUNT
                          && count.order() < read.order()
                          && read.guard()
                              .conditions()
                              .containsAll(count.frame().guard().conditions()))) {
        return unknown("`" + index.name() + "` may be read before an iteration sets it");
      }
    }
    if (Afterlife.isReadHere(loop, index)) {
      return unknown("the last value of `" + index.name() + "` may be used after it");
    }
    if (!shared.isEmpty()) {
      privates.add(nameOf(index, accesses));
    }
    return null;
  }

  private List<Pair> openPairs(List<Access> shared) {
    Map<List<Object>, Access> distinct = new LinkedHashMap<>();
    shared.forEach(
        one ->
            distinct.putIfAbsent(
                List.of(
                    one.mode(),
                    one.storage(),
                    one.subscripts(),
                    one.guard(),
                    one.origin().place().half()),
                one));
    List<Pair> open = new ArrayList<>();
    int tested = 0;
    for (Access write : distinct.values().stream().filter(Access::mayWrite).toList()) {
      for (Access other : distinct.values()) {
        if (write.storage().overlaps(other.storage())
            && (++tested > MAX_PAIRS || !Dependence.isIndependent(loop, write, other))) {
          open.add(new Pair(write, other));
          if (open.size() > 2 * MAX_SEARCHES) {
            return open;
          }
        }
      }
    }
    return open;
  }

  /**
   * Empty unless each read of the scalar serves one update, and nothing else sees its running
   * value.
   */
  private String operatorOf(Storage scalar, List<Access> accesses) {
    List<Access> writes = accesses.stream().filter(Access::writes).toList();
    if (writes.size() == accesses.size()
        && Types.of(scalar.variable()).is(Type.Family.LOGICAL)
        && writes.stream()
            .allMatch(
                write -> write.value().isNumber() && write.value().equals(writes.get(0).value()))) {
      return writes.get(0).value().isTrue() ? ".or." : ".and.";
    }
    String operator = writes.get(0).operator();
    Predicate<Formula> running =
        value ->
            value.carried().stream()
                .anyMatch(one -> one.storage() == scalar && loop.holds(Frame.of(one)));
    boolean seen =
        all.stream()
            .anyMatch(
                access ->
                    access.subscripts().stream().anyMatch(running)
                        || (access.storage() != scalar
                            && access.mayWrite()
                            && (running.test(access.value())
                                || access.guard().conditions().stream().anyMatch(running))));
    boolean guarded =
        !Accumulation.isIdempotent(operator)
            && writes.stream()
                .anyMatch(write -> write.guard().conditions().stream().anyMatch(running));
    return !seen
            && !guarded
            && accesses.size() == 2 * writes.size()
            && writes.stream()
                .allMatch(write -> write.operator().equals(operator) && !write.value().is("int"))
        ? operator
        : "";
  }

  /** Dummies without `pointer` or `target` may not overlap if one of them is set. */
  private Optional<String> aliasOf(List<Access> accesses, Collection<List<Access>> variables) {
    for (Access write :
        accesses.stream().filter(one -> one.mayWrite() && isAliasable(one.storage())).toList()) {
      Storage written = write.storage();
      if (written.root().variable().has(Attribute.ALIASED)) {
        return Optional.of("`" + written.name() + "` shares memory through `equivalence`");
      }
      int own = Ranks.of(written.variable());
      if (written.parent() != null
          && written.isBehindPointer()
          && write.subscripts().stream()
              .limit(Math.max(0, write.subscripts().size() - own))
              .anyMatch(subscript -> subscript.mayDifferIn(loop.bitsInward()))) {
        return Optional.of(
            "the pointers on the way to `" + written.name() + "` may have one target");
      }
      Optional<Storage> other =
          variables.stream()
              .flatMap(List::stream)
              .map(Access::storage)
              .distinct()
              .filter(one -> mayAlias(written, one))
              .filter(
                  one ->
                      !AliasPairs.of(loop.procedure()).areApart(written, one, loop.site().node()))
              .findFirst();
      if (other.isPresent()) {
        return Optional.of(
            "`" + written.name() + "` and `" + other.get().name() + "` may be the same memory");
      }
    }
    return Optional.empty();
  }

  private static boolean mayAlias(Storage one, Storage other) {
    return !one.overlaps(other)
        && isAliasable(other)
        && (one.isBehindPointer()
            || other.isBehindPointer()
            || one.root().variable().isDummy()
            || other.root().variable().isDummy())
        && (one.root() != other.root() || one.isDynamic() || other.isDynamic())
        && Types.of(one.variable()).family() == Types.of(other.variable()).family();
  }

  private static boolean isAliasable(Storage storage) {
    Variable root = storage.root().variable();
    return storage.isBehindPointer() || root.has(Attribute.TARGET) || root.has(Attribute.ALIASED);
  }

  /** Whether a copy for each thread has all that the variable has. */
  private static boolean isPlain(Storage root) {
    return !root.isBehindPointer() && root.components().stream().noneMatch(Storage::isDynamic);
  }

  private Optional<LoopVerdict> dependence(List<Pair> open) {
    for (Pair pair :
        open.stream()
            .filter(one -> one.other().reads() && one.write().storage() == one.other().storage())
            .limit(MAX_SEARCHES)
            .toList()) {
      boolean scalar = pair.write().storage().isScalar();
      Optional<Witness> witness =
          scalar && pair.other().value().kind() != Formula.Kind.CARRIED
              ? Optional.empty()
              : Dependence.proof(loop, pair.write(), pair.other());
      if (witness.isPresent()) {
        return Optional.of(
            LoopVerdict.of(
                LoopVerdict.Kind.SEQUENTIAL,
                witness.get().text(loop)
                    + " touch the same "
                    + (scalar ? "variable" : "element")
                    + ": one writes `"
                    + pair.write().text()
                    + "`, and the other reads `"
                    + pair.other().text()
                    + "`"));
      }
    }
    return Optional.empty();
  }

  private String doubtAbout(Pair pair, boolean scratch) {
    String written = "`" + pair.write().text() + "`";
    if (pair.write().isFixedIn(loop)) {
      return scratch
          ? "the last value of " + written + " may be used after it"
          : written + " may be read before an iteration sets it";
    }
    return pair.write().subscripts().equals(pair.other().subscripts())
        ? written + " must be another element in each iteration"
        : written + " and `" + pair.other().text() + "` must not meet in two iterations";
  }

  /** As the loop's procedure knows it, where `use` may have renamed it. */
  private static String nameOf(Storage root, List<Access> accesses) {
    return accesses.stream()
        .filter(
            one ->
                one.origin().named()
                    && one.origin().site().start() >= 0
                    && !one.origin().place().associated())
        .map(one -> one.origin().site().rootName())
        .findFirst()
        .orElse(root.name());
  }

  private static LoopVerdict unknown(String reason) {
    return LoopVerdict.of(LoopVerdict.Kind.UNKNOWN, reason);
  }
}
