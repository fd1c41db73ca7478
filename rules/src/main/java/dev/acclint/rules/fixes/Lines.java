package dev.acclint.rules.fixes;

import dev.acclint.analyzer.finding.Vocabulary;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.source.SourceFile;
import dev.acclint.analyzer.source.Text;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a procedure's lines hold besides its statements: the directives of OpenMP and of vendors,
 * and `#if`. It reads the text, since a fix must suit every configuration.
 */
public final class Lines {
  /** An OpenMP construct with an `end`. */
  public record Construct(String name, int first, int last) {
    boolean holds(int line) {
      return first < line && line < last;
    }
  }

  private enum Kind {
    COMMENT,
    CODE,
    /** A directive for the statement that follows. */
    PREFIX,
    IF,
    ELSE,
    END_IF
  }

  private static final Pattern DIRECTIVE =
      Pattern.compile("(?:\\s*!|[c*])(\\$[a-z]*|[a-z]{3}\\$|ocl\\b|ibm\\*)(.*)");
  private static final Pattern CONDITIONAL = Pattern.compile("\\s*#\\s*(if|el|endif|include)?.*");
  private static final Pattern ALONE =
      Pattern.compile("end.*|barrier.*|taskwait.*|flush.*|section|target(update|enter|exit).*");
  private static final Pattern TAKES_DIRECTIVES_AFTER =
      Pattern.compile("(target_?data|declare|threadprivate|requires).*");
  private static final Pattern SHARES_LOOP =
      Pattern.compile("(target|teams|parallel|master|masked)*(do|simd|loop|distribute|taskloop).*");

  private final boolean forOpenMp;
  private final int first;
  private final List<Kind> kinds = new ArrayList<>();
  private final List<Integer> sharedLoops = new ArrayList<>();
  private final List<Integer> continuedOpenMp = new ArrayList<>();
  private final List<Construct> constructs = new ArrayList<>();

  Lines(Procedure procedure) {
    this(procedure, Vocabulary.OPENACC);
  }

  /**
   * Reads the lines of the procedure's own file, not those of its include files, for a new
   * directive of a model.
   */
  public Lines(Procedure procedure, Vocabulary model) {
    forOpenMp = model == Vocabulary.OPENMP;
    SourceFile file = procedure.translation().file();
    boolean fixed = procedure.head().form().isFixed();
    first = procedure.head().line();
    Deque<Construct> open = new ArrayDeque<>();
    Kind last = Kind.CODE;
    boolean continued = false;
    for (int number = first; number <= Math.min(procedure.lastLine(), file.lineCount()); number++) {
      String line = Text.lower(file.line(number));
      boolean comment =
          line.isBlank()
              || line.strip().startsWith("!")
              || (fixed && "c*".indexOf(line.charAt(0)) >= 0);
      Matcher directive = DIRECTIVE.matcher(line);
      if (!comment || !directive.matches()) {
        kinds.add(comment ? Kind.COMMENT : ofCode(line));
        continue;
      }
      String rest = directive.group(2).split("!", -1)[0];
      if (!continued && !(fixed && !rest.isBlank() && " \t0".indexOf(rest.charAt(0)) < 0)) {
        last = ofDirective(directive.group(1), rest.replaceAll("\\s", ""), number, open);
      } else if (directive.group(1).equals("$omp") && !forOpenMp) {
        continuedOpenMp.add(number - 1);
      }
      kinds.add(last);
      continued = rest.stripTrailing().endsWith("&");
    }
    constructs.sort(Comparator.comparingInt(Construct::first));
  }

  private static Kind ofCode(String line) {
    Matcher conditional = CONDITIONAL.matcher(line);
    if (!conditional.matches()) {
      return Kind.CODE;
    }
    return switch (String.valueOf(conditional.group(1))) {
      case "if" -> Kind.IF;
      case "el" -> Kind.ELSE;
      case "endif" -> Kind.END_IF;
      case "include" -> Kind.CODE;
      default -> Kind.COMMENT;
    };
  }

  private Kind ofDirective(String sentinel, String words, int line, Deque<Construct> open) {
    switch (sentinel) {
      case "$" -> {
        return Kind.CODE;
      }
      case "$acc" -> {
        return words.matches("(parallel|kernels|serial)?loop.*|atomic.*") ? Kind.PREFIX : Kind.CODE;
      }
      case "$cuf" -> sharedLoops.add(line);
      case "$omp" -> {
        if (words.startsWith("end")) {
          close(words.substring("end".length()).split("nowait|copyprivate|&", -1)[0], line, open);
        }
        if (ALONE.matcher(words).matches()
            || (forOpenMp && TAKES_DIRECTIVES_AFTER.matcher(words).matches())) {
          return Kind.CODE;
        }
        if (SHARES_LOOP.matcher(words).matches()) {
          sharedLoops.add(line);
        }
        open.push(new Construct(words, line, line));
      }
      default -> {}
    }
    return Kind.PREFIX;
  }

  /** A loop's directive needs no `end`, so the last that is open may not be the one. */
  private void close(String name, int line, Deque<Construct> open) {
    boolean ofLoop = SHARES_LOOP.matcher(name).matches();
    open.stream()
        .filter(
            begun -> begun.name().startsWith(name) && sharedLoops.contains(begun.first()) == ofLoop)
        .findFirst()
        .ifPresent(
            begun -> {
              open.removeIf(inner -> inner.first() >= begun.first());
              constructs.add(new Construct(begun.name(), begun.first(), line));
            });
  }

  /** Outermost first. */
  public List<Construct> constructsAround(int line) {
    return constructs.stream().filter(construct -> construct.holds(line)).toList();
  }

  /** Whether OpenMP or CUDA Fortran shares out the loop that starts on this line. */
  public boolean isSharedLoop(int line) {
    int at = line - 1;
    while (at > first && kindOf(at) != Kind.CODE && !sharedLoops.contains(at)) {
      at--;
    }
    return sharedLoops.contains(at);
  }

  /**
   * Where a statement starts with the directives that belong to it. Empty if `#if` leaves no line
   * that is before them in every configuration.
   */
  public OptionalInt startOf(int line) {
    return startOf(line, line);
  }

  /** The same for a construct, given its first statement and its own first line. */
  OptionalInt startOf(int line, int head) {
    int start = line;
    int depth = 0;
    boolean inGroup = false;
    boolean leftBranch = false;
    for (int at = line - 1; at > first && (at >= head || kindOf(at) != Kind.CODE); at--) {
      Kind kind = kindOf(at) == Kind.CODE ? Kind.PREFIX : kindOf(at);
      if (kind == Kind.PREFIX && leftBranch) {
        return OptionalInt.empty();
      }
      if (kind == Kind.ELSE && depth == 0) {
        at = startOfGroup(at);
      }
      leftBranch |= depth == 0 && (kind == Kind.IF || kind == Kind.ELSE);
      depth = Math.max(0, depth + (kind == Kind.END_IF ? 1 : kind == Kind.IF ? -1 : 0));
      inGroup |= kind == Kind.PREFIX;
      if (inGroup && depth == 0) {
        start = at;
        inGroup = false;
      }
    }
    return inGroup || leadsToContinuedOpenMp(start) ? OptionalInt.empty() : OptionalInt.of(start);
  }

  /** gfortran 12 misreads a continued OpenMP directive right after one of OpenACC. */
  private boolean leadsToContinuedOpenMp(int line) {
    int at = line;
    while (kindOf(at) != Kind.CODE && !continuedOpenMp.contains(at)) {
      at++;
    }
    return continuedOpenMp.contains(at);
  }

  private int startOfGroup(int line) {
    int at = line;
    for (int depth = 1; depth > 0 && at > first; ) {
      Kind kind = kindOf(--at);
      depth += kind == Kind.END_IF ? 1 : kind == Kind.IF ? -1 : 0;
    }
    return at;
  }

  private Kind kindOf(int line) {
    return line >= first && line - first < kinds.size() ? kinds.get(line - first) : Kind.CODE;
  }
}
