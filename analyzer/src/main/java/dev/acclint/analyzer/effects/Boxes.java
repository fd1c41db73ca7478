package dev.acclint.analyzer.effects;

import dev.acclint.analyzer.ir.Block;
import dev.acclint.analyzer.ir.Code;
import dev.acclint.analyzer.ir.Exit;
import dev.acclint.analyzer.ir.Op;
import dev.acclint.analyzer.ir.Place;
import dev.acclint.analyzer.ir.Site;
import dev.acclint.analyzer.ir.Term;
import dev.acclint.analyzer.values.Box;
import dev.acclint.analyzer.values.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the place behind each step of one procedure, and the box of its subscripts. */
final class Boxes {
  private record Found(Place place, Block block, int position) {}

  private final Values values;
  private final Map<Site, Found> places = new HashMap<>();

  Boxes(Code code, Values values) {
    this.values = values;
    for (Block block : code.blocks()) {
      for (int i = 0; i < block.ops().size(); i++) {
        Op op = block.ops().get(i);
        List<@Nullable Term> terms = new ArrayList<>();
        if (op instanceof Op.Assign assign) {
          Collections.addAll(terms, assign.target(), assign.value());
        } else if (op instanceof Op.Data data) {
          terms.add(data.place());
        } else if (op instanceof Op.InputOutput io) {
          terms.addAll(io.taken());
          terms.addAll(io.given());
        }
        for (Term term : terms) {
          collect(term, block, i);
        }
      }
      if (block.exit() instanceof Exit.Branch branch) {
        collect(branch.condition(), block, block.ops().size());
      }
    }
  }

  Box of(Step step) {
    Found found = places.get(step.site());
    return found == null
        ? Box.WHOLE
        : Box.of(found.place(), values, found.block(), found.position());
  }

  private void collect(@Nullable Term term, Block block, int position) {
    if (term instanceof Place place) {
      places.putIfAbsent(place.site(), new Found(place, block, position));
    }
    for (Term operand : term == null ? List.<Term>of() : term.operands()) {
      collect(operand, block, position);
    }
  }
}
