package dev.acclint.cli.report;

import dev.acclint.analyzer.finding.Amounts;
import dev.acclint.analyzer.traffic.TimeLoop;
import dev.acclint.cli.io.Surroundings;
import dev.acclint.cli.io.Terminal;
import dev.acclint.cli.report.TurnRows.Aside;
import dev.acclint.cli.report.TurnRows.Row;
import dev.acclint.cli.run.TurnSurvey;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;

/** One turn of a time loop, as `acclint plan` prints it. */
final class TurnText {
  /** How many conditions are listed under which nothing crosses. */
  private static final int MAX_STILL = 5;

  private final TurnSurvey turn;
  private final TurnRows words;
  private final List<String> lines = new ArrayList<>();

  TurnText(TurnSurvey turn, Surroundings console) {
    this.turn = turn;
    this.words = new TurnRows(turn, console);
  }

  void write(Writer out) throws IOException {
    TimeLoop loop = turn.loop();
    lines.add("");
    lines.add(
        words.place(loop.location()) + ": one turn of the loop in `" + loop.procedure() + "`");
    words.eachTurn().forEach(this::add);
    lines.add("  total: " + words.headline());
    words.totals().forEach(line -> lines.add("    " + line));
    List<TimeLoop.Saving> savings = words.savings();
    if (!savings.isEmpty()) {
      lines.add("  a port would save, in each turn:");
    }
    for (TimeLoop.Saving saving : savings) {
      lines.add(
          "    " + words.place(saving.host().origin().location()) + ": " + words.text(saving));
    }
    List<Aside> asides = words.asides();
    if (!asides.isEmpty()) {
      lines.add("  under conditions, and not in the total:");
    }
    asides.stream().filter(aside -> !aside.bytes().isZero()).forEach(this::add);
    List<Aside> still = asides.stream().filter(aside -> aside.bytes().isZero()).toList();
    still.stream().limit(MAX_STILL).forEach(this::add);
    if (still.size() > MAX_STILL) {
      lines.add(
          "    and "
              + Amounts.count(still.size() - MAX_STILL)
              + " more with no transfer, which the JSON lists");
    }
    for (String line : lines) {
      out.write(Terminal.printable(line) + "\n");
    }
  }

  private void add(Aside aside) {
    lines.add(
        "    "
            + words.place(aside.condition().location())
            + ": "
            + aside.condition().text()
            + ": "
            + words.text(aside));
  }

  private void add(Row row) {
    lines.add(
        "  "
            + "%-10s ".formatted(row.lane().label)
            + words.place(row.origin().location())
            + ": "
            + words.text(row)
            + (row.isTransfer() ? ": " + TurnRows.bytes(row.bytes()) : ""));
  }
}
