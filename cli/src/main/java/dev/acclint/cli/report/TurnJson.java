package dev.acclint.cli.report;

import static dev.acclint.cli.io.Json.object;

import dev.acclint.analyzer.source.Location;
import dev.acclint.analyzer.source.Text;
import dev.acclint.analyzer.traffic.Amount;
import dev.acclint.analyzer.traffic.TimeLoop;
import dev.acclint.cli.io.Surroundings;
import dev.acclint.cli.run.TurnSurvey;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** One of the `turns` of `acclint plan`. */
record TurnJson(TurnSurvey turn, Surroundings console) {
  Map<String, Object> tree() {
    TimeLoop loop = turn.loop();
    Map<String, Object> tree = place(loop.location());
    tree.put("procedure", loop.procedure());
    tree.putAll(bytes(loop.bytes()));
    tree.putAll(entries(true));
    tree.putAll(
        object(
            "conditional",
            entries(false),
            "savings",
            loop.savings().stream().map(this::saving).toList(),
            "complete",
            loop.complete()));
    return tree;
  }

  private Map<String, Object> entries(boolean inEachTurn) {
    List<Map<String, Object>> host = new ArrayList<>();
    List<Map<String, Object>> transfers = new ArrayList<>();
    List<Map<String, Object>> kernels = new ArrayList<>();
    List<TimeLoop.Entry> entries = turn.loop().entries();
    for (int order = 0; order < entries.size(); order++) {
      TimeLoop.Entry entry = entries.get(order);
      if (entry.inEachTurn() != inEachTurn) {
        continue;
      }
      Map<String, Object> tree = origin(entry.origin(), order);
      if (entry instanceof TimeLoop.Host own) {
        tree.putAll(object("kind", word(own.sort()), "reads", own.reads(), "writes", own.writes()));
        host.add(tree);
      } else if (entry instanceof TimeLoop.Transfer transfer) {
        tree.putAll(transfer(transfer));
        transfers.add(tree);
      } else {
        kernels.add(tree);
      }
    }
    return object("host", host, "transfers", transfers, "kernels", kernels);
  }

  private Map<String, Object> origin(TimeLoop.Origin origin, int order) {
    Map<String, Object> tree = place(origin.location());
    tree.putAll(
        object(
            "procedure",
            origin.procedure().name(),
            "order",
            order,
            "times",
            origin.times().formula(),
            "calls",
            origin.calls().stream().map(this::place).toList()));
    if (!origin.conditions().isEmpty()) {
      tree.put(
          "conditions",
          origin.conditions().stream()
              .map(
                  condition -> {
                    Map<String, Object> one = place(condition.location());
                    one.put("text", condition.text());
                    return one;
                  })
              .toList());
    }
    return tree;
  }

  private Map<String, Object> transfer(TimeLoop.Transfer transfer) {
    Map<String, Object> tree =
        object(
            "name",
            transfer.name(),
            "to",
            transfer.toDevice() ? "device" : "host",
            "cause",
            word(transfer.cause()));
    tree.putAll(bytes(transfer.bytes()));
    tree.put("for", places(transfer.users()));
    return tree;
  }

  private Map<String, Object> saving(TimeLoop.Saving saving) {
    Map<String, Object> tree = place(saving.host().origin().location());
    tree.put("kind", word(saving.host().sort()));
    turn.verdictOf(saving.host())
        .ifPresent(
            loop ->
                tree.putAll(
                    object(
                        "verdict",
                        word(loop.verdict().kind()),
                        "reason",
                        loop.verdict().reason())));
    tree.putAll(bytes(saving.alone()));
    tree.putAll(object("shared", bytes(saving.shared()), "with", places(saving.others())));
    return tree;
  }

  /** A number only if all of it is known. */
  private static Map<String, Object> bytes(Amount amount) {
    return amount.number().isPresent()
        ? object("bytes", amount.known())
        : object("formula", amount.formula());
  }

  private List<Map<String, Object>> places(List<TimeLoop.Host> hosts) {
    return hosts.stream().map(host -> place(host.origin().location())).toList();
  }

  private Map<String, Object> place(Location location) {
    return object("file", console.display(location.file()), "line", location.line());
  }

  private static String word(Enum<?> constant) {
    return Text.lower(constant.name()).replace('_', '-');
  }
}
