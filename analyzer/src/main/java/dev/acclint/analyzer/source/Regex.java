package dev.acclint.analyzer.source;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A pattern that is compiled at its first use, because a short run needs few of them. */
public final class Regex {
  private final String source;
  private volatile @Nullable Pattern compiled;

  public Regex(String source) {
    this.source = source;
  }

  public Matcher matcher(String text) {
    Pattern pattern = compiled;
    if (pattern == null) {
      pattern = Pattern.compile(source);
      compiled = pattern;
    }
    return pattern.matcher(text);
  }

  public boolean matches(String text) {
    return matcher(text).matches();
  }
}
