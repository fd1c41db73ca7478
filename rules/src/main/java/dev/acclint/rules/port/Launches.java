package dev.acclint.rules.port;

import dev.acclint.analyzer.model.Loop;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.Procedure;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** Which host code starts one of some kernels, by itself or through calls. */
final class Launches {
  private final CallTree calls;
  private final Set<Node> kernels;
  private final Set<Procedure> launching;
  private final Map<Loop, Boolean> loops = new HashMap<>();

  Launches(CallTree calls, Set<Node> kernels) {
    this.calls = calls;
    this.kernels = kernels;
    this.launching = calls.leadingTo(kernels.stream().map(Node::procedure).distinct().toList());
  }

  boolean areIn(Procedure procedure) {
    return launching.contains(procedure);
  }

  boolean areIn(Loop loop) {
    return loops.computeIfAbsent(
        loop,
        key -> key.subtree().stream().anyMatch(kernels::contains) || calls.calls(key, launching));
  }
}
