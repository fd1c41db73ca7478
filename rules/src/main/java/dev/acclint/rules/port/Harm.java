package dev.acclint.rules.port;

import dev.acclint.analyzer.source.Location;
import java.util.List;

/**
 * A fault that a plan would bring about.
 *
 * @param story its own place and those that lead to it, in the text without the plan
 */
public record Harm(List<Location> story, List<String> variables, String what) {}
