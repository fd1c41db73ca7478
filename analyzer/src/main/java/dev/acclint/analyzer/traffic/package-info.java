/** What runs on each side in one turn of a host loop, and what crosses between them. */
@NullMarked
package dev.acclint.analyzer.traffic;

import org.jspecify.annotations.NullMarked;
