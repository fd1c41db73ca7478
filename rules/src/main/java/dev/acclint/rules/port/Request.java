package dev.acclint.rules.port;

import dev.acclint.analyzer.plan.PlannedLoop;
import dev.acclint.analyzer.platform.Compiler;
import dev.acclint.analyzer.source.Location;
import dev.acclint.analyzer.syntax.Dialect;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * What is to be ported.
 *
 * @param loops the verdicts, by the place of each loop
 * @param lines those that the user named; with none, all that the time loops run is ported
 * @param editable whether a file may get directives
 */
public record Request(
    Dialect dialect,
    Function<Path, Compiler> compilers,
    Map<Location, PlannedLoop> loops,
    List<Location> lines,
    Predicate<Path> editable) {}
