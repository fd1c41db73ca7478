package dev.acclint.cli.run;

import dev.acclint.analyzer.project.Workspace;
import dev.acclint.cli.config.Settings;
import java.nio.file.Path;
import java.util.Map;
import java.util.SortedSet;

/**
 * The files of one project that a run is to check.
 *
 * @param targets sources, and any include files that were named
 * @param skipped what was left out on purpose, with the reason
 */
public record Job(
    Settings settings,
    Workspace workspace,
    SortedSet<Path> targets,
    Map<Path, String> skipped,
    Map<Path, String> unreadable) {}
