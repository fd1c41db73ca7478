package dev.acclint.rules.data;

import dev.acclint.analyzer.acc.Declares;
import dev.acclint.analyzer.acc.Sharing;
import dev.acclint.analyzer.data.DataFlow;
import dev.acclint.analyzer.data.Event;
import dev.acclint.analyzer.data.Events;
import dev.acclint.analyzer.data.GlobalMappings;
import dev.acclint.analyzer.data.Hazard;
import dev.acclint.analyzer.finding.Finding;
import dev.acclint.analyzer.finding.Severity;
import dev.acclint.analyzer.flow.Accesses;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.model.Variable;
import dev.acclint.analyzer.source.Location;
import dev.acclint.analyzer.syntax.ClauseKind;
import dev.acclint.rules.Check;
import java.util.List;
import java.util.Optional;

/** One side reads what is current only on the other. */
public final class StaleCopy extends DataRule {
  @Override
  public String name() {
    return "stale-copy";
  }

  @Override
  void follow(Procedure procedure, Check check) {
    DataFlow.hazards(procedure, Hazard.Stale.class).stream()
        .filter(stale -> !hasNoDeviceCopy(stale.at(), procedure))
        .forEach(stale -> check.report(finding(stale.cause(), stale.at())));
    for (Hazard.LeftBehind left : DataFlow.hazards(procedure, Hazard.LeftBehind.class)) {
      Event write = left.at();
      Variable variable = write.about().root();
      readFirstOnDevice(variable, write)
          .filter(
              read ->
                  GlobalMappings.isNeverNamed(
                      variable,
                      procedure,
                      kind ->
                          kind == ClauseKind.DEVICE
                              || kind == ClauseKind.COPYIN
                              || kind == ClauseKind.COPY))
          .ifPresent(
              read ->
                  check.report(
                      finding(write, read, write.location())
                          .related(left.mapping().origin(), "created on the device here")));
    }
  }

  /** A local that nothing maps is absent, not stale. */
  private static boolean hasNoDeviceCopy(Event read, Procedure procedure) {
    Variable root = read.about().root();
    return procedure.owns(root)
        && root.isLocal()
        && !Declares.visibly(root, procedure)
        && procedure.body().withDirectives().stream()
            .flatMap(node -> Sharing.listedOn(node).stream())
            .filter(item -> item.clause().kind().createsCopy())
            .noneMatch(item -> item.datum().root().equals(root.datum()))
        && Accesses.naming(procedure, root).stream()
            .noneMatch(node -> Procedure.callsOpenAcc(node.statement()));
  }

  /** A region of the variable's own file that reads it, where none there sets it afresh. */
  private static Optional<Event> readFirstOnDevice(Variable variable, Event write) {
    List<Event> first =
        variable.scope().translation().procedures().stream()
            .filter(Procedure::hasDirectives)
            .flatMap(procedure -> procedure.body().computeRegions().stream())
            .flatMap(
                region ->
                    Events.ofDirective(region).stream()
                        .filter(
                            event ->
                                (event.kind() == Event.Kind.DEVICE_READ
                                        || event.kind() == Event.Kind.DEVICE_WRITE)
                                    && event.about().datum().equals(write.about().datum()))
                        .limit(1))
            .toList();
    return first.stream()
        .findFirst()
        .filter(read -> first.stream().allMatch(event -> event.kind() == Event.Kind.DEVICE_READ));
  }

  private static Finding.Builder finding(Event cause, Event read) {
    return finding(cause, read, read.location());
  }

  private static Finding.Builder finding(Event cause, Event read, Location at) {
    boolean onHost = read.kind() == Event.Kind.HOST_READ;
    boolean undefined = cause.kind() == Event.Kind.CREATE;
    String update =
        "`!$acc update " + (onHost ? "self" : "device") + "(" + read.about().name() + ")`";
    Finding.Builder finding =
        Finding.of(
            at.equals(read.location()) ? severity(Optional.of(cause), read) : Severity.WARNING,
            at,
            onHost
                ? "the host reads " + name(read) + ", whose current values are on the device"
                : "the device reads "
                    + name(read)
                    + (undefined
                        ? ", which was mapped without its values and never written"
                        : ", whose current values are on the host"));
    tell(
        finding,
        cause,
        undefined
            ? "mapped here, with no copy"
            : "written here on the " + (onHost ? "device" : "host"));
    return tell(
            finding,
            read,
            "read here on the " + (onHost ? "host" : "device") + ", with no update between")
        .expect("old or undefined values are used, with no error")
        .help(
            "add "
                + update
                + " between the two, or map it with `copy`; a clause copies nothing for data that"
                + " is present already");
  }
}
