package dev.acclint.analyzer.project;

import dev.acclint.analyzer.source.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lets the configurations of one file share their statements, and so the syntax of those. */
final class StatementPool {
  private final List<List<Statement>> unindexed = new ArrayList<>(1);

  /** With open addressing, because a map would add four lasting objects for each statement. */
  private @Nullable Statement[] table = new Statement[0];

  private int size;

  /** Most files have one configuration, so the index waits until a second one is read. */
  void add(List<Statement> pass) {
    unindexed.add(pass);
  }

  /** The same statement from an earlier pass, or else this one. */
  Statement intern(Statement statement) {
    if (!unindexed.isEmpty()) {
      unindexed.forEach(this::index);
      unindexed.clear();
    }
    Statement earlier = size == 0 ? null : table[slot(statement)];
    return earlier != null ? earlier : statement;
  }

  private void index(List<Statement> pass) {
    if (table.length <= size + pass.size() || table.length < 2 * size) {
      @Nullable Statement[] held = table;
      table = new Statement[4 * Integer.highestOneBit(size + pass.size() + 1)];
      size = 0;
      for (Statement statement : held) {
        if (statement != null) {
          put(statement);
        }
      }
    }
    pass.forEach(this::put);
  }

  private void put(Statement statement) {
    int slot = slot(statement);
    if (table[slot] == null) {
      table[slot] = statement;
      size++;
    }
  }

  /** Where the same statement is, or would be. */
  private int slot(Statement statement) {
    for (int next = (statement.placeHash() * 0x9E3779B9) >>> 7; ; next++) {
      Statement held = table[next & (table.length - 1)];
      if (held == null || held == statement || held.isSameAs(statement)) {
        return next & (table.length - 1);
      }
    }
  }
}
