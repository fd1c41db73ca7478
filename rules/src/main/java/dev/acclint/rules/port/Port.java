package dev.acclint.rules.port;

import dev.acclint.analyzer.source.Location;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The directives that port a program, and what they leave undone.
 *
 * @param additions in the order in which they stand in the files
 * @param kernels each new one, from its first line to its last
 * @param left the parallel loops that stay on the host, with the reason
 * @param copied the arrays that each kernel copies, by their declarations, with the reason
 * @param twins how many new kernels stand in OpenMP regions of the host
 */
public record Port(
    List<Addition> additions,
    List<Location> kernels,
    Map<Location, String> left,
    Map<Location, String> copied,
    int twins) {
  /** The reason for a loop that runs once, where its transfers would cost more than it saves. */
  public static final String OUTSIDE = "it runs outside the time loop";

  public static final Port NONE = new Port(List.of(), List.of(), Map.of(), Map.of(), 0);

  /** With a further round of directives. A loop or an array keeps the first reason that it got. */
  public Port then(Port next) {
    Map<Location, String> stillLeft = new TreeMap<>(next.left);
    stillLeft.replaceAll(left::getOrDefault);
    Map<Location, String> stillCopied = new TreeMap<>(next.copied);
    stillCopied.putAll(copied);
    return new Port(
        Stream.concat(additions.stream(), next.additions.stream()).toList(),
        Stream.concat(kernels.stream(), next.kernels.stream()).toList(),
        stillLeft,
        stillCopied,
        twins + next.twins);
  }

  /** With its reasons at other places, and in other words. */
  public Port moved(UnaryOperator<Location> move, UnaryOperator<String> reword) {
    return new Port(
        additions, kernels, moved(left, move, reword), moved(copied, move, reword), twins);
  }

  private static Map<Location, String> moved(
      Map<Location, String> reasons, UnaryOperator<Location> move, UnaryOperator<String> reword) {
    Map<Location, String> moved = new TreeMap<>();
    reasons.forEach((place, why) -> moved.put(move.apply(place), reword.apply(why)));
    return moved;
  }
}
