package dev.acclint.analyzer.values;

import dev.acclint.analyzer.ir.Op;
import dev.acclint.analyzer.ir.Place;
import dev.acclint.analyzer.ir.Term;
import dev.acclint.analyzer.memory.Storage;
import dev.acclint.analyzer.memory.Storages;
import dev.acclint.analyzer.types.Type;
import dev.acclint.analyzer.types.Value;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns a term into a formula, given the values of its variables. */
final class Evaluator {
  private final Values values;
  private final Definitions definitions;
  private final Storages storages;
  private final Function<Op.Call, @Nullable Results> callees;

  Evaluator(
      Values values,
      Definitions definitions,
      Storages storages,
      Function<Op.Call, @Nullable Results> callees) {
    this.values = values;
    this.definitions = definitions;
    this.storages = storages;
    this.callees = callees;
  }

  Formula evaluate(Term term, int block, int position) {
    if (term instanceof Term.Constant constant) {
      Value value = constant.value();
      return value instanceof Value.Int number
          ? Formula.number(number.value())
          : value instanceof Value.Bool truth
              ? Formula.truth(truth.value())
              : value instanceof Value.Str text
                  ? Formula.number(text.value().stripTrailing().hashCode())
                  : Formula.apply(value.toString());
    }
    if (term instanceof Place place) {
      Storage key = definitions.keyOf(place);
      return key != null
          ? values.valueOf(key, block, position)
          : Formula.apply(
              "element",
              values.unknown(storages.of(place.root()), block, position, false),
              Formula.apply("at", operands(place, block, position)));
    }
    if (term instanceof Term.Conversion conversion) {
      return evaluate(conversion.operand(), block, position);
    }
    if (term instanceof Term.Operation operation) {
      return operation(operation, block, position);
    }
    if (term instanceof Term.Result result) {
      Results results = callees.apply(result.call());
      Arguments arguments = values.arguments(result.call(), block, position);
      return results != null && results.result() != null
          ? arguments.translate(results.result(), results.dummies())
          : Formula.apply(
              result.call().callee().name() + "()", arguments.values().toArray(Formula[]::new));
    }
    return term instanceof Term.Unknown unseen && !unseen.name().isEmpty()
        ? Formula.apply(unseen.name() + "()", operands(term, block, position))
        : values.unknown(null, block, position, false);
  }

  private Formula operation(Term.Operation operation, int block, int position) {
    String name = operation.name();
    if (operation.isInquiry()
        && !operation.operands().isEmpty()
        && operation.operands().get(0) instanceof Place place) {
      return inquiry(operation, place, block, position);
    }
    Formula[] operands = operands(operation, block, position);
    if (operands.length == 1) {
      return switch (name) {
        case ".not." -> operands[0].not();
        case "-" -> Formula.apply("-", Formula.FALSE, operands[0]);
        case "trim", "adjustl", "logical" -> operands[0];
        default -> Formula.apply(name, operands);
      };
    }
    if (operands.length != 2) {
      return name.equals("merge") && operands.length == 3
          ? Formula.choice(
              operands[2], operands[0], operands[1], operation.type().is(Type.Family.LOGICAL))
          : Formula.apply(name, operands);
    }
    Formula left = operands[0];
    Formula right = operands[1];
    return switch (name) {
      case ".and." -> left.and(right);
      case ".or." -> left.or(right);
      case ".eqv." -> Formula.choice(right, left, left.not(), true);
      case ".neqv." -> Formula.choice(right, left.not(), left, true);
      case "==" -> left.equalTo(right);
      case "/=" -> left.equalTo(right).not();
      case "<" -> left.below(right);
      case ">" -> right.below(left);
      case "<=" -> right.below(left).not();
      case ">=" -> left.below(right).not();
      default -> Formula.apply(name, operands);
    };
  }

  private Formula inquiry(Term.Operation operation, Place place, int block, int position) {
    Storage subject = storages.of(place.root());
    for (int i = 1; i < place.parts().size(); i++) {
      subject =
          Objects.requireNonNullElse(subject.component(place.parts().get(i).variable()), subject);
    }
    List<Term> operands = operation.operands();
    return switch (operation.name()) {
      case "present" -> Formula.about(Formula.Kind.PRESENT, subject);
      case "acc_is_present" -> Formula.about(Formula.Kind.ON_DEVICE, subject);
      default ->
          (operation.name().equals("allocated") || operation.name().equals("associated"))
                  && operands.size() == 1
              ? Formula.about(Formula.Kind.ALLOCATED, subject)
              : Formula.apply(
                  operation.name() + " " + subject.hashCode(),
                  operands.size() > 1 ? evaluate(operands.get(1), block, position) : Formula.FALSE);
    };
  }

  private Formula[] operands(Term term, int block, int position) {
    List<Term> operands = term.operands();
    Formula[] formulas = new Formula[operands.size()];
    for (int i = 0; i < formulas.length; i++) {
      formulas[i] = values.of(operands.get(i), block, position);
    }
    return formulas;
  }
}
