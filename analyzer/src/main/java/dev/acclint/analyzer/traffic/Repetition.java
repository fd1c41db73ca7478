package dev.acclint.analyzer.traffic;

import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.source.Location;
import java.util.List;

/**
 * The transfers that a host loop repeats in each turn, and that a port can do without.
 *
 * @param transfers without those that are small beside the others
 * @param statements those of the loop that lead to any of them
 * @param users the host code that they serve; none if the data can stay on the device as it is
 */
public record Repetition(
    Procedure procedure,
    Location loop,
    List<Repeated> transfers,
    List<Location> statements,
    List<Location> users) {
  /**
   * One variable that crosses in one direction.
   *
   * @param path the calls that lead from the loop to the directive, and then the directive
   */
  public record Repeated(String name, Amount bytes, List<Location> path) {}
}
