package dev.acclint.analyzer.model;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** What one file can ask about the other files of its project. */
public interface Linker {
  /** For text that stands alone. */
  Linker NONE = new Linker() {};

  /** The nearest module of this name; a submodule is named `ancestor:name`. */
  default Optional<ModuleScope> module(String name, Translation asker) {
    return asker.module(name);
  }

  /** Like {@link #module}, without loading it. */
  default boolean hasModule(String name) {
    return false;
  }

  /**
   * The nearest definitions of an external or separate module procedure; several if none is nearer.
   */
  default List<Procedure> definitions(String name, Translation asker) {
    return List.of();
  }

  /** A superset of the procedures that call this one, by any of its names. */
  default List<Procedure> possibleCallers(Procedure callee) {
    return List.of();
  }

  /** False if no chain of calls by name leads from device code to a procedure of this name. */
  default boolean mayRunOnDevice(String name) {
    return false;
  }

  /** The files with a `routine` directive for this name outside its definition. */
  default List<Translation> declaringRoutine(String name) {
    return List.of();
  }

  /** The configurations of a file that are analysed; the likeliest GPU build comes first. */
  default List<Translation> translations(Path file) {
    return List.of();
  }
}
