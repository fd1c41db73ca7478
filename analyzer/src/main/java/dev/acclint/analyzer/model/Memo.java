package dev.acclint.analyzer.model;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * Remembers the answers to one question. It holds no lock, so a computation may ask again for other
 * keys.
 */
public final class Memo<K, V> {
  private final Map<K, V> answers = new ConcurrentHashMap<>(4);

  public V get(K key, Function<K, V> computation) {
    V known = answers.get(key);
    if (known != null) {
      return known;
    }
    V computed = computation.apply(key);
    V first = answers.putIfAbsent(key, computed);
    return first != null ? first : computed;
  }
}
