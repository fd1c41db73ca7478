package dev.acclint.analyzer.preprocess;

import dev.acclint.analyzer.source.InputException;
import dev.acclint.analyzer.source.SourceFile;
import dev.acclint.analyzer.source.Text;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Supplier;

/** The stack of open `#if`s in one file. */
final class Conditionals {
  private static final int MAX_DEPTH = 500;

  private static final class Frame {
    final Condition outer;
    Condition noneYet = Condition.always();
    Condition reach = Condition.always();
    Set<String> words = Set.of();
    boolean taken;
    boolean live;
    int firstLine;
    int position;
    int directives;
    boolean code;
    Set<String> definedMacros = new HashSet<>();

    Frame(Condition outer) {
      this.outer = outer;
    }
  }

  private final SourceFile file;
  private final Configuration configuration;
  private final Condition outermost;
  private final List<Branch> branches;
  private final Deque<Frame> frames = new ArrayDeque<>();

  /** The `#if`s inside skipped text, which are only counted. */
  private int skippedDepth;

  Conditionals(
      SourceFile file, Configuration configuration, Condition outermost, List<Branch> branches) {
    this.file = file;
    this.configuration = configuration;
    this.outermost = outermost;
    this.branches = branches;
  }

  boolean isLive() {
    return frames.isEmpty() || frames.element().live;
  }

  boolean isOpen() {
    return !frames.isEmpty();
  }

  Condition reach() {
    return frames.isEmpty() ? outermost : frames.element().reach;
  }

  void open(Supplier<Condition> test, String text, int line, int position) {
    if (!isLive()) {
      skippedDepth++;
      return;
    }
    if (frames.size() == MAX_DEPTH) {
      throw new InputException("#if nests more than " + MAX_DEPTH + " deep");
    }
    frames.push(new Frame(reach()));
    enter(test.get(), text, line, position);
  }

  void alternative(Supplier<Condition> test, String text, int line, int position) {
    if (skippedDepth == 0) {
      leave(line);
      enter(test.get(), text, line, position);
    }
  }

  void close(int line) {
    if (skippedDepth > 0) {
      skippedDepth--;
    } else {
      leave(line);
      frames.pop();
    }
  }

  /** Closes what the file leaves open, and returns the line of the innermost such branch. */
  OptionalInt closeAll() {
    OptionalInt unclosed =
        isOpen() ? OptionalInt.of(frames.element().firstLine) : OptionalInt.empty();
    while (isOpen()) {
      close(file.lineCount());
    }
    return unclosed;
  }

  void skipDirective() {
    frames.element().directives++;
  }

  void skipCode() {
    frames.element().code = true;
  }

  void skipDefinition(String macro) {
    frames.element().definedMacros.add(macro);
  }

  private void enter(Condition test, String text, int line, int position) {
    Frame frame = frames.element();
    frame.reach = frame.outer.and(frame.noneYet).and(test);
    frame.noneYet = frame.noneYet.and(test.not());
    frame.live = !frame.taken && test.holds(configuration);
    frame.taken |= frame.live;
    frame.words = new HashSet<>(frame.words);
    for (int at = 0; at < text.length(); at = Text.wordEnd(text, at) + 1) {
      frame.words.add(text.substring(at, Text.wordEnd(text, at)));
    }
    frame.firstLine = line;
    frame.position = position;
    frame.directives = 0;
    frame.code = false;
    frame.definedMacros = new HashSet<>();
  }

  private void leave(int line) {
    Frame frame = frames.element();
    Branch.Skipped skipped =
        frame.live
            ? null
            : new Branch.Skipped(frame.directives, frame.code, Set.copyOf(frame.definedMacros));
    branches.add(
        new Branch(
            file,
            frame.firstLine,
            line,
            frame.reach,
            Set.copyOf(frame.words),
            frame.position,
            skipped));
  }
}
