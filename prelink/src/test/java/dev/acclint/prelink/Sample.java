package dev.acclint.prelink;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;

/** One lambda of each shape, and a record with each sort of component. */
public final class Sample implements Supplier<List<Object>> {
  private record Point(int x, long y, double z, boolean flag, char letter, String name) {}

  private final int field = "four".length();

  private interface Greeter {
    default Supplier<String> greeting(String name) {
      return () -> word() + name;
    }

    String word();
  }

  @Override
  public List<Object> get() {
    List<Object> seen = new ArrayList<>();
    long wide = 1L << 40;
    LongFunction<Object> capturing = offset -> wide + offset + field;
    ToLongFunction<String> widening = String::length;
    ToIntFunction<Character> unboxing = Integer::signum;
    Function<Integer, Object> boxing = Math::negateExact;
    Function<String, StringBuilder> constructing = StringBuilder::new;
    DoubleSupplier bound = seen::size;
    Consumer<Object> discarding = seen::add;
    Greeter greeter = () -> "hello ";
    discarding.accept(capturing.apply(2));
    seen.add(widening.applyAsLong("abc"));
    seen.add(unboxing.applyAsInt('a'));
    seen.add(boxing.apply(7));
    seen.add(constructing.apply("ab").reverse().toString());
    seen.add(bound.getAsDouble());
    seen.add(greeter.greeting("you").get());
    List<Point> points =
        List.of(
            new Point(1, wide, Double.NaN, true, 'a', null),
            new Point(1, wide, Double.NaN, true, 'a', null),
            new Point(1, wide, Double.NaN, true, 'a', "a"),
            new Point(1, wide, 0.0, true, 'a', null),
            new Point(1, wide, -0.0, true, 'a', null),
            new Point(1, 0, -0.0, false, 'b', null));
    points.forEach(point -> seen.addAll(List.of(points.indexOf(point), point.hashCode())));
    seen.add(points.get(0).equals(seen.get(0)));
    return seen;
  }
}
