package dev.acclint.cli.run;

import dev.acclint.analyzer.platform.Gpu;
import dev.acclint.analyzer.platform.Memory;
import dev.acclint.analyzer.platform.Target;
import dev.acclint.analyzer.project.OpenMpUse;
import dev.acclint.analyzer.project.Project;
import dev.acclint.analyzer.project.Snapshot;
import dev.acclint.analyzer.project.Workers;
import dev.acclint.analyzer.source.SourceFile;
import dev.acclint.analyzer.syntax.Dialect;
import dev.acclint.cli.build.Offload;
import dev.acclint.cli.config.Settings;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The files of one project that a run is to check.
 *
 * @param targets sources, and any include files that were named
 * @param others the other files in the named folders
 * @param skipped what was left out on purpose, with the reason
 * @param change what its findings in other files are held against; empty if there is no history
 */
public record Job(
    Settings settings,
    DiskWorkspace workspace,
    NavigableSet<Path> targets,
    Set<Path> others,
    Map<Path, String> skipped,
    Map<Path, String> unreadable,
    Supplier<Optional<Change>> change) {
  /** The one that its first file is checked for. */
  public Gpu gpu() {
    return targetFor(
            targets.isEmpty() ? workspace.root().resolve(Settings.FILE_NAME) : targets.first())
        .gpu();
  }

  /** Its project, which stays open until another state of it is opened. */
  Project open(Workers workers, Runnable onIndexed) {
    return workspace.shelf().open(workspace, workers, onIndexed);
  }

  /** Its project for one question, beside the state that is open. */
  Project peek(Workers workers) {
    return new Project(workspace, workers, () -> {});
  }

  /** With other text for some files, which need not exist. */
  Job reading(Map<Path, SourceFile> texts) {
    return in(workspace.snapshot().with(texts.values()), List.of());
  }

  /**
   * The job as it was before its own files were changed, and before any source was deleted. Empty
   * if none was, or if there is no history to tell.
   */
  Optional<Job> undone() {
    List<Path> own = changedFiles();
    return own.isEmpty()
        ? Optional.empty()
        : change.get().map(known -> in(workspace.snapshot().taking(own, known.before()), own));
  }

  /** Those of its own that differ from the earlier state, and the deleted sources. */
  List<Path> changedFiles() {
    return change.get().stream()
        .flatMap(known -> known.under(workspace.root()).stream())
        .filter(
            file ->
                targets.contains(file)
                    || (others.contains(file) && settings.isHeader(file))
                    || (settings.isSource(file) && !workspace.snapshot().exists(file)))
        .toList();
  }

  /** In a snapshot where the given files may have come or gone. */
  private Job in(Snapshot snapshot, List<Path> differing) {
    NavigableSet<Path> sources = new TreeSet<>(workspace.sources());
    for (Path file : differing) {
      if (!snapshot.exists(file)) {
        sources.remove(file);
      } else if (settings.isSource(file) && snapshot.liesInside(file, workspace.root())) {
        sources.add(file);
      }
    }
    return new Job(
        settings,
        new DiskWorkspace(
            workspace.root(),
            List.copyOf(sources),
            workspace.files(),
            settings,
            snapshot,
            workspace.shelf(),
            workspace.dialects()),
        targets,
        others,
        skipped,
        unreadable,
        change);
  }

  /** The model of its new directives. */
  public Dialect dialect() {
    return workspace.dialects().contains(Dialect.OPENACC) ? Dialect.OPENACC : Dialect.OPENMP;
  }

  public Job withoutHistory() {
    return new Job(settings, workspace, targets, others, skipped, unreadable, Optional::empty);
  }

  /** Only the wanted sources, and the sources that include a wanted file. */
  Job restrictedTo(Predicate<Path> wanted, Change since) {
    NavigableSet<Path> kept =
        Stream.concat(targets.stream(), others.stream())
            .filter(wanted)
            .collect(Collectors.toCollection(TreeSet::new));
    Map<Path, String> stillSkipped = new TreeMap<>(skipped);
    stillSkipped.keySet().removeIf(wanted.negate());
    return new Job(
        settings,
        workspace,
        kept,
        others.stream().filter(wanted).collect(Collectors.toSet()),
        stillSkipped,
        unreadable,
        () -> Optional.of(since));
  }

  /** With the memory that the directives of its project ask for. */
  Function<Path, Target> targetsIn(Project project) {
    return file ->
        project.sharesMemory(file) && workspace.dialects().contains(Dialect.OPENMP)
            ? targetFor(file).with(Memory.UNIFIED)
            : targetFor(file);
  }

  public Target targetFor(Path file) {
    return settings.targetFor(file, workspace.dialects());
  }

  /**
   * One job for each program of a project that was opened for OpenACC. Twins are two programs;
   * without twins, the models work together.
   */
  List<Job> programs(Project project) {
    OpenMpUse openMp = project.openMpUse();
    boolean openAcc = !project.filesWithOpenAcc().isEmpty();
    if (settings.directives.isEmpty()
        && !openAcc
        && !openMp.offloads()
        && offloadsLoopsWithOpenMp()) {
      return List.of(reading(Set.of(Dialect.OPENMP)));
    }
    if (settings.directives.isPresent() || !openMp.offloads()) {
      return List.of(reading(Set.of(settings.directives.orElse(Dialect.OPENACC))));
    }
    return openMp.hasTwins()
        ? List.of(this, reading(Set.of(Dialect.OPENMP)))
        : List.of(
            reading(openAcc ? Set.of(Dialect.OPENACC, Dialect.OPENMP) : Set.of(Dialect.OPENMP)));
  }

  /** ifx, Flang and Cray's compiler offload `do concurrent` in a build for OpenMP. */
  private boolean offloadsLoopsWithOpenMp() {
    return workspace.sources().stream()
        .map(file -> settings.buildOf(file, Set.of(Dialect.OPENMP)))
        .anyMatch(build -> build.offload() == Offload.OPENMP && build.has(Offload.CONCURRENT));
  }

  private Job reading(Set<Dialect> dialects) {
    return dialects.equals(workspace.dialects())
        ? this
        : new Job(
            settings,
            new DiskWorkspace(
                workspace.root(),
                workspace.sources(),
                workspace.files(),
                settings,
                workspace.snapshot(),
                workspace.shelf().of(dialects),
                dialects),
            targets,
            others,
            skipped,
            unreadable,
            change);
  }
}
