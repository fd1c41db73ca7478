package dev.acclint.analyzer.model;

import java.util.function.Function;

/**
 * A question about a scope. Its answer is kept until memory is short, and must depend on the source
 * alone.
 */
public final class PerScope<S extends Scope, T> {
  private final int question;
  private final Function<S, T> computation;

  public PerScope(Function<S, T> computation) {
    this(computation, false);
  }

  private PerScope(Function<S, T> computation, boolean lasts) {
    this.computation = computation;
    this.question = Answers.newQuestion(lasts);
  }

  /** For a summary that other files ask for: it outlives {@link Scope#dropAnalyses}. */
  public static <S extends Scope, T> PerScope<S, T> lasting(Function<S, T> computation) {
    return new PerScope<>(computation, true);
  }

  @SuppressWarnings("unchecked") // Only this question fills its slot.
  public T of(S scope) {
    Answers answers = scope.answers();
    Object known = answers.get(question);
    if (known != null) {
      return (T) known;
    }
    T answer = answers.put(question, computation.apply(scope));
    if (Answers.lasts(question) && scope.done) {
      answers.keepOnlyLasting();
    }
    return answer;
  }
}
