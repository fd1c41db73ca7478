package dev.acclint.cli.run;

import dev.acclint.analyzer.project.Project;
import dev.acclint.cli.Console;
import dev.acclint.cli.UsageException;
import dev.acclint.cli.config.Settings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Turns the paths on the command line into one job per project. */
public final class Planner {
  private final Console console;
  private final Consumer<Settings> flags;

  public Planner(Console console, Consumer<Settings> flags) {
    this.console = console;
    this.flags = flags;
  }

  public List<Job> plan(List<Path> arguments) {
    Map<Path, List<Path>> byRoot = new TreeMap<>();
    List<Path> rootless = new ArrayList<>();
    for (Path argument : arguments.isEmpty() ? List.of(Path.of("")) : arguments) {
      Path path = console.resolve(argument);
      if (!Files.exists(path)) {
        throw new UsageException(
            argument
                + ": "
                + (Files.isSymbolicLink(path)
                    ? "a broken or looping link"
                    : "no such file or folder"));
      }
      ProjectRoots.of(path)
          .ifPresentOrElse(
              root -> byRoot.computeIfAbsent(root, key -> new ArrayList<>()).add(path),
              () -> rootless.add(path));
    }
    List<Job> jobs = new ArrayList<>();
    byRoot.forEach((root, named) -> addJobs(root, true, named, jobs));
    if (!rootless.isEmpty()) {
      addJobs(ProjectRoots.around(rootless, console.folder()), false, rootless, jobs);
    }
    return jobs;
  }

  /** Outside a project, the context is the named folders and the neighbours of the named files. */
  private void addJobs(Path root, boolean isProject, List<Path> named, List<Job> jobs) {
    Settings settings = new Settings();
    flags.accept(settings);
    FileTree tree = new FileTree();
    if (isProject) {
      tree.add(root, true);
    }
    Set<Path> namedFiles =
        named.stream().filter(path -> !Files.isDirectory(path)).collect(Collectors.toSet());
    List<Path> namedFolders = named.stream().filter(path -> !namedFiles.contains(path)).toList();
    namedFolders.stream()
        .filter(folder -> tree.files.stream().noneMatch(file -> file.startsWith(folder)))
        .forEach(folder -> tree.add(folder, true));
    if (!isProject) {
      namedFiles.stream()
          .map(Path::getParent)
          .distinct()
          .forEach(folder -> tree.add(folder, false));
    }
    tree.files.addAll(namedFiles);

    Predicate<Path> wanted = path -> namedFolders.stream().anyMatch(path::startsWith);
    List<Path> nested = tree.nestedRoots.stream().filter(wanted).sorted().toList();
    SortedSet<Path> targets = new TreeSet<>(namedFiles);
    Map<Path, String> skipped = new TreeMap<>();
    List<Path> sources = new ArrayList<>();
    for (Path file : tree.files) {
      if (!settings.isSource(file)) {
        continue;
      }
      boolean checked = wanted.test(file) && nested.stream().noneMatch(file::startsWith);
      if (!namedFiles.contains(file)
          && Files.isSymbolicLink(file)
          && !Project.liesInside(file, root)) {
        if (checked) {
          skipped.put(file, "links that are broken or lead out of the project");
        }
      } else {
        sources.add(file);
        if (checked) {
          targets.add(file);
        }
      }
    }
    tree.linkedFolders.stream()
        .filter(
            link ->
                wanted.test(link)
                    && !namedFolders.contains(link)
                    && !Project.liesInside(link, root))
        .forEach(link -> skipped.put(link, "links that are broken or lead out of the project"));
    tree.unreadable.keySet().removeIf(wanted.negate());
    jobs.add(
        new Job(
            settings,
            new DiskWorkspace(root, sources, List.copyOf(tree.files), settings),
            targets,
            skipped,
            tree.unreadable));
    nested.stream()
        .filter(
            inner ->
                nested.stream().noneMatch(outer -> !outer.equals(inner) && inner.startsWith(outer)))
        .forEach(inner -> addJobs(inner, true, List.of(inner), jobs));
  }
}
