package dev.acclint.analyzer.traffic;

import dev.acclint.analyzer.source.Location;

/**
 * What must hold for something to happen in a turn.
 *
 * @param text such as `if (mod(step, 10) == 0)`, or `unless (.not. output)`
 */
public record Condition(Location location, String text) {}
