package dev.acclint.cli.command;

import static dev.acclint.cli.io.Json.object;

import dev.acclint.analyzer.finding.Amounts;
import dev.acclint.analyzer.finding.Finding;
import dev.acclint.analyzer.model.Memo;
import dev.acclint.cli.config.Choices;
import dev.acclint.cli.diagnose.Causes;
import dev.acclint.cli.diagnose.ErrorLog;
import dev.acclint.cli.diagnose.ErrorSite;
import dev.acclint.cli.diagnose.LogText;
import dev.acclint.cli.io.ExitStatus;
import dev.acclint.cli.io.Json;
import dev.acclint.cli.io.Output;
import dev.acclint.cli.io.Surroundings;
import dev.acclint.cli.io.Terminal;
import dev.acclint.cli.io.UsageException;
import dev.acclint.cli.report.Format;
import dev.acclint.cli.report.JsonFormat;
import dev.acclint.cli.report.Report;
import dev.acclint.cli.report.SummaryLines;
import dev.acclint.cli.run.Analysis;
import dev.acclint.cli.run.Job;
import dev.acclint.cli.run.Outcome;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** `acclint diagnose`. */
@Command(
    name = "diagnose",
    description = "Go from a compiler's or a run's error to the lines that can cause it.",
    sortOptions = false)
public final class DiagnoseCommand implements Callable<Integer> {
  private static final int CAUSES_SHOWN = 10;
  private static final String UNKNOWN =
      "The log holds no OpenACC or OpenMP error that acclint knows.";
  private static final String UNKNOWN_NEXT =
      "Run acclint check; for a run-time failure, run again with NV_ACC_NOTIFY=1, GOMP_DEBUG=1 or"
          + " LIBOMPTARGET_INFO=-1, and keep standard error.";

  @Parameters(
      index = "0",
      paramLabel = "LOG",
      description = "The output with the error; - for standard input.")
  private String logName = "";

  @Parameters(
      index = "1..*",
      paramLabel = "PATH",
      description = "Files or folders; the current folder by default.")
  private List<Path> paths = new ArrayList<>();

  @Option(
      names = "--output-format",
      paramLabel = "FORMAT",
      description = "text (the default), concise or json.")
  private String format = "text";

  @Mixin private AnalysisOptions options = new AnalysisOptions();

  private final Surroundings console;

  public DiagnoseCommand(Surroundings console) {
    this.console = console;
  }

  @Override
  public Integer call() {
    Choices.oneOf("--output-format", format, List.of("text", "concise", "json"));
    List<ErrorLog> errors = readLog();
    List<Job> jobs = options.plan(paths, console);
    Analysis analysis = new Analysis(console, options.workers());
    Outcome all = analysis.lint(jobs);
    // A finding that the team has accepted can still be the cause.
    List<Finding> findings =
        Stream.concat(all.findings().stream(), all.suppressed().stream()).toList();
    Memo<ErrorLog, List<Finding>> known = new Memo<>();
    Function<ErrorLog, List<Finding>> causesOf =
        error ->
            known.get(
                error,
                key -> {
                  ErrorSite site = ErrorSite.of(error, jobs, analysis);
                  return Causes.of(
                      error,
                      site,
                      findings.stream()
                          .filter(
                              finding ->
                                  site.models().isEmpty()
                                      || site.models().stream()
                                          .anyMatch(model -> analysis.isOf(finding, model)))
                          .toList());
                });
    // One error often comes with another that names the same place more exactly.
    Optional<ErrorLog> log =
        errors.stream()
            .filter(error -> error.file().isPresent() || error.equals(errors.get(0)))
            .filter(error -> !causesOf.apply(error).isEmpty())
            .findFirst()
            .or(() -> errors.stream().findFirst());
    List<Finding> causes = log.map(causesOf).orElse(List.of());
    Report report =
        new Report(
            all.showing(
                format.equals("json") ? causes : causes.stream().limit(CAUSES_SHOWN).toList()),
            console);
    Output.write(
        console,
        Optional.empty(),
        out -> {
          if (format.equals("json")) {
            writeJson(log, report, out);
          } else {
            writeText(log, causes.size(), report, out);
          }
        });
    SummaryLines.gaps(report).forEach(console::remark);
    return !all.failures().isEmpty()
        ? ExitStatus.FAILURE
        : causes.isEmpty() ? ExitStatus.CLEAN : ExitStatus.FINDINGS;
  }

  private List<ErrorLog> readLog() {
    try (InputStream in =
        logName.equals("-")
            ? console.in()
            : Files.newInputStream(console.resolve(Path.of(logName)))) {
      LogText text = LogText.read(in, logName);
      List<ErrorLog> errors = ErrorLog.read(text);
      if (errors.isEmpty() && text.isBinary()) {
        throw new UsageException(logName + ": it is binary data, not the text of a log");
      }
      return errors;
    } catch (IOException unreadable) {
      throw UsageException.about(logName, unreadable);
    }
  }

  private void writeText(Optional<ErrorLog> known, int causes, Report report, Writer out)
      throws IOException {
    if (known.isEmpty()) {
      out.write(UNKNOWN + "\nnext: " + UNKNOWN_NEXT + "\n");
      return;
    }
    ErrorLog log = known.get();
    out.write("log: " + Terminal.printable(log.message()) + "\n");
    out.write("meaning: " + log.symptom().meaning() + "\n");
    if (!log.clues().isEmpty()) {
      out.write("the log names: " + Terminal.printable(log.clues()) + "\n");
    }
    out.write("\n");
    if (causes == 0) {
      out.write(
          "acclint found no cause for this error in the source.\nnext: " + log.nextStep() + "\n");
    } else {
      out.write(
          Amounts.counted(causes, "finding")
              + " can cause it"
              + (causes > CAUSES_SHOWN
                  ? "; the " + CAUSES_SHOWN + " likeliest"
                  : causes > 1 ? ", likeliest first" : "")
              + ":\n\n");
      Format.named(format, console.wantsColour(), List::of, List::of).write(report, out);
      out.write(log.traceHint().map(hint -> "next: " + hint + "\n").orElse(""));
    }
  }

  private static void writeJson(Optional<ErrorLog> log, Report report, Writer out)
      throws IOException {
    Json.write(
        object(
            "version",
            JsonFormat.VERSION,
            "error",
            log.map(
                error ->
                    object(
                        "message",
                        error.message(),
                        "meaning",
                        error.symptom().meaning(),
                        "file",
                        error.file(),
                        "line",
                        error.line().stream().boxed().findFirst(),
                        "routine",
                        error.routine(),
                        "variable",
                        error.variable())),
            "causes",
            report.findings().stream().map(finding -> JsonFormat.finding(finding, report)).toList(),
            "nextStep",
            log.map(ErrorLog::nextStep).orElse(UNKNOWN_NEXT)),
        out);
  }
}
