package dev.acclint.analyzer.project;

import static java.util.Objects.requireNonNull;

import dev.acclint.analyzer.model.Lazy;
import dev.acclint.analyzer.model.Linker;
import dev.acclint.analyzer.model.Memo;
import dev.acclint.analyzer.model.ModuleScope;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.model.Scope;
import dev.acclint.analyzer.model.Translation;
import dev.acclint.analyzer.source.InputException;
import dev.acclint.analyzer.source.Statement;
import dev.acclint.analyzer.store.Hash;
import dev.acclint.analyzer.store.Shelf;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * All Fortran of one project, loaded on demand. Every answer depends on the project's files alone,
 * not on which of them are being checked, nor in which order.
 */
public final class Project implements Linker {
  private record Request(String name, Translation asker) {}

  private final Workspace workspace;
  private final Workers workers;
  private final HeaderSearch headers;
  private final Memo<Path, Attempt<LoadedFile>> loads = new Memo<>();
  private final Memo<Request, Optional<ModuleScope>> modules = new Memo<>();
  private final Memo<Request, List<Procedure>> definitions = new Memo<>();
  private final Memo<Request, List<Path>> nearest = new Memo<>();
  private final Memo<FileOptions, Long> optionDigests = new Memo<>();
  private final Memo<Path, NameSet> words = new Memo<>();
  private final NameIndex index;
  private final long codeDigest;
  private final Lazy<List<Path>> ported;
  private final Lazy<Boolean> application;
  private final Lazy<List<Path>> sharing;

  /** Indexes the project; {@code onIndexed} is told of each file that is done. */
  public Project(Workspace workspace, Workers workers, Runnable onIndexed) {
    OutlineCache cache = workspace.outlines();
    this.workspace = workspace;
    this.workers = workers;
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
    cache.save(sources);
    Map<Path, Outline> byFile = new LinkedHashMap<>();
    for (int i = 0; i < sources.size(); i++) {
      byFile.put(sources.get(i), outlines.get(i));
    }
    long digest = 0;
    for (Map.Entry<Path, Outline> file : byFile.entrySet()) {
      digest = Hash.mix(digest + Hash.of(nameOf(file.getKey())), file.getValue().face().code());
    }
    this.codeDigest = digest;
    this.index = new NameIndex(byFile);
    this.application =
        new Lazy<>(
            () ->
                !index.files(outline -> !outline.withDirectives().isEmpty()).isEmpty()
                    && !index.files(Outline::hasMainProgram).isEmpty());
    this.sharing = new Lazy<>(() -> index.files(outline -> outline.openMp().sharesMemory()));
    this.ported = new Lazy<>(() -> index.files(Outline::hasOpenAcc));
  }

  /**
   * Equal for two states of a project whose statements read the same and stand in the same places.
   */
  public long codeDigest() {
    return codeDigest;
  }

  public Workspace workspace() {
    return workspace;
  }

  /**
   * The file's configurations. Throws what loading it threw: an {@link InputException} for bad
   * input.
   */
  public LoadedFile load(Path file) {
    return attempt(file).get();
  }

  /** The sources that include this file, directly or not. */
  public List<Path> includers(Path file) {
    return index.including(file);
  }

  /** Whether a file, with all links followed, is in a folder. */
  public static boolean liesInside(Path file, Path folder) {
    return Snapshot.ofDisk().liesInside(file, folder);
  }

  @Override
  public String nameOf(Path file) {
    return (file.startsWith(workspace.root()) ? workspace.root().relativize(file) : file)
        .toString();
  }

  @Override
  public List<Translation> translations(Path file) {
    return attempt(file).ifSuccessful().map(LoadedFile::readableTranslations).orElse(List.of());
  }

  @Override
  public Optional<ModuleScope> module(String name, Translation asker) {
    return modules.get(
        new Request(name, asker),
        request -> {
          Optional<ModuleScope> own = asker.module(name);
          List<Path> files = own.isPresent() ? List.of() : nearestModules(name, asker);
          return files.isEmpty() ? own : find(files.get(0), asker, view -> view.module(name));
        });
  }

  @Override
  public int copiesOfModule(String name) {
    return index.definingModule(name).size();
  }

  @Override
  public boolean isAmbiguous(String module, Translation asker) {
    List<Path> files = index.definingModule(module);
    return files.size() > 1
        && nearestModules(module, asker).size() > 1
        && !files.contains(asker.path());
  }

  /**
   * Of namesakes: the nearest that the user has not excluded, and of those the ones that a build
   * names.
   */
  private List<Path> choose(List<Path> files, Translation asker) {
    return preferring(
        Nearness.nearest(preferring(files, file -> !workspace.isExcluded(file)), asker.path()),
        workspace::isBuilt);
  }

  private static List<Path> preferring(List<Path> files, Predicate<Path> wanted) {
    List<Path> kept = files.size() < 2 ? files : files.stream().filter(wanted).toList();
    return kept.isEmpty() ? files : kept;
  }

  private List<Path> nearestModules(String name, Translation asker) {
    List<Path> files = index.definingModule(name);
    return files.size() < 2
        ? files
        : nearest.get(
            new Request(name, asker),
            request -> Nearness.portedFirst(choose(files, asker), ported.get()));
  }

  @Override
  public boolean hasTwin(Scope top) {
    Path own = top.translation().path();
    return (top instanceof ModuleScope
            ? index.definingModule(top.name())
            : index.definingProcedure(top.name()))
        .stream()
            .anyMatch(
                file ->
                    !file.equals(own)
                        && !workspace.isExcluded(file)
                        && Objects.equals(file.getParent(), own.getParent()));
  }

  @Override
  public List<Procedure> definitions(String name, Translation asker) {
    return definitions.get(
        new Request(name, asker),
        request -> {
          List<Procedure> own = definitionIn(asker, name).stream().toList();
          return !own.isEmpty()
              ? own
              : Nearness.ported(choose(index.definingProcedure(name), asker), ported.get()).stream()
                  .flatMap(file -> find(file, asker, view -> definitionIn(view, name)).stream())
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
  public Stream<Translation> mentioning(String word) {
    return index.outlines().entrySet().stream()
        .filter(
            file ->
                Stream.concat(Stream.of(file.getKey()), file.getValue().includes().stream())
                    .anyMatch(text -> words.get(text, this::wordsIn).mayContain(word)))
        .flatMap(file -> translations(file.getKey()).stream());
  }

  private NameSet wordsIn(Path file) {
    NameSet.Builder found = new NameSet.Builder();
    workspace.snapshot().tryRead(file).ifPresent(source -> found.addWords(source.text()));
    return found.build();
  }

  /** The files with a directive or a call of OpenACC's library. */
  public List<Path> filesWithOpenAcc() {
    return ported.get();
  }

  /** Those, and the files from which calls by name lead to one of them. */
  List<Path> filesLeadingToOpenAcc() {
    return index.files(
        outline ->
            outline.hasOpenAcc()
                || outline.calls().keySet().stream().anyMatch(index::leadsToOpenAcc));
  }

  List<Path> filesWithExtensions() {
    return index.files(outline -> outline.face().extendsTypes());
  }

  @Override
  public boolean isApplication() {
    return application.get();
  }

  @Override
  public boolean leadsToOpenAcc(Procedure procedure) {
    return index.leadsToOpenAcc(NameSet.key(procedure));
  }

  /** Tells whether calls by name, under any macros, lead from some procedures to another. */
  public Predicate<Head> reachedByName(List<Head> from) {
    Predicate<String> reached =
        index.reachedFrom(from.stream().map(Head::callKey).collect(Collectors.toSet()));
    return procedure -> reached.test(procedure.callKey());
  }

  /** False if no comment of the file is for acclint. */
  public boolean mayHaveComments(Path file) {
    Outline outline = index.outlines().get(file);
    return outline == null || outline.face().hasComments();
  }

  NameIndex index() {
    return index;
  }

  public Workers workers() {
    return workers;
  }

  public Optional<LoadedFile> tryLoad(Path file) {
    return attempt(file).ifSuccessful();
  }

  /** Looks in the file as the asker sees it, then in its other configurations. */
  private <T> Optional<T> find(
      Path file, Translation asker, Function<Translation, Optional<T>> search) {
    return attempt(file)
        .ifSuccessful()
        .flatMap(loaded -> search.apply(loaded.seenFrom(asker)))
        .or(
            () ->
                translations(file).stream()
                    .flatMap(view -> search.apply(view).stream())
                    .findFirst());
  }

  private static Optional<Procedure> definitionIn(Translation translation, String name) {
    return translation.procedures().stream()
        .filter(p -> p.isLinkedByName() && p.name().equals(name))
        .findFirst();
  }

  private Outline outline(Path file, OutlineCache cache) {
    FileOptions options = workspace.options(file);
    Optional<Outline> known =
        cache.find(file, () -> digest(file), includes -> digest(options, includes));
    if (known.isPresent()) {
      return known.get();
    }
    try {
      LoadedFile loaded = load(file);
      // The program has probably changed too.
      workspace.shelf().prefetch(Shelf.PROGRAM);
      Outline outline = Outline.of(loaded.translations(), options, loaded.openMpUse());
      List<OutlineCache.Include> includes = loaded.includes();
      cache.put(
          new OutlineCache.Entry(
              file, Digest.of(loaded.source()), includes, digest(options, includes), outline));
      return outline;
    } catch (RuntimeException | StackOverflowError reportedWhenChecked) {
      return Outline.of(List.of(), options, OpenMpUse.NONE);
    }
  }

  private long digest(FileOptions options, List<OutlineCache.Include> includes) {
    long digest = optionDigests.get(options, FileOptions::digest);
    for (OutlineCache.Include include : includes) {
      digest = Hash.mix(digest, headers.digest(include, options.includeFolders()));
    }
    return digest;
  }

  private long digest(Path file) {
    return workspace
        .digest(file)
        .orElseGet(
            () ->
                attempt(file).ifSuccessful().map(loaded -> Digest.of(loaded.source())).orElse(0L));
  }

  private Attempt<LoadedFile> attempt(Path file) {
    return loads.get(file, key -> new Attempt<>(() -> read(file)));
  }

  private LoadedFile read(Path file) {
    FileOptions options = workspace.options(file);
    return new LoadedFile(
        workspace.read(file), options, headers.with(options.includeFolders()), this);
  }

  /** Of all its files. */
  public OpenMpUse openMpUse() {
    return index.outlines().values().stream()
        .map(Outline::openMp)
        .reduce(OpenMpUse.NONE, OpenMpUse::and);
  }

  /** Whether the file, or a module of the project, requires unified shared memory. */
  public boolean sharesMemory(Path file) {
    return sharing.get().stream()
        .anyMatch(
            other ->
                other.equals(file)
                    || !requireNonNull(index.outlines().get(other)).hasMainProgram());
  }
}
