package dev.acclint.cli.command;

import dev.acclint.cli.Console;
import dev.acclint.cli.ExitStatus;
import dev.acclint.cli.Main;
import dev.acclint.cli.config.Values;
import dev.acclint.rules.Rules;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** `acclint completion`. */
@Command(
    name = "completion",
    description = "Print shell completion. Load it with: source <(acclint completion)")
public final class CompletionCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "SHELL",
      arity = "0..1",
      description = "bash or zsh; one script serves both.")
  private String shell = "bash";

  private final Console console;

  public CompletionCommand(Console console) {
    this.console = console;
  }

  /** Offers the rules' names to the shell. */
  public static final class RuleNames implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Rules.names().iterator();
    }
  }

  @Override
  public Integer call() {
    Values.oneOf("the shell", shell, List.of("bash", "zsh"));
    console.out().print(AutoComplete.bash("acclint", Main.commandLine(console, "")));
    return ExitStatus.CLEAN;
  }
}
