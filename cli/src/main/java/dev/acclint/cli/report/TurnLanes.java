package dev.acclint.cli.report;

import static dev.acclint.cli.io.Json.object;

import dev.acclint.analyzer.source.Location;
import dev.acclint.analyzer.traffic.TimeLoop;
import dev.acclint.cli.report.TurnRows.Aside;
import dev.acclint.cli.report.TurnRows.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/** The data from which the HTML page draws one turn of a time loop. */
final class TurnLanes {
  /** An option can hold a whole model that nobody ported. */
  private static final int MAX_ROWS_ASIDE = 60;

  private final TurnRows words;
  private final BiFunction<Location, String, Map<String, Object>> place;
  private final double extent;

  /** The function makes a place with a message, and keeps its lines for the page. */
  TurnLanes(TurnRows words, BiFunction<Location, String, Map<String, Object>> place) {
    this.words = words;
    this.place = place;
    this.extent = words.turn().loop().trialExtent();
  }

  Map<String, Object> tree() {
    TimeLoop loop = words.turn().loop();
    Map<String, Object> tree =
        place.apply(loop.location(), "the loop in `" + loop.procedure() + "`");
    tree.putAll(
        object(
            "total", words.headline(),
            "parts", words.totals(),
            "rows", rows(words.eachTurn()),
            "savings",
                words.savings().stream()
                    .map(one -> place.apply(one.host().origin().location(), words.text(one)))
                    .toList(),
            "asides", words.asides().stream().map(this::aside).toList()));
    return tree;
  }

  private Map<String, Object> aside(Aside aside) {
    List<Row> all = TurnRows.rows(aside.entries());
    List<Row> shown = all.subList(0, Math.min(all.size(), MAX_ROWS_ASIDE));
    Map<String, Object> tree =
        place.apply(
            aside.condition().location(),
            "`" + aside.condition().text() + "`: " + words.text(aside));
    tree.putAll(object("rows", rows(shown), "more", all.size() - shown.size()));
    return tree;
  }

  /** Each transfer has its share of the largest. */
  private List<Map<String, Object>> rows(List<Row> rows) {
    double largest = rows.stream().mapToDouble(row -> row.bytes().at(extent)).reduce(1, Math::max);
    List<Map<String, Object>> trees = new ArrayList<>();
    for (Row row : rows) {
      Map<String, Object> tree = place.apply(row.origin().location(), words.text(row));
      tree.putAll(
          object(
              "lane",
              row.lane().label.replace(' ', '-'),
              "bytes",
              row.isTransfer() ? TurnRows.bytes(row.bytes()) : "",
              "share",
              row.bytes().at(extent) / largest));
      trees.add(tree);
    }
    return trees;
  }
}
