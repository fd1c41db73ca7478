package dev.acclint.analyzer.speed;

import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.source.Location;
import dev.acclint.analyzer.traffic.Repetition;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;

/**
 * A transfer that the program can do without.
 *
 * @param location where the change belongs
 * @param other the loop that repeats it, or the transfer that made it needless
 * @param calls those that lead from the loop to the transfer, and then the transfer
 * @param alike the other statements of the loop that lead to such transfers
 * @param users the host code for which the loop makes them
 */
public record Waste(
    Kind kind,
    Procedure procedure,
    Location location,
    Location other,
    List<Item> items,
    List<Location> calls,
    List<Location> alike,
    List<Location> users) {
  /** Why it is needless. */
  public enum Kind {
    REPEATED,
    ONLY_READ,
    OVERWRITTEN,
    CURRENT
  }

  /** A variable, with the bytes that cross the bus for it each time. */
  public record Item(String name, OptionalLong bytes) {}

  static Waste of(Repetition repetition) {
    List<Location> path = repetition.transfers().get(0).path();
    return new Waste(
        Kind.REPEATED,
        repetition.procedure(),
        path.get(0),
        repetition.loop(),
        repetition.transfers().stream()
            .map(one -> new Item(one.name(), one.bytes().number()))
            .toList(),
        path.subList(1, path.size()),
        repetition.statements().stream().filter(other -> !other.equals(path.get(0))).toList(),
        repetition.users());
  }

  /** Those of the variables whose sizes are known. */
  public long bytes() {
    return items.stream().mapToLong(item -> item.bytes().orElse(0)).sum();
  }

  public List<String> names() {
    return items.stream().map(Item::name).distinct().toList();
  }

  Waste plus(Waste more) {
    return new Waste(
        kind,
        procedure,
        location,
        other,
        Stream.concat(items.stream(), more.items.stream()).distinct().toList(),
        calls,
        alike,
        users);
  }
}
