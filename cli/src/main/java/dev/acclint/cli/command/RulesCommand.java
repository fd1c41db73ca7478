package dev.acclint.cli.command;

import dev.acclint.cli.Console;
import dev.acclint.cli.ExitStatus;
import dev.acclint.cli.RulePage;
import dev.acclint.rules.Rule;
import dev.acclint.rules.Rules;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

/** `acclint rules`. */
@Command(name = "rules", description = "List the rules.")
public final class RulesCommand implements Callable<Integer> {
  private final Console console;

  public RulesCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() {
    for (Rules.Group group : Rules.GROUPS) {
      console.out().println(group.name() + ":");
      for (Rule rule : group.rules()) {
        console
            .out()
            .printf(
                "  %-27s %s%s%n",
                rule.name(),
                RulePage.of(rule.name()).summary(),
                rule.isOnByDefault() ? "" : " (off by default)");
      }
    }
    return ExitStatus.CLEAN;
  }
}
