package dev.acclint.analyzer.model;

import java.util.function.Function;

/** Like {@link PerScope}, for a question about each node of a procedure. */
public final class PerNode<N extends Node, T> {
  private final int question = Answers.newQuestion(false);
  private final Function<N, T> computation;

  public PerNode(Function<N, T> computation) {
    this.computation = computation;
  }

  @SuppressWarnings("unchecked") // Only this question fills its slots.
  public T of(N node) {
    Procedure procedure = node.procedure();
    Answers all = procedure.answers();
    Answers byNode = (Answers) all.get(question);
    if (byNode == null) {
      byNode = all.put(question, new Answers(procedure.body().nodes().size()));
    }
    Object known = byNode.get(node.index);
    return known != null ? (T) known : byNode.put(node.index, computation.apply(node));
  }
}
