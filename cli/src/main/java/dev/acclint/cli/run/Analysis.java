package dev.acclint.cli.run;

import static java.util.Objects.requireNonNull;

import dev.acclint.analyzer.data.DataReport;
import dev.acclint.analyzer.effects.InputBinding;
import dev.acclint.analyzer.finding.Amounts;
import dev.acclint.analyzer.finding.Finding;
import dev.acclint.analyzer.finding.Fix;
import dev.acclint.analyzer.model.Lazy;
import dev.acclint.analyzer.model.Memo;
import dev.acclint.analyzer.platform.Library;
import dev.acclint.analyzer.platform.Runs;
import dev.acclint.analyzer.project.LoadedFile;
import dev.acclint.analyzer.project.Project;
import dev.acclint.analyzer.project.Snapshot;
import dev.acclint.analyzer.project.Workers;
import dev.acclint.analyzer.source.InputException;
import dev.acclint.analyzer.source.Location;
import dev.acclint.analyzer.source.SkippedException;
import dev.acclint.analyzer.source.SourceFile;
import dev.acclint.analyzer.source.Text;
import dev.acclint.analyzer.syntax.Dialect;
import dev.acclint.cli.config.Settings;
import dev.acclint.cli.io.InternalFault;
import dev.acclint.cli.io.Surroundings;
import dev.acclint.cli.io.UsageException;
import dev.acclint.rules.Rule;
import dev.acclint.rules.core.UnparsedStatement;
import dev.acclint.rules.lint.Census;
import dev.acclint.rules.lint.Coverage;
import dev.acclint.rules.lint.Linter;
import dev.acclint.rules.lint.ProgramFindings;
import dev.acclint.rules.lint.Rules;
import dev.acclint.rules.lint.UnusedSuppression;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Carries out jobs on all cores. What goes wrong in one file is recorded, and the others are still
 * done.
 */
public final class Analysis {
  private record Key(String rule, Location location) {}

  private final Surroundings console;
  private final Workers workers;
  private final Map<Path, String> skipped = new ConcurrentSkipListMap<>();
  private final Map<Path, String> failures = new ConcurrentSkipListMap<>();

  private final Set<BuildUse.Ported> ported = ConcurrentHashMap.newKeySet();
  private final Set<Path> checked = ConcurrentHashMap.newKeySet();
  private final List<DataReport.Followed> unfollowed = new ArrayList<>();

  /** The variables of each program of the job at hand. */
  private final List<List<DataReport.Followed>> mapped = new ArrayList<>();

  private final Map<Path, Census> counted = new ConcurrentSkipListMap<>();
  private final Set<Key> advice = new HashSet<>();
  private final Set<Key> brought = new HashSet<>();
  private final List<Finding> unshown = new ArrayList<>();
  private final List<DataReport.Followed> touched = new ArrayList<>();
  private final Map<List<Object>, Set<Dialect>> models = new HashMap<>();
  private boolean judgesChange;
  private int variables;
  private volatile Progress bar;

  public Analysis(Surroundings console, Workers workers) {
    this.console = console;
    this.workers = workers;
    this.bar = new Progress(console);
  }

  /** For another state of the files. */
  public Analysis anew() {
    return new Analysis(console, workers);
  }

  /** Also takes what has changed in the jobs' files as evidence. */
  public Outcome lintChange(List<Job> jobs) {
    judgesChange = true;
    return lint(jobs);
  }

  /** Whether the change has brought about a finding of the whole program, or has made it graver. */
  public boolean isNew(Finding finding) {
    return brought.contains(new Key(finding.rule(), finding.location()));
  }

  public Outcome lint(List<Job> jobs) {
    Map<Key, Finding> findings = new HashMap<>();
    Set<Location> unparsed = new HashSet<>();
    BinaryOperator<Finding> first =
        BinaryOperator.minBy(
            Comparator.comparing(Finding::severity)
                .thenComparing(Finding::isOfTwin)
                .thenComparing(Comparator.naturalOrder()));
    for (Job job : jobs) {
      List<Rule> rules = job.settings().rulesToRun();
      Rule counting = Rules.named(UnparsedStatement.NAME).orElseThrow();
      List<Rule> all = Stream.concat(rules.stream(), Stream.of(counting)).distinct().toList();
      List<List<Finding>> programs =
          programs(job).stream().map(program -> noted(lint(program, all), program)).toList();
      countVariables();
      for (Finding finding : inOneList(programs)) {
        if (finding.rule().equals(counting.name())) {
          unparsed.add(finding.location());
        }
        if (job.settings().onlyCounts(finding)) {
          advice.add(new Key(finding.rule(), finding.location()));
        }
        // A finding in a header comes once for each file that includes it.
        Key key = new Key(finding.rule(), finding.location());
        job.settings().adjust(finding).ifPresent(kept -> findings.merge(key, kept, first));
      }
    }
    return outcome(jobs, findings.values().stream().sorted().toList(), unparsed.size());
  }

  /** One program may need a comment that its twin does not. */
  private static List<Finding> inOneList(List<List<Finding>> programs) {
    List<Finding> all = new ArrayList<>();
    for (int i = 0; i < programs.size(); i++) {
      for (Finding finding : programs.get(i)) {
        if (!finding.rule().equals(UnusedSuppression.NAME)
            || programs.stream().allMatch(own -> own.contains(finding))) {
          all.add(i == 0 ? finding : finding.withDetail(Finding.OF_TWIN));
        }
      }
    }
    return all;
  }

  private void countVariables() {
    variables += once(variable -> true).size();
    unfollowed.addAll(once(variable -> !variable.stoppedBy().isEmpty()));
    mapped.clear();
  }

  /** Of the variables of one name, those of the program that has most. */
  private List<DataReport.Followed> once(Predicate<DataReport.Followed> wanted) {
    Map<String, List<DataReport.Followed>> byName = new TreeMap<>();
    for (List<DataReport.Followed> program : mapped) {
      program.stream()
          .filter(wanted)
          .collect(Collectors.groupingBy(DataReport.Followed::name))
          .forEach(
              (name, own) ->
                  byName.merge(name, own, (one, other) -> other.size() > one.size() ? other : one));
    }
    return byName.values().stream().flatMap(List::stream).toList();
  }

  /** The job once for each model of directives that makes a program of its own. */
  public List<Job> programs(Job job) {
    return hasNoWork(job)
        ? List.of(job)
        : watched(job, progress -> job.programs(open(job, progress)));
  }

  public Outcome outcome(List<Job> jobs, List<Finding> findings, long unparsed) {
    List<Rule> rules =
        Rules.ALL.stream()
            .filter(rule -> jobs.stream().anyMatch(job -> job.settings().rules().contains(rule)))
            .toList();
    Memo<Path, Optional<SourceFile>> sources = new Memo<>();
    Map<Boolean, List<Finding>> allowed =
        findings.stream()
            .collect(
                Collectors.partitioningBy(
                    finding -> finding.setting().allowedBecause().isPresent()));
    return new Outcome(
        allowed.getOrDefault(false, List.of()),
        allowed.getOrDefault(true, List.of()),
        unshown,
        counted.values().stream().map(Census::coverage).reduce(Coverage.NONE, Coverage::plus),
        BuildUse.of(jobs, ported),
        variables,
        unfollowed.stream()
            .sorted(
                Comparator.comparing(DataReport.Followed::location)
                    .thenComparing(DataReport.Followed::name))
            .toList(),
        touched,
        unparsed,
        advice.size(),
        skipped,
        failures,
        checked,
        rules,
        path -> sources.get(path, file -> source(file, jobs)));
  }

  /** Applies a task to each file of a job, and gathers the results in the order of the files. */
  public <T> List<T> forEachFile(Job job, Function<LoadedFile, List<T>> task) {
    return programs(job).stream()
        .flatMap(program -> forEachFile(program, project -> {}, task).stream())
        .toList();
  }

  private List<Finding> lint(Job job, List<Rule> rules) {
    Linter linter = new Linter(rules, job::targetFor);
    boolean wanted = job.settings().rules().stream().anyMatch(Rule::followsProgram);
    AtomicReference<Lazy<ProgramFindings>> whole =
        new AtomicReference<>(new Lazy<>(() -> ProgramFindings.NONE));
    AtomicReference<Optional<ChangeFilter>> prepared = new AtomicReference<>(Optional.empty());
    List<Linter.FileFindings> files =
        forEachFile(
            job,
            project -> {
              Lazy<ProgramFindings> analysis = new Lazy<>(() -> follow(job, project));
              whole.set(analysis);
              if (wanted) {
                ChangeFilter filter = filter(job, analysis.get());
                prepared.set(Optional.of(filter));
                if (judgesChange) {
                  filter.compare();
                }
              }
            },
            file -> List.of(linter.check(file)));
    // Without the data rules, the program matters only for whether a finding's region ever runs.
    ProgramFindings program =
        wanted || files.stream().anyMatch(Linter.FileFindings::dependsOnProgram)
            ? onWorker(requireNonNull(whole.get()))
            : ProgramFindings.NONE;
    if (wanted) {
      List<DataReport.Followed> own =
          program.variables().stream()
              .filter(variable -> variable.files().stream().anyMatch(checked::contains))
              .toList();
      mapped.add(own);
    }
    ChangeFilter change = requireNonNull(prepared.get()).orElseGet(() -> filter(job, program));
    List<Finding> findings = new ArrayList<>();
    for (Finding finding : program.findings()) {
      if (change.shows(finding, checked)) {
        findings.add(judgesChange ? change.judged(finding) : finding);
        if (judgesChange && change.isNew(finding)) {
          brought.add(new Key(finding.rule(), finding.location()));
        }
      } else if (finding.setting().allowedBecause().isEmpty()) {
        job.settings().adjust(finding).ifPresent(unshown::add);
      }
    }
    if (wanted && judgesChange) {
      touched.addAll(change.touched());
    }
    files.forEach(file -> findings.addAll(linter.finish(file, program)));
    return findings;
  }

  private ChangeFilter filter(Job job, ProgramFindings now) {
    return new ChangeFilter(
        job, now, earlier -> onWorker(() -> follow(earlier, earlier.peek(workers))));
  }

  /** The files' own checks need the sizes, so this comes before them. */
  private void bindInputs(Job job, Project project) {
    Settings settings = job.settings();
    Runs runs = settings.runs();
    if (!runs.inputs().isEmpty() || !runs.programs().isEmpty()) {
      Library library = job.targetFor(job.workspace().root()).library();
      settings.useInputs(
          onWorker(
              () ->
                  ProgramCache.get(
                      job, project, InputBinding.class, () -> InputBinding.of(project, library))));
    }
  }

  /** Workers have the stack that deep chains of calls need. */
  private <T> T onWorker(Supplier<T> work) {
    return workers.map(List.of(work), Supplier::get).get(0);
  }

  private ProgramFindings follow(Job job, Project project) {
    List<Rule> rules = job.settings().rulesToRun();
    try {
      return ProgramCache.get(
          job,
          project,
          ProgramFindings.class,
          () -> ProgramFindings.of(project, rules, job.targetsIn(project), bar::extend));
    } catch (RuntimeException | StackOverflowError fault) {
      failures.put(
          job.workspace().root(),
          "following data through the program: " + InternalFault.describe(fault));
      return ProgramFindings.NONE;
    }
  }

  /**
   * For one of its {@link #programs}. The work on the whole project is the longest, so it starts
   * first.
   */
  public <T> List<T> forEachFile(
      Job job, Consumer<Project> whole, Function<LoadedFile, List<T>> task) {
    skipped.putAll(job.skipped());
    failures.putAll(job.unreadable());
    if (hasNoWork(job)) {
      return List.of();
    }
    return watched(
        job,
        progress -> {
          Project project = open(job, progress);
          bindInputs(job, project);
          List<Supplier<List<T>>> tasks = new ArrayList<>();
          tasks.add(
              () -> {
                whole.accept(project);
                return List.of();
              });
          translationUnits(job, project)
              .forEach(file -> tasks.add(() -> attempt(project, file, task)));
          progress.begin("checking", tasks.size());
          return workers
              .map(
                  tasks,
                  work -> {
                    List<T> results = work.get();
                    progress.advance();
                    return results;
                  })
              .stream()
              .flatMap(List::stream)
              .toList();
        });
  }

  /** Asks one question of a whole program. A fault is recorded, and leaves no answer. */
  <T> Optional<T> ask(Job job, String what, Function<Project, T> question) {
    return hasNoWork(job)
        ? Optional.empty()
        : watched(
            job,
            progress -> {
              Project project = open(job, progress);
              bindInputs(job, project);
              return onWorker(
                  () -> {
                    try {
                      return Optional.of(question.apply(project));
                    } catch (RuntimeException | StackOverflowError fault) {
                      failures.put(
                          job.workspace().root(), what + ": " + InternalFault.describe(fault));
                      return Optional.empty();
                    }
                  });
            });
  }

  /** A change that only deletes files has no target, and can still break the others. */
  private static boolean hasNoWork(Job job) {
    return job.targets().isEmpty() && job.undone().isEmpty();
  }

  private Project open(Job job, Progress progress) {
    progress.begin("reading", job.workspace().sources().size());
    return job.open(workers, progress::advance);
  }

  private <T> T watched(Job job, Function<Progress, T> work) {
    HeapWatch heap = new HeapWatch();
    try (heap;
        Progress progress = new Progress(console)) {
      bar = progress;
      return work.apply(progress);
    } catch (OutOfMemoryError exhausted) {
      throw outOfMemory(job);
    } catch (IllegalStateException interrupted) {
      throw heap.gaveUp() && Thread.interrupted() ? outOfMemory(job) : interrupted;
    }
  }

  private UsageException outOfMemory(Job job) {
    long heap = Runtime.getRuntime().maxMemory();
    Path largest =
        job.workspace().sources().stream()
            .max(Comparator.comparingLong(file -> file.toFile().length()))
            .orElse(job.workspace().root());
    return new UsageException(
        "out of memory with "
            + Amounts.bytes(heap)
            + " for a project whose largest file is "
            + console.display(largest)
            + "; allow more with ACCLINT_JAVA_OPTS=-Xmx"
            + ((heap >> 29) + 2)
            + "g");
  }

  /** A file that others include is checked through them. */
  List<Path> translationUnits(Job job, Project project) {
    Settings settings = job.settings();
    NavigableSet<Path> files = new TreeSet<>();
    for (Path file : job.targets()) {
      List<Path> includers = project.includers(file);
      includers.stream().filter(includer -> !settings.isExcluded(includer)).forEach(files::add);
      if (includers.isEmpty() && !settings.isHeader(file) && !job.others().contains(file)) {
        files.add(file);
      }
    }
    for (Path file : Stream.concat(job.targets().stream(), job.others().stream()).toList()) {
      if (settings.isHeader(file)
          && project.includers(file).isEmpty()
          && holdsDirectives(file, job)) {
        skipped.put(file, "include files with directives that no source includes");
      }
    }
    return List.copyOf(files);
  }

  private static boolean holdsDirectives(Path file, Job job) {
    Optional<SourceFile> header = InputException.orEmpty(() -> job.workspace().read(file));
    return header.isPresent()
        && Stream.of("$acc", "$omp target")
            .anyMatch(mark -> Text.indexOf(header.get().text(), mark, 0) >= 0);
  }

  private <T> List<T> attempt(Project project, Path path, Function<LoadedFile, List<T>> task) {
    try {
      LoadedFile file = project.load(path);
      List<T> results = task.apply(file);
      Census own = Census.of(file);
      counted.merge(path, own, Census::with);
      BuildUse.Ported.of(file, own.coverage()).ifPresent(ported::add);
      checked.add(path);
      file.translations().forEach(translation -> checked.addAll(translation.text().includes()));

      return results;
    } catch (SkippedException left) {
      skipped.put(path, left.reason());
    } catch (InputException bad) {
      failures.put(path, bad.reason());
    } catch (RuntimeException | StackOverflowError fault) {
      failures.put(path, InternalFault.describe(fault));
    }
    return List.of();
  }

  /** A line marker can name any path, so only what a job may read is quoted. */
  private Optional<SourceFile> source(Path file, List<Job> jobs) {
    Snapshot snapshot = jobs.get(0).workspace().snapshot();
    boolean allowed =
        checked.contains(file) || jobs.stream().anyMatch(job -> job.workspace().mayRead(file));
    return allowed ? snapshot.tryRead(file) : Optional.empty();
  }

  /** Whether a finding is of the program that has the regions of this model. */
  public boolean isOf(Finding finding, Dialect model) {
    Set<Dialect> known = models.get(identity(finding));
    return known == null || model == Dialect.CONCURRENT || known.contains(model);
  }

  private List<Finding> noted(List<Finding> findings, Job program) {
    for (Finding finding : findings) {
      models
          .computeIfAbsent(identity(finding), key -> EnumSet.noneOf(Dialect.class))
          .addAll(program.workspace().dialects());
    }
    return findings;
  }

  /** Twins can have the same fault, and each has its own fix. */
  private static List<Object> identity(Finding finding) {
    return List.of(finding.rule(), finding.location(), finding.fix().map(Fix::range));
  }
}
