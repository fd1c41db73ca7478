package dev.acclint.analyzer.types;

import java.util.Map;
import java.util.function.Function;

/** Values for what only a run knows: from the user's assumptions, from a caller, or for a trial. */
public interface Inputs {
  Inputs NONE = new Inputs() {};

  /** The value of a variable, element or component that is no constant. */
  default Value valueOf(Reference reference) {
    return Value.Open.RUN_TIME;
  }

  /** The extent, in a dimension from 0, of an array whose declaration does not give it. */
  default Value extentOf(Reference array, int dimension) {
    return Value.Open.RUN_TIME;
  }

  /** Inputs that go by their spelling: `n`, `grid%nz`, `size(a, 2)`. */
  static Inputs bySpelling(Function<String, Value> values) {
    return new Inputs() {
      @Override
      public Value valueOf(Reference reference) {
        return values.apply(reference.syntax().text());
      }

      @Override
      public Value extentOf(Reference array, int dimension) {
        String name = String.join("%", array.syntax().path());
        return values.apply(
            "size("
                + name
                + (array.last().variable().shape().size() == 1 ? "" : ", " + (dimension + 1))
                + ")");
      }
    };
  }

  static Inputs assuming(Map<String, Long> assumed) {
    return bySpelling(
        spelling -> {
          Long value = assumed.get(spelling.replace(" ", ""));
          return value == null ? Value.Open.RUN_TIME : new Value.Int(value);
        });
  }

  /** These inputs, and the others where these have no value. */
  default Inputs orElse(Inputs others) {
    Inputs first = this;
    return new Inputs() {
      @Override
      public Value valueOf(Reference reference) {
        Value value = first.valueOf(reference);
        return value instanceof Value.Open ? others.valueOf(reference) : value;
      }

      @Override
      public Value extentOf(Reference array, int dimension) {
        Value value = first.extentOf(array, dimension);
        return value instanceof Value.Open ? others.extentOf(array, dimension) : value;
      }
    };
  }
}
