package dev.acclint.analyzer.finding;

import dev.acclint.analyzer.source.Location;

/**
 * A mechanical repair: one range of one line, and the text to put there. A `\n` in it stands for
 * the file's line end.
 *
 * @param safe whether it cannot change what a working program does
 */
public record Fix(String description, boolean safe, Location range, String replacement) {}
