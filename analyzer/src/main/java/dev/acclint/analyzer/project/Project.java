package dev.acclint.analyzer.project;

import dev.acclint.analyzer.model.Lazy;
import dev.acclint.analyzer.model.Linker;
import dev.acclint.analyzer.model.Memo;
import dev.acclint.analyzer.model.ModuleScope;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.model.Scope;
import dev.acclint.analyzer.model.Translation;
import dev.acclint.analyzer.preprocess.Headers;
import dev.acclint.analyzer.source.InputException;
import dev.acclint.analyzer.source.SourceFile;
import dev.acclint.analyzer.source.Statement;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * All Fortran of one project, loaded on demand. Every answer depends on the project's files alone,
 * not on which of them are being checked, nor in which order.
 */
public final class Project implements Linker {
  private sealed interface Load {}

  private record Loaded(LoadedFile file, Set<OutlineCache.Include> includes) implements Load {}

  private record Failed(RuntimeException cause) implements Load {}

  private record Request(String name, Translation asker) {}

  private final Workspace workspace;
  private final HeaderSearch headers;
  private final Memo<Path, Lazy<Load>> loads = new Memo<>();
  private final Memo<Request, Optional<ModuleScope>> modules = new Memo<>();
  private final Memo<Request, List<Procedure>> definitions = new Memo<>();
  private final NameIndex index;

  /** Indexes the project; {@code onIndexed} is told of each file that is done. */
  public Project(Workspace workspace, Workers workers, OutlineCache cache, Runnable onIndexed) {
    this.workspace = workspace;
    this.headers = new HeaderSearch(workspace);
    List<Path> sources = workspace.sources();
    List<Outline> outlines =
        workers.map(
            sources,
            file -> {
              Outline outline = outline(file, cache);
              onIndexed.run();
              return outline;
            });
    cache.save();
    Map<Path, Outline> byFile = new LinkedHashMap<>();
    for (int i = 0; i < sources.size(); i++) {
      byFile.put(sources.get(i), outlines.get(i));
    }
    this.index = new NameIndex(byFile);
  }

  public Workspace workspace() {
    return workspace;
  }

  /**
   * The file's configurations. Throws what loading it threw: an {@link InputException} for bad
   * input.
   */
  public LoadedFile load(Path file) {
    Load load = attempt(file);
    if (load instanceof Failed failed) {
      throw failed.cause();
    }
    return ((Loaded) load).file();
  }

  /** The sources that include this file, directly or not. */
  public List<Path> includers(Path file) {
    return index.including(file);
  }

  /** Whether a file, with all links followed, is in a folder. */
  public static boolean liesInside(Path file, Path folder) {
    try {
      return file.toRealPath().startsWith(folder.toRealPath());
    } catch (IOException missing) {
      return false;
    }
  }

  @Override
  public List<Translation> translations(Path file) {
    return attempt(file) instanceof Loaded loaded ? loaded.file().translations() : List.of();
  }

  @Override
  public Optional<ModuleScope> module(String name, Translation asker) {
    return modules.get(
        new Request(name, asker),
        request ->
            asker
                .module(name)
                .or(
                    () ->
                        Nearness.nearest(index.definingModule(name), asker.path()).stream()
                            .limit(1)
                            .flatMap(file -> views(file, asker))
                            .flatMap(view -> view.module(name).stream())
                            .findFirst()));
  }

  @Override
  public boolean hasModule(String name) {
    return !index.definingModule(name).isEmpty();
  }

  @Override
  public boolean isAmbiguous(String module, Translation asker) {
    List<Path> files = index.definingModule(module);
    return files.size() > 1
        && !files.contains(asker.path())
        && Nearness.nearest(files, asker.path()).size() > 1;
  }

  @Override
  public boolean hasTwin(Scope top) {
    Path own = top.translation().path();
    return (top instanceof ModuleScope
            ? index.definingModule(top.name())
            : index.definingProcedure(top.name()))
        .stream()
            .anyMatch(
                file -> !file.equals(own) && Objects.equals(file.getParent(), own.getParent()));
  }

  @Override
  public boolean hasNamesake(Procedure procedure) {
    return procedure
            .enclosing()
            .map(host -> index.definingModule(host.name()))
            .orElseGet(() -> index.definingProcedure(procedure.name()))
            .size()
        > 1;
  }

  @Override
  public boolean seesEverything() {
    return index.isComplete();
  }

  @Override
  public List<Procedure> definitions(String name, Translation asker) {
    return definitions.get(
        new Request(name, asker),
        request -> {
          List<Procedure> own = definitionIn(asker, name).stream().toList();
          return !own.isEmpty()
              ? own
              : Nearness.nearest(index.definingProcedure(name), asker.path()).stream()
                  .flatMap(
                      file ->
                          views(file, asker)
                              .flatMap(view -> definitionIn(view, name).stream())
                              .limit(1))
                  .toList();
        });
  }

  @Override
  public List<Procedure> possibleCallers(Procedure callee, boolean fromDevice) {
    List<Procedure> callers = new ArrayList<>();
    Set<List<Statement>> seen = new HashSet<>();
    index
        .calling(NameSet.key(callee), fromDevice)
        .forEach(
            (file, keys) -> {
              for (Translation translation :
                  file.equals(callee.translation().path())
                      ? List.of(callee.translation())
                      : translations(file)) {
                translation.procedures().stream()
                    .filter(p -> keys.contains(NameSet.key(p)) && seen.add(p.statements()))
                    .forEach(callers::add);
              }
            });
    return callers;
  }

  @Override
  public Set<String> namesOf(Procedure procedure) {
    return index.namesOf(procedure.name());
  }

  @Override
  public boolean mayRunOnDevice(Procedure procedure) {
    return index.mayRunOnDevice(NameSet.key(procedure));
  }

  @Override
  public List<Translation> declaringRoutine(String name) {
    return index.declaringRoutine(name).stream()
        .flatMap(file -> translations(file).stream())
        .toList();
  }

  @Override
  public Stream<Translation> namingInDirective(String word) {
    return index.namingInDirective(word).stream().flatMap(file -> translations(file).stream());
  }

  @Override
  public int callsToOpenAcc(Procedure procedure) {
    return index.callsToOpenAcc(NameSet.key(procedure));
  }

  @Override
  public boolean callLeadsToOpenAcc(String name) {
    return index.callLeadsToOpenAcc(name);
  }

  /** The file as the asker sees it, then its other configurations. */
  private Stream<Translation> views(Path file, Translation asker) {
    if (!(attempt(file) instanceof Loaded loaded)) {
      return Stream.empty();
    }
    try {
      return Stream.concat(
          Stream.of(loaded.file().seenFrom(asker)), loaded.file().translations().stream());
    } catch (InputException unreadableThatWay) {
      return loaded.file().translations().stream();
    }
  }

  private static Optional<Procedure> definitionIn(Translation translation, String name) {
    return translation.procedures().stream()
        .filter(p -> p.isLinkedByName() && p.name().equals(name))
        .findFirst();
  }

  private Outline outline(Path file, OutlineCache cache) {
    try {
      if (!cache.isOn()) {
        return Outline.of(translations(file));
      }
      SourceFile text = workspace.read(file);
      FileOptions options = workspace.options(file);
      Headers search = headers.with(options.includeFolders());
      Optional<Outline> known = cache.find(text, options, search);
      if (known.isPresent()) {
        return known.get();
      }
      Load load = attempt(file, () -> text);
      Outline outline = Outline.of(translations(file));
      if (load instanceof Loaded loaded) {
        cache.put(text, options, List.copyOf(loaded.includes()), search, outline);
      }
      return outline;
    } catch (InputException reportedWhenChecked) {
      return Outline.of(List.of());
    }
  }

  private Load attempt(Path file) {
    return attempt(file, () -> workspace.read(file));
  }

  private Load attempt(Path file, Supplier<SourceFile> text) {
    return loads.get(file, key -> new Lazy<>(() -> read(key, text))).get();
  }

  private Load read(Path file, Supplier<SourceFile> text) {
    try {
      FileOptions options = workspace.options(file);
      Headers search = headers.with(options.includeFolders());
      Set<OutlineCache.Include> includes = ConcurrentHashMap.newKeySet();
      Headers recording =
          (name, includer) -> {
            includes.add(new OutlineCache.Include(name, includer));
            return search.find(name, includer);
          };
      return new Loaded(new LoadedFile(text.get(), options, recording, this), includes);
    } catch (RuntimeException failure) {
      return new Failed(failure);
    }
  }
}
