package dev.acclint.cli.command;

import dev.acclint.analyzer.project.Workers;
import dev.acclint.cli.Console;
import dev.acclint.cli.UsageException;
import dev.acclint.cli.config.Settings;
import dev.acclint.cli.config.Values;
import dev.acclint.cli.run.Job;
import dev.acclint.cli.run.Planner;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that reads source. */
final class AnalysisOptions {
  @Option(names = "-D", paramLabel = "NAME[=VALUE]", description = "Define a macro.")
  private List<String> defines = new ArrayList<>();

  @Option(names = "-U", paramLabel = "NAME", description = "Keep a macro undefined.")
  private List<String> undefines = new ArrayList<>();

  @Option(names = "-I", paramLabel = "DIR", description = "Look here for includes first.")
  private List<Path> includes = new ArrayList<>();

  @Option(
      names = "--default-real",
      paramLabel = "4|8",
      description = "Bytes of a default real (4).")
  private @Nullable String defaultReal;

  @Option(
      names = "--form",
      paramLabel = "auto|free|fixed",
      description = "Source form (auto: from the content).")
  private @Nullable String form;

  @Option(
      names = "--gpu",
      paramLabel = "NAME",
      description = "a100 (the default), h100, h200, v100, p100, k80, m2090, or a profile file.")
  private @Nullable String gpu;

  @Option(
      names = "--compiler",
      paramLabel = "NAME[:VERSION]",
      description = "nvhpc, pgi, gfortran, cray or flang.")
  private @Nullable String compiler;

  @Option(
      names = "--assume",
      paramLabel = "NAME=VALUE",
      description = "The value of a run-time size, such as n=500.")
  private List<String> assumptions = new ArrayList<>();

  @Option(
      names = "--select",
      paramLabel = "RULE",
      split = ",",
      description = "Run only these rules or groups, or ALL.")
  private List<String> select = new ArrayList<>();

  @Option(
      names = "--extend-select",
      paramLabel = "RULE",
      split = ",",
      description = "Run these as well.")
  private List<String> extendSelect = new ArrayList<>();

  @Option(names = "--ignore", paramLabel = "RULE", split = ",", description = "Do not run these.")
  private List<String> ignore = new ArrayList<>();

  @Option(names = "--threads", paramLabel = "N", description = "Worker threads (one per core).")
  private int threads = Runtime.getRuntime().availableProcessors();

  Workers workers() {
    if (threads < 1) {
      throw new UsageException("--threads must be at least 1");
    }
    return new Workers(threads);
  }

  List<Job> plan(List<Path> paths, Console console) {
    return new Planner(console, settings -> applyTo(settings, console)).plan(paths);
  }

  /** Lays the flags over what the project's configuration says. */
  private void applyTo(Settings settings, Console console) {
    defines.forEach(settings.compile::define);
    undefines.forEach(settings.compile::undefine);
    settings.compile.includeFirst(includes.stream().map(console::resolve).toList());
    Optional.ofNullable(defaultReal).ifPresent(settings.compile::defaultReal);
    Optional.ofNullable(form).ifPresent(settings.compile::form);
    Optional.ofNullable(gpu).ifPresent(name -> settings.gpu = Values.gpu(name, console.folder()));
    Optional.ofNullable(compiler).ifPresent(name -> settings.compiler = Values.compiler(name));
    assumptions.forEach(settings::assume);
    settings.selectRules(select, extendSelect, ignore);
  }
}
