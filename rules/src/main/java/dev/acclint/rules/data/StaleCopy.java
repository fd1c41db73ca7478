package dev.acclint.rules.data;

import dev.acclint.analyzer.data.Hazard;
import dev.acclint.analyzer.effects.Action;
import dev.acclint.analyzer.finding.Finding;
import dev.acclint.analyzer.finding.Vocabulary;
import dev.acclint.analyzer.syntax.ClauseKind;
import dev.acclint.rules.fixes.LoopPort;
import dev.acclint.rules.fixes.Synchronization;
import java.util.Optional;

/** One side reads what is current only on the other. */
public final class StaleCopy extends DataRule {
  private static final String OLD_VALUES = "old or undefined values are used, with no error";

  @Override
  public String name() {
    return "stale-copy";
  }

  @Override
  Optional<Finding.Builder> finding(Hazard hazard) {
    String names = HazardFinding.names(hazard);
    Finding.Builder finding =
        switch (hazard.kind()) {
          case STALE_ON_HOST ->
              stale(
                  hazard,
                  "the host reads " + names + ", whose current values are on the device",
                  "is written on the device",
                  ClauseKind.SELF);
          case STALE_ON_DEVICE ->
              stale(
                  hazard,
                  "the device reads " + names + ", whose current values are on the host",
                  "is written on the host",
                  ClauseKind.DEVICE);
          case UNDEFINED ->
              stale(
                  hazard,
                  "the device reads "
                      + names
                      + ", which "
                      + (hazard.names().size() == 1
                          ? "was mapped without its"
                          : "were mapped without their")
                      + " values and never written",
                  "is mapped with no copy",
                  ClauseKind.DEVICE);
          case DISCARDED ->
              new HazardFinding(
                      hazard,
                      HazardFinding.names(hazard, "is", "are")
                          + " read, but what the device wrote was freed without being copied back")
                  .cause("is written on the device")
                  .transfer("is mapped again, with the host's old values")
                  .use("is read")
                  .help(
                      mapWith(ClauseKind.COPYOUT, hazard)
                          + " where it is written, or keep it on the device in between");
          case OVERWRITTEN -> overwritten(hazard);
          case NEVER_RETURNED ->
              new HazardFinding(
                      hazard,
                      "the result " + names + " is computed on the device and never copied back")
                  .cause("is written on the device")
                  .use("is mapped with no copy")
                  .help(mapWith(ClauseKind.COPYOUT, hazard));

          default -> null;
        };
    return Optional.ofNullable(finding).map(found -> found.expect(OLD_VALUES));
  }

  private static Finding.Builder stale(
      Hazard hazard, String message, String cause, ClauseKind side) {
    Vocabulary words = HazardFinding.words(hazard);
    String update = words.update(side, HazardFinding.list(hazard));
    return new HazardFinding(hazard, message)
        .cause(cause)
        .transfer("is transferred, but not the part that is read")
        .repair(
            LoopPort.of(hazard, words)
                .orElseGet(() -> Synchronization.updating(hazard, side, words)),
            update)
        .use("is read on the " + (side == ClauseKind.SELF ? "host" : "device"));
  }

  private static Finding.Builder overwritten(Hazard hazard) {
    if (hazard.cause().filter(mapping -> mapping.action() == Action.MAP).isPresent()) {
      return new HazardFinding(
              hazard,
              "this transfer overwrites elements of "
                  + HazardFinding.names(hazard)
                  + " that the device never set")
          .cause("is mapped with no copy")
          .transfer("comes back, also where no kernel has set it")
          .use("is read there")
          .help(mapWith(ClauseKind.COPY, hazard) + ", or copy out only the section that is set");
    }
    boolean onDevice =
        hazard.cause().filter(write -> write.action() == Action.DEVICE_WRITE).isPresent();
    String side = onDevice ? "device" : "host";
    return new HazardFinding(
            hazard,
            "this transfer overwrites what the "
                + side
                + " wrote to "
                + HazardFinding.names(hazard)
                + " with older values")
        .cause("is written on the " + side)
        .transfer("is overwritten with the " + (onDevice ? "host" : "device") + "'s older values")
        .use("is read")
        .help(
            "update the "
                + (onDevice ? "host" : "device")
                + "'s copy of those elements after the write, or leave them out of this transfer");
  }

  private static String mapWith(ClauseKind clause, Hazard hazard) {
    return "map it with " + HazardFinding.words(hazard).quoted(clause);
  }
}
