package dev.acclint.analyzer.effects;

import static java.util.Objects.requireNonNull;

import dev.acclint.analyzer.effects.Assignments.Assignment;
import dev.acclint.analyzer.effects.Assignments.Source;
import dev.acclint.analyzer.memory.Declaration;
import dev.acclint.analyzer.memory.Storage;
import dev.acclint.analyzer.platform.NamelistFile;
import dev.acclint.analyzer.platform.Runs;
import dev.acclint.analyzer.store.Hash;
import dev.acclint.analyzer.syntax.Attribute;
import dev.acclint.analyzer.values.Formula;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The variables that the user of a program sets, and their values in the runs that are known. It
 * answers once all flows are built.
 */
public final class Options {
  final Assignments assignments = new Assignments();

  /** Those that the user has described. A path that none of them takes is ruled out. */
  final List<RunValues> given = new ArrayList<>();

  private final Program program;

  /** With the defaults for all that the user has not described. */
  private final List<RunValues> known = new ArrayList<>();

  /** With the dummies through which an option passes. */
  private final Set<Storage> carriers = new HashSet<>();

  /** With any value for all that is read. */
  private final RunValues anyRun = new RunValues(this, null, Map.of(), false);

  Options(Program program, Runs runs) {
    this.program = program;
    known.add(new RunValues(this, null, Map.of(), true));
    for (NamelistFile input : runs.inputs()) {
      given.add(new RunValues(this, input, runs.assumed(), false));
      known.add(new RunValues(this, input, runs.assumed(), true));
    }
    if (given.isEmpty() && !runs.assumed().isEmpty()) {
      given.add(new RunValues(this, null, runs.assumed(), false));
      known.add(new RunValues(this, null, runs.assumed(), true));
    }
  }

  /** Whether a namelist, a `read` or the command line sets it, directly or by copies. */
  public boolean isOption(Storage variable) {
    return carriers.contains(variable) && (!variable.declared().isDummy() || isRead(variable));
  }

  /** Whether a condition tests an option, or another value that was just read. */
  public boolean isSetByInput(Formula condition) {
    return condition.has(
        leaf -> {
          Storage variable = RunValues.variableOf(leaf);
          return (leaf.version() != null && leaf.version().input())
              || (variable != null && isOption(variable));
        });
  }

  /** Whether a condition tests options alone, by their own names or as dummies that take them. */
  public boolean decide(Formula condition) {
    return !condition.isNumber()
        && !condition.has(
            leaf -> {
              Storage variable = RunValues.variableOf(leaf);
              return leaf.version() != null
                  ? !leaf.version().input() && !carries(variable)
                  : variable != null && !carries(variable);
            });
  }

  /** Whether a procedure copies one of its dummies into it, as one that sets a library up does. */
  boolean takesArgument(Storage variable) {
    return assignments.of(variable).stream()
        .flatMap(one -> sources(one).stream())
        .anyMatch(source -> source.declared().isDummy());
  }

  /** Of all that the following of data asks about a variable. */
  long digestOf(Storage variable) {
    long digest = isOption(variable) ? 1 : 0;
    for (RunValues run : given) {
      digest =
          Hash.mix(digest, run.ofLeaf(Formula.about(Formula.Kind.VARIABLE, variable)).hashCode());
    }
    return digest;
  }

  OptionalLong valueOf(Storage variable) {
    List<Set<Formula>> values =
        (given.isEmpty() ? List.of(anyRun) : given).stream().map(run -> run.of(variable)).toList();
    return values.stream().allMatch(own -> own.size() == 1 && !own.equals(RunValues.ANY))
        ? values.stream().flatMap(Set::stream).mapToLong(Formula::number).max()
        : OptionalLong.empty();
  }

  public boolean hasGivenRuns() {
    return !given.isEmpty();
  }

  boolean carries(@Nullable Storage variable) {
    return carriers.contains(variable);
  }

  /** Whether the defaults, or a run that the user has described, are known to make it hold. */
  public boolean holdsInKnownRun(Formula condition) {
    return known.stream().anyMatch(run -> !run.mayHold(condition.not()));
  }

  /** Whether the user has described runs, and a condition holds in none of them. */
  public boolean rulesOut(Formula condition) {
    for (RunValues run : given) {
      if (run.mayHold(condition)) {
        return false;
      }
    }
    return !given.isEmpty();
  }

  /** A condition less what the described runs agree on. */
  public Formula inGivenRuns(Formula condition) {
    if (given.isEmpty() || condition.isNumber()) {
      return condition;
    }
    Formula rest =
        condition.with(
            leaf -> {
              Set<Formula> values =
                  given.stream().map(run -> run.ofLeaf(leaf)).reduce(Set.of(), RunValues::union);
              return values.size() == 1 && !values.equals(RunValues.ANY)
                  ? values.iterator().next()
                  : leaf;
            });
    return !rest.isTest()
        ? rest
        : rulesOut(rest) ? Formula.FALSE : rulesOut(rest.not()) ? Formula.TRUE : rest;
  }

  /** Finds the options, by following the copies from each read. */
  void settle(List<Flow> starts, List<Flow> flows) {
    assignments.order(starts, flows);
    Map<Storage, List<Storage>> copies = new HashMap<>();
    Deque<Storage> pending = new ArrayDeque<>();
    for (Storage variable : assignments.variables()) {
      if (isRead(variable)) {
        pending.add(variable);
      }
      for (Assignment assignment : assignments.of(variable)) {
        sources(assignment)
            .forEach(
                source -> copies.computeIfAbsent(source, key -> new ArrayList<>(2)).add(variable));
      }
      for (Assignment argument : assignments.arguments(variable)) {
        sources(argument)
            .forEach(
                source -> copies.computeIfAbsent(source, key -> new ArrayList<>(2)).add(variable));
      }
    }
    while (!pending.isEmpty()) {
      Storage next = pending.pop();
      if (carriers.add(next)) {
        pending.addAll(copies.getOrDefault(next, List.of()));
      }
    }
  }

  /** The place at which the user's value first comes into a variable. */
  @Nullable Assignment reading(Storage variable) {
    List<Assignment> all = carriers.contains(variable) ? assignments.of(variable) : List.of();
    return Stream.concat(
            all.stream().filter(one -> one.source != Source.CODE),
            all.stream().filter(this::isCopy))
        .findFirst()
        .orElse(null);
  }

  boolean isCopy(Assignment assignment) {
    return sources(assignment).stream().anyMatch(carriers::contains);
  }

  /** Whether a pointer, other languages or a library's user may give it values too. */
  boolean mayBeSetUnseen(Storage storage) {
    Declaration variable = storage.declared();
    return !carriers.contains(storage)
        && (variable.has(Attribute.TARGET)
            || variable.has(Attribute.POINTER)
            || (storage.isStatic() && program.mayBeSetUnseen(variable)));
  }

  private boolean isRead(Storage variable) {
    for (Assignment assignment : assignments.of(variable)) {
      if (assignment.source != Source.CODE) {
        return true;
      }
    }
    return false;
  }

  /** The variable that it copies, or those whose test it keeps. */
  static List<Storage> sources(Assignment assignment) {
    Formula value = assignment.value;
    if (value == null || !(value.isTest() || value.kind() == Formula.Kind.VARIABLE)) {
      return List.of();
    }
    List<Storage> sources = new ArrayList<>(1);
    for (Formula subject : value.subjects()) {
      if (subject.kind() == Formula.Kind.VARIABLE) {
        sources.add(requireNonNull(subject.storage()));
      }
    }
    return sources;
  }
}
