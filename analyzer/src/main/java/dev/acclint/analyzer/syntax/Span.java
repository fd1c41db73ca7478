package dev.acclint.analyzer.syntax;

/** A range of offsets in a statement's text. */
public interface Span {
  int start();

  int end();
}
