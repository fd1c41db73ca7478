package dev.acclint.rules.data;

import dev.acclint.analyzer.data.DataFlow;
import dev.acclint.analyzer.data.Event;
import dev.acclint.analyzer.data.Hazard;
import dev.acclint.analyzer.finding.Finding;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.rules.Check;

/** Data that is touched while async work on it may be pending. */
public final class MissingWait extends DataRule {
  @Override
  public String name() {
    return "missing-wait";
  }

  @Override
  boolean holdsWithOneCopy() {
    return true;
  }

  @Override
  void follow(Procedure procedure, Check check) {
    for (Hazard.Unfinished late : DataFlow.hazards(procedure, Hazard.Unfinished.class)) {
      Event work = late.work();
      Event event = late.at();
      String queue =
          work.queue().equals("default") ? "the default async queue" : "queue " + work.queue();
      String user =
          event.kind() == Event.Kind.HOST_READ
              ? "the host"
              : event.isAsync() ? "another queue" : "a synchronous operation";
      Finding.Builder finding =
          Finding.warning(
              event.location(),
              user
                  + " uses "
                  + name(event)
                  + " while "
                  + queue
                  + " may still be "
                  + (work.kind() == Event.Kind.DEVICE_READ ? "reading" : "writing")
                  + " it");
      check.report(
          tell(
                  tell(finding, work, "put on " + queue + " here"),
                  event,
                  "used here, with no wait between")
              .expect("wrong numbers that depend on timing, with no error")
              .help(
                  "add `!$acc wait"
                      + (work.queue().equals("default") ? "" : "(" + work.queue() + ")")
                      + "` before it, or put both on one queue"));
    }
  }
}
