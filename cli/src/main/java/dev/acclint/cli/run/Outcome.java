package dev.acclint.cli.run;

import dev.acclint.analyzer.finding.Finding;
import dev.acclint.analyzer.source.SourceFile;
import dev.acclint.rules.Coverage;
import dev.acclint.rules.Rule;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * What a run found, and all that it did not analyse.
 *
 * @param unparsed counted even when the rule that reports them is off
 * @param failures files that could not be checked, with the cause
 * @param sources the text of the files that findings point into
 */
public record Outcome(
    List<Finding> findings,
    Coverage coverage,
    long unparsed,
    Map<Path, String> skipped,
    Map<Path, String> failures,
    List<Rule> rules,
    Function<Path, Optional<SourceFile>> sources) {}
