package dev.acclint.analyzer.traffic;

import dev.acclint.analyzer.types.Size;
import dev.acclint.analyzer.values.Formula;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A count of bytes or of iterations: a sum of products of what only the run knows.
 *
 * @param terms the constant factor of each product, by the texts of its other factors
 */
public record Amount(Map<List<String>, Long> terms) {
  public static final Amount ZERO = new Amount(Map.of());
  public static final Amount ONE = of(1);

  public static Amount of(long number) {
    return number <= 0 ? ZERO : new Amount(Map.of(List.of(), number));
  }

  static Amount of(Formula count) {
    return count.isNumber()
        ? of(count.number())
        : count.is("*")
            ? of(count.operand(0)).times(of(count.operand(1)))
            : named(count.kind() == Formula.Kind.SUM ? "(" + count.text() + ")" : count.text());
  }

  static Amount named(String factor) {
    return new Amount(Map.of(List.of(factor), 1L));
  }

  public static Amount sum(Stream<Amount> amounts) {
    Map<List<String>, Long> sum = new LinkedHashMap<>();
    amounts.forEach(one -> one.terms.forEach((names, times) -> sum.merge(names, times, Size::add)));
    return new Amount(sum);
  }

  public Amount times(Amount other) {
    Map<List<String>, Long> product = new LinkedHashMap<>();
    terms.forEach(
        (names, times) ->
            other.terms.forEach(
                (more, moreTimes) ->
                    product.merge(
                        Stream.concat(names.stream(), more.stream()).sorted().toList(),
                        Size.multiply(times, moreTimes),
                        Size::add)));
    return new Amount(product);
  }

  public boolean isZero() {
    return terms.isEmpty();
  }

  /** Empty unless all of it is known. */
  public OptionalLong number() {
    return degree() == 0 ? OptionalLong.of(known()) : OptionalLong.empty();
  }

  /** The part that is a number. */
  public long known() {
    return terms.getOrDefault(List.of(), 0L);
  }

  /** The most unknown factors that a product has. */
  public int degree() {
    return terms.keySet().stream().mapToInt(List::size).max().orElse(0);
  }

  /** Its value if each unknown factor is this large. */
  public double at(double extent) {
    return terms.entrySet().stream()
        .mapToDouble(term -> term.getValue() * Math.pow(extent, term.getKey().size()))
        .sum();
  }

  /** Its products in the source's terms, the one with most factors first. */
  public List<String> products() {
    return terms.entrySet().stream()
        .sorted(
            Comparator.comparingInt((Map.Entry<List<String>, Long> term) -> -term.getKey().size())
                .thenComparing(term -> -term.getValue())
                .thenComparing(term -> term.getKey().toString()))
        .map(
            term ->
                Stream.concat(
                        Stream.of(term.getValue().toString())
                            .filter(times -> !times.equals("1") || term.getKey().isEmpty()),
                        term.getKey().stream())
                    .collect(Collectors.joining("*")))
        .toList();
  }

  public String formula() {
    return isZero() ? "0" : String.join(" + ", products());
  }
}
