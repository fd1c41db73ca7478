package dev.acclint.rules.port;

import dev.acclint.analyzer.model.Node;
import java.util.Optional;

/**
 * A `return` out of the statements that keep data on the device. No `data` region may hold one, so
 * an `exit data` stands before it.
 *
 * @param condition a clause, or empty
 */
record Return(Slots.Slot slot, String condition) {
  /** Empty if no directive can run just when the statement does. */
  static Optional<Return> at(Node statement, Facts facts) {
    Slots slots = facts.slots(statement);
    return slots
        .before(statement)
        .map(slot -> new Return(slot, ""))
        .or(
            () ->
                statement
                    .parent()
                    .flatMap(Node::parent)
                    .filter(slots::isClosed)
                    .flatMap(
                        test ->
                            slots
                                .before(test)
                                .map(slot -> new Return(slot, Conditions.of(test, true, facts))))
                    .filter(exit -> !exit.condition.isEmpty()));
  }
}
