package dev.acclint.cli.run;

import static java.util.Objects.requireNonNull;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import com.github.difflib.patch.Patch;
import dev.acclint.analyzer.project.Project;
import dev.acclint.analyzer.source.SourceFile;
import dev.acclint.cli.io.Output;
import dev.acclint.cli.io.Surroundings;
import dev.acclint.cli.io.Terminal;
import dev.acclint.cli.io.UsageException;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** New text for the users' files: which may have some, how it is shown, and how it is saved. */
public final class Rewrites {
  private static final Pattern LINE_MARKER = Pattern.compile("(?m)^#\\s*(line\\s+)?\\d");

  final Map<Path, SourceFile> originals = new TreeMap<>();
  final Map<Path, SourceFile> texts = new TreeMap<>();

  private final boolean writes;
  private final String failed;
  private final Surroundings console;
  private final Map<Path, Optional<String>> refusals = new HashMap<>();
  private @Nullable MarkedFiles marked;

  /**
   * @param writes without it, a file's permissions do not matter
   * @param failed what a message says of a file that stays as it is
   */
  public Rewrites(boolean writes, String failed, Surroundings console) {
    this.writes = writes;
    this.failed = failed;
    this.console = console;
  }

  /** Says once why not. */
  boolean mayChange(Path path, Outcome outcome, List<Job> jobs) {
    if (!refusals.containsKey(path)) {
      Optional<String> why = refusal(path, outcome, jobs);
      why.ifPresent(
          reason -> console.remark(console.display(path) + ": " + failed + ": " + reason));
      refusals.put(path, why);
    }
    return refusals.get(path).isEmpty();
  }

  private Optional<String> refusal(Path path, Outcome outcome, List<Job> jobs) {
    SourceFile file = outcome.sources().apply(path).orElse(null);
    if (file == null || !outcome.checked().contains(path)) {
      return Optional.of("it is not among the files that were named");
    }
    if (Templates.isTemplate(file) || LINE_MARKER.matcher(file.text()).find()) {
      return Optional.of("it is a template, or made from another file");
    }
    marked = marked == null ? new MarkedFiles(jobs) : marked;
    Optional<Path> copy = marked.markerOf(path);
    if (copy.isPresent()) {
      return Optional.of(
          "line markers in " + console.display(copy.get()) + " name it, so its lines may differ");
    }
    if (Files.exists(path)
        && jobs.stream().noneMatch(job -> Project.liesInside(path, job.workspace().root()))) {
      return Optional.of("it lies outside the project, or is a link that leads there");
    }
    if (writes && !jobs.get(0).workspace().snapshot().isOnDisk(path)) {
      return Optional.of("it has changes that are not staged");
    }
    return writes && Output.isReadOnly(path) ? Optional.of("it is read-only") : Optional.empty();
  }

  /** Writes the files. If one cannot be written, the run fails and puts the others back. */
  public void save() {
    Path path = console.folder();
    try {
      for (SourceFile file : texts.values()) {
        path = file.path();
        SourceFile original = requireNonNull(originals.get(path));
        if (!Arrays.equals(Files.readAllBytes(path), original.encode(original.text()))) {
          throw new IOException("it changed while it was checked");
        }
      }
      for (SourceFile file : texts.values()) {
        path = file.path();
        console.changes().write(path, file.encode(file.text()));
      }
    } catch (IOException failure) {
      throw UsageException.about(console.display(path) + ": " + failed, failure);
    }
  }

  public void writeDiff(Writer out) throws IOException {
    for (Map.Entry<Path, SourceFile> file : texts.entrySet()) {
      String name = console.display(file.getKey());
      List<String> before = lines(requireNonNull(originals.get(file.getKey())));
      Patch<String> patch = DiffUtils.diff(before, lines(file.getValue()));
      for (String line :
          UnifiedDiffUtils.generateUnifiedDiff("a/" + name, "b/" + name, before, patch, 3)) {
        out.write(
            (console.outIsTerminal() ? Terminal.printable(line.stripTrailing()) : line) + "\n");
      }
    }
  }

  /** Lines with any carriage return, so that the patch applies. */
  private static List<String> lines(SourceFile file) {
    List<String> lines = new ArrayList<>(List.of(file.text().split("\n", -1)));
    String last = lines.remove(lines.size() - 1);
    if (!last.isEmpty()) {
      lines.add(last + "\n\\ No newline at end of file");
    }
    return lines;
  }
}
