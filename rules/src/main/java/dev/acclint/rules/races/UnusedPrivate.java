package dev.acclint.rules.races;

import dev.acclint.analyzer.acc.PrivateCopy;
import dev.acclint.analyzer.calls.CallGraph;
import dev.acclint.analyzer.finding.Amounts;
import dev.acclint.analyzer.finding.Finding;
import dev.acclint.analyzer.finding.Prediction;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.model.Variable;
import dev.acclint.analyzer.types.Size;
import dev.acclint.analyzer.types.Sizes;
import dev.acclint.rules.Check;
import dev.acclint.rules.Rule;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Private variables that the region never uses. */
public final class UnusedPrivate implements Rule {
  @Override
  public String name() {
    return "unused-private";
  }

  @Override
  public boolean followsValues() {
    return true;
  }

  @Override
  public void checkProcedure(Procedure procedure, Check check) {
    Map<Node, List<PrivateCopy>> unused =
        PrivateCopy.in(procedure).stream()
            .filter(copy -> copy.accesses().isEmpty() && !mayBeUsedUnseen(copy))
            .collect(
                Collectors.groupingBy(PrivateCopy::owner, LinkedHashMap::new, Collectors.toList()));
    for (List<PrivateCopy> copies : unused.values()) {
      Size wasted =
          copies.stream()
              .map(
                  copy ->
                      Sizes.of(copy.listed().reference().orElseThrow(), check.target().inputs()))
              .reduce(Size.zero(), Size::plus);
      check.report(
          Finding.note(
                  copies.get(0).listed().location(),
                  "private "
                      + Amounts.names(copies.stream().map(PrivateCopy::name).toList())
                      + (copies.size() == 1 ? " is" : " are")
                      + " never used here"
                      + (wasted.equals(Size.zero())
                          ? ""
                          : ", which wastes " + Amounts.of(wasted) + " in each copy"))
              .related(copies.get(0).directive().location(), "the directive")
              .help("remove what is unused from the clause")
              .predict(new Prediction.Waste(wasted)));
    }
  }

  /** By a callee that cannot be seen, or by code that another configuration has. */
  private static boolean mayBeUsedUnseen(PrivateCopy copy) {
    Node owner = copy.owner();
    Variable variable = copy.listed().reference().orElseThrow().root();
    return (!owner.procedure().owns(variable) && !CallGraph.within(owner).isEmpty())
        || owner.codeNames(variable)
        || owner
            .scope()
            .translation()
            .skipsWord(
                variable.name(), copy.directive().statement().line(), owner.lastStatement().line());
  }
}
