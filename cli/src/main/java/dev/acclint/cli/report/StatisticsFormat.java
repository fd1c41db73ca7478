package dev.acclint.cli.report;

import dev.acclint.analyzer.finding.Finding;
import dev.acclint.cli.io.Json;
import java.io.IOException;
import java.io.Writer;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The number of findings per rule and level, most first. */
public record StatisticsFormat(boolean json) implements Format {
  @Override
  public void write(Report report, Writer out) throws IOException {
    List<List<Finding>> groups =
        report.findings().stream()
            .collect(
                Collectors.groupingBy(
                    f -> f.rule() + " " + f.severity(), TreeMap::new, Collectors.toList()))
            .values()
            .stream()
            .sorted(Comparator.comparingInt(group -> -group.size()))
            .toList();
    if (json) {
      Json.write(
          Json.object(
              "version",
              JsonFormat.VERSION,
              "statistics",
              groups.stream()
                  .map(
                      g ->
                          Json.object(
                              "rule",
                              g.get(0).rule(),
                              "level",
                              g.get(0).severity().spelling(),
                              "count",
                              g.size()))
                  .toList()),
          out);
    } else {
      TextTable table = new TextTable(">count", "level", "rule");
      groups.forEach(
          group ->
              table.add(
                  Integer.toString(group.size()),
                  group.get(0).severity().spelling(),
                  group.get(0).rule()));
      table.write(out);
    }
  }
}
