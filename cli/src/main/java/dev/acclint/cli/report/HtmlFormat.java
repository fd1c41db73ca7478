package dev.acclint.cli.report;

import static dev.acclint.cli.io.Json.object;

import dev.acclint.analyzer.finding.Finding;
import dev.acclint.analyzer.source.Location;
import dev.acclint.analyzer.source.SourceFile;
import dev.acclint.cli.io.Json;
import dev.acclint.cli.io.Resources;
import dev.acclint.cli.io.Terminal;
import dev.acclint.cli.run.RegionSurvey;
import dev.acclint.cli.run.TurnSurvey;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * One page for a port's review, which needs no network. Its script builds it from embedded JSON.
 */
final class HtmlFormat implements Format {
  private static final int CONTEXT = 2;
  private static final int MAX_LINE = 400;

  private final List<RegionSurvey> regions;
  private final List<TurnSurvey> turns;
  private final Map<String, Map<Integer, String>> sources = new TreeMap<>();

  HtmlFormat(List<RegionSurvey> regions, List<TurnSurvey> turns) {
    this.turns = turns;
    this.regions = regions;
  }

  @Override
  public void write(Report report, Writer out) throws IOException {
    KernelsReport kernels = new KernelsReport(regions, report);
    StringWriter json = new StringWriter();
    Json.write(
        object(
            "summary",
            SummaryLines.of(report),
            "findings",
            report.findings().stream()
                .sorted(Comparator.comparing(Finding::severity))
                .map(finding -> finding(finding, report))
                .toList(),
            "regions",
            kernels.inSourceOrder().stream()
                .map(
                    region -> {
                      Map<String, Object> entry =
                          place(region.profile().location(), KernelsReport.title(region), report);
                      entry.put("details", kernels.details(region));
                      return entry;
                    })
                .toList(),
            "turns",
            turns.stream()
                .map(
                    turn ->
                        new TurnLanes(
                                new TurnRows(turn, report.console()),
                                (at, text) -> place(at, text, report))
                            .tree())
                .toList(),
            "sources",
            sources),
        json);
    // Without `<`, no text can end the element that holds the data.
    out.write(
        Resources.text("report.html")
            .replace("${script}", Resources.text("report.js"))
            .replace("${data}", json.toString().replaceAll("\n *", "").replace("<", "\\u003c")));
  }

  private Map<String, Object> finding(Finding finding, Report report) {
    List<Map<String, Object>> places = new ArrayList<>();
    finding
        .related()
        .forEach(related -> places.add(place(related.location(), related.message(), report)));
    int number = 0;
    for (Finding.Place step : finding.flow()) {
      places.add(place(step.location(), ++number + ". " + step.message(), report));
    }
    List<String> remarks = report.remarks(finding);
    Map<String, Object> entry = place(finding.location(), report.headline(finding), report);
    entry.putAll(
        object(
            "rule",
            finding.rule(),
            "level",
            finding.severity().spelling(),
            "places",
            places,
            "remarks",
            remarks.subList(places.size(), remarks.size())));
    return entry;
  }

  /** Also keeps the lines around it, each once for the whole page. */
  private Map<String, Object> place(Location at, String message, Report report) {
    String path = report.path(at.file());
    SourceFile file = report.outcome().sources().apply(at.file()).orElse(null);
    int last = file == null ? 0 : Math.min(file.lineCount(), at.line() + CONTEXT);
    for (int number = Math.max(1, at.line() - CONTEXT); file != null && number <= last; number++) {
      String line = file.line(number);
      String shown = Terminal.printable(line.substring(0, Math.min(line.length(), MAX_LINE)));
      sources.computeIfAbsent(path, key -> new TreeMap<>()).put(number, shown);
    }
    return object("file", path, "line", at.line(), "message", message);
  }
}
