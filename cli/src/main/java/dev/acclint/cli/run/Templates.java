package dev.acclint.cli.run;

import dev.acclint.analyzer.source.SourceFile;
import java.util.regex.Pattern;

/** Recognises fypp templates, which are no Fortran until they are expanded. */
final class Templates {
  private static final Pattern DIRECTIVE =
      Pattern.compile("(?m)^[ \\t]*#:[ \\t]*(if|for|def|set|include|mute|call|block|assert)\\b");

  private Templates() {}

  static boolean isTemplate(SourceFile file) {
    return file.path().toString().endsWith(".fypp")
        || (file.text().contains("#:") && DIRECTIVE.matcher(file.text()).find());
  }
}
