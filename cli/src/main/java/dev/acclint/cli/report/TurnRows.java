package dev.acclint.cli.report;

import dev.acclint.analyzer.finding.Amounts;
import dev.acclint.analyzer.loops.LoopVerdict;
import dev.acclint.analyzer.plan.PlannedLoop;
import dev.acclint.analyzer.platform.Memory;
import dev.acclint.analyzer.source.Location;
import dev.acclint.analyzer.source.Text;
import dev.acclint.analyzer.traffic.Amount;
import dev.acclint.analyzer.traffic.Condition;
import dev.acclint.analyzer.traffic.TimeLoop;
import dev.acclint.cli.io.Surroundings;
import dev.acclint.cli.run.TurnSurvey;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The words for one turn, which the text and the HTML page share. */
record TurnRows(TurnSurvey turn, Surroundings console) {
  private static final int MAX_NAMES = 6;
  private static final int MAX_PRODUCTS = 4;
  private static final int MAX_SAVINGS = 10;

  /** Where something happens. */
  enum Lane {
    HOST("host"),
    DEVICE("device"),
    TO_HOST("to host"),
    TO_DEVICE("to device");

    final String label;

    Lane(String label) {
      this.label = label;
    }
  }

  /**
   * A host loop, host statements or kernels that follow each other, or what one directive moves one
   * way.
   */
  record Row(Lane lane, List<TimeLoop.Entry> entries) {
    boolean isTransfer() {
      return entries.get(0) instanceof TimeLoop.Transfer;
    }

    TimeLoop.Origin origin() {
      return entries.get(0).origin();
    }

    Amount bytes() {
      return bytesOf(entries);
    }
  }

  /** All that happens under one outermost condition. */
  record Aside(Condition condition, List<TimeLoop.Entry> entries) {
    Amount bytes() {
      return bytesOf(entries);
    }
  }

  List<Row> eachTurn() {
    return rows(turn.loop().entries().stream().filter(TimeLoop.Entry::inEachTurn).toList());
  }

  /** Those that hold a transfer or host code, the one that may move most first. */
  List<Aside> asides() {
    Map<Condition, List<TimeLoop.Entry>> all = new LinkedHashMap<>();
    for (TimeLoop.Entry entry : turn.loop().entries()) {
      if (!entry.inEachTurn()) {
        all.computeIfAbsent(entry.origin().conditions().get(0), key -> new ArrayList<>())
            .add(entry);
      }
    }
    double extent = turn.loop().trialExtent();
    return all.entrySet().stream()
        .filter(one -> !one.getValue().stream().allMatch(TimeLoop.Launch.class::isInstance))
        .map(one -> new Aside(one.getKey(), one.getValue()))
        .sorted(Comparator.comparingDouble(aside -> -aside.bytes().at(extent)))
        .toList();
  }

  static List<Row> rows(List<TimeLoop.Entry> entries) {
    List<Row> rows = new ArrayList<>();
    for (TimeLoop.Entry entry : entries) {
      Lane lane =
          entry instanceof TimeLoop.Transfer transfer
              ? transfer.toDevice() ? Lane.TO_DEVICE : Lane.TO_HOST
              : entry instanceof TimeLoop.Host ? Lane.HOST : Lane.DEVICE;
      Row last = rows.isEmpty() ? null : rows.get(rows.size() - 1);
      if (last != null && last.lane() == lane && continues(last.entries().get(0), entry)) {
        last.entries().add(entry);
      } else {
        rows.add(new Row(lane, new ArrayList<>(List.of(entry))));
      }
    }
    return rows;
  }

  private static boolean continues(TimeLoop.Entry first, TimeLoop.Entry next) {
    if (first instanceof TimeLoop.Host one && next instanceof TimeLoop.Host other) {
      return one.sort() != TimeLoop.Sort.LOOP
          && one.sort() == other.sort()
          && one.origin().calls().equals(other.origin().calls())
          && one.origin().times().equals(other.origin().times());
    }
    return first instanceof TimeLoop.Launch || first.origin().equals(next.origin());
  }

  String headline() {
    TimeLoop loop = turn.loop();
    return (loop.bytes().isZero()
            ? loop.all(TimeLoop.Transfer.class).findAny().isEmpty()
                ? "nothing crosses"
                : "data crosses only under conditions"
            : bytes(loop.bytes()) + " in each turn")
        + (loop.complete() ? "" : ", as far as its calls were followed: they are too many");
  }

  /** What makes up the total. */
  List<String> totals() {
    TimeLoop loop = turn.loop();
    List<String> lines = new ArrayList<>();
    if (!loop.bytes().isZero()) {
      lines.add("to the host: " + bytes(loop.bytes(transfer -> !transfer.toDevice())));
      lines.add("to the device: " + bytes(loop.bytes(TimeLoop.Transfer::toDevice)));
    }
    Amount unused = loop.bytes(transfer -> !transfer.used());
    if (!unused.isZero()) {
      lines.add("for no host code that runs in each turn: " + bytes(unused));
    }
    if (loop.memory() != Memory.SEPARATE) {
      lines.add(
          "not counted: "
              + (loop.memory() == Memory.MANAGED ? "allocated arrays are" : "all data is")
              + " in "
              + loop.memory().spelling()
              + " memory, which moves by pages where the host touches it");
    }
    return lines;
  }

  String text(Row row) {
    TimeLoop.Entry first = row.entries().get(0);
    if (first instanceof TimeLoop.Host) {
      return host(row.entries().stream().map(TimeLoop.Host.class::cast).toList());
    }
    if (first instanceof TimeLoop.Transfer transfer) {
      return (transfer.cause() == TimeLoop.Cause.IMPLICIT ? "implicit copy of " : "")
          + names(row.entries().stream().map(entry -> ((TimeLoop.Transfer) entry).name()).toList())
          + times(transfer.origin());
    }
    return Amounts.counted(row.entries().size(), "kernel")
        + " in "
        + names(row.entries().stream().map(entry -> entry.origin().procedure().name()).toList());
  }

  /** What is in it, in one line. */
  String text(Aside aside) {
    long hosts = aside.entries().stream().filter(TimeLoop.Host.class::isInstance).count();
    return aside.bytes().isZero()
        ? "no transfer; the host touches mapped data in " + Amounts.counted(hosts, "place")
        : names(
                aside.entries().stream()
                    .filter(TimeLoop.Transfer.class::isInstance)
                    .map(entry -> ((TimeLoop.Transfer) entry).name())
                    .toList())
            + ": at most "
            + bytes(aside.bytes());
  }

  List<TimeLoop.Saving> savings() {
    return turn.loop().savings().stream().limit(MAX_SAVINGS).toList();
  }

  String text(TimeLoop.Saving saving) {
    List<String> parts = new ArrayList<>();
    if (!saving.alone().isZero()) {
      parts.add(bytes(saving.alone()));
    }
    if (!saving.shared().isZero()) {
      parts.add(
          bytes(saving.shared())
              + " together with "
              + some(
                  saving.others().stream()
                      .map(
                          host ->
                              placeFrom(
                                  saving.host().origin().location(), host.origin().location()))
                      .toList(),
                  3));
    }
    return String.join(", and ", parts)
        + turn.verdictOf(saving.host())
            .map(
                loop ->
                    "; "
                        + Text.lower(loop.verdict().kind().name())
                        + (loop.verdict().kind() == LoopVerdict.Kind.PARALLEL
                            ? ""
                            : ": " + loop.verdict().reason()))
            .orElse(saving.host().sort() == TimeLoop.Sort.STATEMENT ? "; a statement" : "");
  }

  private String placeFrom(Location here, Location there) {
    return there.file().equals(here.file()) ? "line " + there.line() : place(there);
  }

  String place(Location location) {
    return console.display(location.file()) + ":" + location.line();
  }

  /** `1.5 MiB`, or `8*nx*ny bytes + 16 bytes`. */
  static String bytes(Amount amount) {
    if (amount.number().isPresent()) {
      return Amounts.bytes(amount.known());
    }
    List<String> products = amount.products();
    List<String> open = amount.known() == 0 ? products : products.subList(0, products.size() - 1);
    int more = open.size() - MAX_PRODUCTS;
    return String.join(" + ", open.subList(0, Math.min(open.size(), MAX_PRODUCTS)))
        + " bytes"
        + (amount.known() == 0 ? "" : " + " + Amounts.bytes(amount.known()))
        + (more > 0 ? " + " + Amounts.counted(more, "more term") : "");
  }

  private String host(List<TimeLoop.Host> hosts) {
    TimeLoop.Host host = hosts.get(0);
    List<String> parts = new ArrayList<>();
    List<String> reads = hosts.stream().flatMap(one -> one.reads().stream()).toList();
    List<String> writes = hosts.stream().flatMap(one -> one.writes().stream()).toList();
    if (!reads.isEmpty()) {
      parts.add("reads " + names(reads));
    }
    if (!writes.isEmpty()) {
      parts.add("writes " + names(writes));
    }
    String sort =
        switch (host.sort()) {
          case STATEMENT -> hosts.size() == 1 ? "a statement" : hosts.size() + " statements";
          case INPUT_OUTPUT -> "input or output";
          case LOOP ->
              turn.verdictOf(host)
                  .map(PlannedLoop::verdict)
                  .filter(verdict -> verdict.kind() != LoopVerdict.Kind.UNKNOWN)
                  .map(verdict -> "a " + Text.lower(verdict.kind().name()) + " loop")
                  .orElse("a loop");
        };
    return sort
        + " in `"
        + host.origin().procedure().name()
        + "`"
        + times(host.origin())
        + ": "
        + String.join("; ", parts);
  }

  private static String times(TimeLoop.Origin origin) {
    return origin.times().equals(Amount.ONE) ? "" : ", " + origin.times().formula() + " times";
  }

  private static String names(List<String> names) {
    return some(names.stream().distinct().map(name -> "`" + name + "`").toList(), MAX_NAMES);
  }

  private static String some(List<String> all, int most) {
    return all.size() <= most + 1
        ? String.join(", ", all)
        : String.join(", ", all.subList(0, most)) + " and " + (all.size() - most) + " more";
  }

  private static Amount bytesOf(List<TimeLoop.Entry> entries) {
    return Amount.sum(
        entries.stream()
            .filter(TimeLoop.Transfer.class::isInstance)
            .map(entry -> ((TimeLoop.Transfer) entry).bytes()));
  }
}
