package dev.acclint.analyzer.model;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Remembers the answers to one question. It holds no lock, so a computation may ask again for other
 * keys.
 */
public final class Memo<K, V> {
  private final Map<K, V> answers = new ConcurrentHashMap<>(4);

  public V get(K key, Function<K, V> computation) {
    V known = find(key);
    return known != null ? known : keep(key, computation.apply(key));
  }

  @Nullable V find(K key) {
    return answers.get(key);
  }

  /** Returns the answer that came first. */
  V keep(K key, V answer) {
    V first = answers.putIfAbsent(key, answer);
    return first != null ? first : answer;
  }
}
