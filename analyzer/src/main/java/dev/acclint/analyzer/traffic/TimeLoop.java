package dev.acclint.analyzer.traffic;

import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.platform.Memory;
import dev.acclint.analyzer.source.Location;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * One turn of a host loop.
 *
 * @param entries in the order of the calls
 * @param memory what host and device share, which no directive moves
 * @param complete false if its calls are too many to list
 */
public record TimeLoop(
    Location location, String procedure, List<Entry> entries, Memory memory, boolean complete) {
  /**
   * Where and when something happens.
   *
   * @param calls those that lead to it from the loop
   * @param conditions the outermost first; none if it happens in each turn
   * @param times how often the loops around it repeat it in a turn
   */
  public record Origin(
      Location location,
      Procedure procedure,
      List<Location> calls,
      List<Condition> conditions,
      Amount times) {}

  /** Something that happens in a turn. */
  public sealed interface Entry {
    Origin origin();

    default boolean inEachTurn() {
      return origin().conditions().isEmpty();
    }
  }

  /** A compute construct. */
  public record Launch(Origin origin) implements Entry {}

  /** What host code is like. */
  public enum Sort {
    LOOP,
    STATEMENT,
    /** Or a message; a loop that holds some counts too. */
    INPUT_OUTPUT
  }

  /** A statement on the host that touches mapped arrays, or a loop with no directive in it. */
  public record Host(Origin origin, Sort sort, List<String> reads, List<String> writes)
      implements Entry {}

  /**
   * One variable that crosses in one direction.
   *
   * @param each the bytes of one crossing
   * @param used whether the host takes the values, or gives them, each time
   * @param users the host code that does so with an array
   */
  public record Transfer(
      Origin origin,
      String name,
      boolean toDevice,
      Cause cause,
      Amount each,
      boolean used,
      List<Host> users)
      implements Entry {
    public Amount bytes() {
      return each.times(origin.times());
    }
  }

  /** What makes a transfer. */
  public enum Cause {
    UPDATE,
    CLAUSE,
    /** A compute construct copies what no clause names. */
    IMPLICIT
  }

  /**
   * What would no longer cross in each turn if some host code ran on the device.
   *
   * @param alone the bytes that nothing else on the host needs
   * @param shared those that the others need too
   */
  public record Saving(Host host, Amount alone, Amount shared, List<Host> others) {}

  /** The elements of a field that is worth a GPU. It stands in where sizes have to be ranked. */
  static final double FIELD = 1e7;

  /** A value for each unknown factor, at which the largest product is such a field. */
  public static double trialExtent(Stream<Amount> amounts) {
    return Math.pow(FIELD, 1.0 / Math.max(1, amounts.mapToInt(Amount::degree).max().orElse(1)));
  }

  public double trialExtent() {
    return trialExtent(all(Transfer.class).map(Transfer::bytes));
  }

  public <T extends Entry> Stream<T> all(Class<T> sort) {
    return entries.stream().filter(sort::isInstance).map(sort::cast);
  }

  /** What crosses in each turn. */
  public Amount bytes() {
    return bytes(transfer -> true);
  }

  /** What crosses in each turn, of some transfers. */
  public Amount bytes(Predicate<Transfer> wanted) {
    return Amount.sum(
        all(Transfer.class).filter(Transfer::inEachTurn).filter(wanted).map(Transfer::bytes));
  }

  /** The largest first. Input and output stay on the host, and so what they need still crosses. */
  public List<Saving> savings() {
    Map<Location, List<Transfer>> needed = new LinkedHashMap<>();
    Map<Location, Host> hosts = new HashMap<>();
    for (Transfer transfer : all(Transfer.class).filter(Transfer::inEachTurn).toList()) {
      if (transfer.users().stream().noneMatch(host -> host.sort() == Sort.INPUT_OUTPUT)) {
        for (Host host : transfer.users()) {
          hosts.putIfAbsent(host.origin().location(), host);
          needed.computeIfAbsent(host.origin().location(), key -> new ArrayList<>()).add(transfer);
        }
      }
    }
    double extent = trialExtent();
    return needed.entrySet().stream()
        .map(one -> saving(Objects.requireNonNull(hosts.get(one.getKey())), one.getValue()))
        .sorted(
            Comparator.comparingDouble(
                saving ->
                    -saving.alone().at(extent)
                        - saving.shared().at(extent) / (saving.others().size() + 1)))
        .toList();
  }

  private static Saving saving(Host host, List<Transfer> transfers) {
    Map<Location, Host> others = new LinkedHashMap<>();
    transfers.forEach(
        one -> one.users().forEach(user -> others.putIfAbsent(user.origin().location(), user)));
    others.remove(host.origin().location());
    return new Saving(
        host,
        Amount.sum(transfers.stream().filter(one -> one.users().size() == 1).map(Transfer::bytes)),
        Amount.sum(transfers.stream().filter(one -> one.users().size() > 1).map(Transfer::bytes)),
        List.copyOf(others.values()));
  }
}
