package dev.acclint.analyzer.model;

import dev.acclint.analyzer.source.InputException;
import dev.acclint.analyzer.source.Statement;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;

/** The tree under construction, with the path to its open node. */
final class NodeStack {
  final List<Node> nodes = new ArrayList<>();
  private final Deque<Node> open = new ArrayDeque<>();
  private final Deque<Scope> scopes = new ArrayDeque<>();

  Node top() {
    return open.element();
  }

  Scope scope() {
    return scopes.element();
  }

  int depth() {
    return open.size();
  }

  /** The open nodes, innermost first. */
  Stream<Node> path() {
    return open.stream();
  }

  <T extends Node> T add(T node) {
    node.parent = open.peek();
    node.index = nodes.size();
    node.lastIndex = node.index;
    if (node.parent != null) {
      node.parent.children.add(node);
    }
    nodes.add(node);
    return node;
  }

  <T extends Node> T push(T node) {
    return push(node, node.scope());
  }

  <T extends Node> T push(T node, Scope inner) {
    if (open.size() >= BodyBuilder.MAX_DEPTH) {
      throw new InputException("constructs nest more than " + BodyBuilder.MAX_DEPTH + " deep");
    }
    open.push(add(node));
    scopes.push(inner);
    return node;
  }

  Node pop(Statement last) {
    Node node = open.pop();
    scopes.pop();
    node.lastIndex = nodes.size() - 1;
    node.last = last;
    return node;
  }
}
