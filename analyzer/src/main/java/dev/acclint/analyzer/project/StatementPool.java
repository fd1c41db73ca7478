package dev.acclint.analyzer.project;

import dev.acclint.analyzer.source.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Lets the configurations of one file share their statements, and so the syntax of those. */
final class StatementPool {
  private final List<List<Statement>> unindexed = new ArrayList<>(1);
  private final Map<Integer, List<Statement>> byLine = new HashMap<>();

  /** Most files have one configuration, so the index waits until a second one is read. */
  void add(List<Statement> pass) {
    unindexed.add(pass);
  }

  /** The same statement from an earlier pass, or else this one. */
  Statement intern(Statement statement) {
    if (!unindexed.isEmpty()) {
      unindexed.forEach(pass -> pass.forEach(this::index));
      unindexed.clear();
    }
    Statement earlier = byLine.isEmpty() ? null : find(statement);
    return earlier != null ? earlier : statement;
  }

  private void index(Statement statement) {
    if (find(statement) == null) {
      byLine.computeIfAbsent(statement.line(), line -> new ArrayList<>(1)).add(statement);
    }
  }

  private @Nullable Statement find(Statement statement) {
    List<Statement> candidates = byLine.get(statement.line());
    for (int i = 0; candidates != null && i < candidates.size(); i++) {
      if (candidates.get(i) == statement || candidates.get(i).isSameAs(statement)) {
        return candidates.get(i);
      }
    }
    return null;
  }
}
