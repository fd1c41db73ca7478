package dev.acclint.analyzer.model;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What one file can ask about the other files of its project. */
public interface Linker {
  /** For text that stands alone. */
  Linker NONE = new Linker() {};

  /** A file's name, wherever the project lies. */
  default String nameOf(Path file) {
    return file.toString();
  }

  /** The nearest module of this name; a submodule is named `ancestor:name`. */
  default Optional<ModuleScope> module(String name, Translation asker) {
    return asker.module(name);
  }

  /** Like {@link #module}, without loading it. */
  default boolean hasModule(String name) {
    return copiesOfModule(name) > 0;
  }

  /** How many files define it. */
  default int copiesOfModule(String name) {
    return 0;
  }

  /** Whether another file in its folder defines a top-level scope of this name. */
  default boolean hasTwin(Scope top) {
    return false;
  }

  /**
   * The nearest definitions of an external or separate module procedure; several if none is nearer.
   */
  default List<Procedure> definitions(String name, Translation asker) {
    return List.of();
  }

  /** A superset of the procedures that call this one, or of those that do so in device code. */
  default List<Procedure> possibleCallers(Procedure callee, boolean fromDevice) {
    return List.of();
  }

  /** Its own name, and those of the generics, bindings and renames that may stand for it. */
  default Set<String> namesOf(Procedure procedure) {
    return Set.of(procedure.name());
  }

  /** False if no chain of calls by name leads from device code to it. */
  default boolean mayRunOnDevice(Procedure procedure) {
    return false;
  }

  /** False if no chain of calls by name leads from it to a directive or to OpenACC's library. */
  default boolean leadsToOpenAcc(Procedure procedure) {
    return true;
  }

  /**
   * Whether the project has a main program and host code with directives, and so is more than a
   * library of device routines.
   */
  default boolean isApplication() {
    return false;
  }

  /** The files with a `routine` directive for this name outside its definition. */
  default List<Translation> declaringRoutine(String name) {
    return List.of();
  }

  /**
   * A superset of the files whose data clauses or OpenACC calls have this word. They are loaded as
   * the stream reaches them.
   */
  default Stream<Translation> namingInDirective(String word) {
    return Stream.empty();
  }

  /** A superset of the files that have this word. They are loaded as the stream reaches them. */
  default Stream<Translation> mentioning(String word) {
    return Stream.empty();
  }

  /** The configurations of a file that are analysed; the likeliest GPU build comes first. */
  default List<Translation> translations(Path file) {
    return List.of();
  }

  /**
   * Whether several modules of this name are equally near, so that only the build knows which is
   * meant.
   */
  default boolean isAmbiguous(String module, Translation asker) {
    return false;
  }
}
