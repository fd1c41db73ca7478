package dev.acclint.rules.speed;

import dev.acclint.analyzer.finding.Amounts;
import dev.acclint.analyzer.finding.Finding;
import dev.acclint.analyzer.finding.Prediction;
import dev.acclint.analyzer.finding.Vocabulary;
import dev.acclint.analyzer.speed.Waste;
import dev.acclint.rules.Check;

/**
 * Data that crosses the bus in every iteration of a host loop, and takes long beside the loop's
 * work.
 */
public final class RepeatedTransfer extends SpeedRule {
  @Override
  public String name() {
    return "repeated-transfer";
  }

  @Override
  public boolean followsProgram() {
    return true;
  }

  @Override
  public void checkWaste(Waste waste, Check check) {
    if (waste.kind() != Waste.Kind.REPEATED) {
      return;
    }
    Vocabulary words = words(waste);
    boolean unused = waste.users().isEmpty();
    Finding.Builder found =
        Finding.note(
                waste.location(),
                "every iteration of a host loop transfers "
                    + Amounts.names(waste.names())
                    + (unused
                        ? ", which can stay on the device"
                        : " for code that is left on the host"))
            .related(waste.other(), "the loop")
            .help(
                unused
                    ? "map the data once, with %s around the loop, and %s it only when the host needs it"
                        .formatted(words.dataRegion(), words.quotedUpdate())
                    : "port that code, or transfer only the elements that it uses; `acclint plan`"
                        + " lists a whole turn");
    waste.alike().forEach(other -> found.related(other, "this transfers too"));
    waste.users().forEach(user -> found.related(user, "the host uses the data here"));
    waste
        .calls()
        .forEach(
            call ->
                found.step(
                    call,
                    call.equals(waste.calls().get(waste.calls().size() - 1))
                        ? "the transfer"
                        : "this call leads to the transfer"));
    check.report(
        waste.bytes() == 0
            ? found
            : found
                .predict(new Prediction.Transfer(waste.bytes()))
                .expect(
                    NeedlessTransfer.amount(waste)
                        + " move between host and device in each iteration"));
  }
}
