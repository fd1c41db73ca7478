package dev.acclint.analyzer.lower;

import dev.acclint.analyzer.ir.Block;
import dev.acclint.analyzer.ir.Code;
import dev.acclint.analyzer.ir.Exit;
import dev.acclint.analyzer.ir.Op;
import dev.acclint.analyzer.ir.Place;
import dev.acclint.analyzer.ir.Site;
import dev.acclint.analyzer.ir.Use;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.PerScope;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.model.Region;
import dev.acclint.analyzer.model.Scope;
import dev.acclint.analyzer.syntax.Dialect;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** Finds what the statements of a body were lowered to. */
public final class Lowered {
  private static final PerScope<Procedure, Lowered> KNOWN = new PerScope<>(Lowered::new);

  private final NavigableMap<Integer, List<Use>> uses = new TreeMap<>();
  private final NavigableMap<Integer, List<Use>> constants = new TreeMap<>();
  private final NavigableMap<Integer, List<Op.Data>> data = new TreeMap<>();
  private final Map<Integer, Exit.Launch> launches = new HashMap<>();

  private Lowered(Procedure procedure) {
    Code code = Lowering.of(procedure);
    for (Use use : Use.in(code.blocks())) {
      (use.place().root().isConstant() ? constants : uses)
          .computeIfAbsent(code.site(use.place().anchor()).node(), node -> new ArrayList<>())
          .add(use);
    }
    for (Block block : code.blocks()) {
      for (Op op : block.ops()) {
        if (op instanceof Op.Data own) {
          data.computeIfAbsent(code.site(own.place().anchor()).node(), node -> new ArrayList<>())
              .add(own);
        }
      }
    }
    code.launches()
        .forEach(launch -> launches.put(code.site(launch.kernel().anchor()).node(), launch));
  }

  /** Where a procedure names a place. */
  public static Site site(Place place, Procedure procedure) {
    return Lowering.of(procedure).site(place.anchor());
  }

  public static Node nodeAt(Site site, Procedure procedure) {
    return procedure.body().nodes().get(site.node());
  }

  public static Scope scopeAt(Site site, Procedure procedure) {
    return nodeAt(site, procedure).scope();
  }

  /** Those of its own statement. */
  public static List<Use> usesAt(Node node) {
    return KNOWN.of(node.procedure()).uses.getOrDefault(node.index(), List.of());
  }

  public static List<Use> usesIn(Node node) {
    return within(node, KNOWN.of(node.procedure()).uses);
  }

  /** The uses of named constants that have no single value, which {@link #usesIn} leaves out. */
  public static List<Use> constantsIn(Node node) {
    return within(node, KNOWN.of(node.procedure()).constants);
  }

  /** The operations of its own data clauses. */
  public static List<Op.Data> dataAt(Node node) {
    return KNOWN.of(node.procedure()).data.getOrDefault(node.index(), List.of());
  }

  public static List<Op.Data> dataIn(Node node) {
    return within(node, KNOWN.of(node.procedure()).data);
  }

  /** Empty for a compute region inside another. */
  public static Optional<Exit.Launch> launchOf(Region region) {
    return Optional.ofNullable(KNOWN.of(region.procedure()).launches.get(region.index()));
  }

  private static <T> List<T> within(Node node, NavigableMap<Integer, List<T>> byNode) {
    return byNode.subMap(node.index(), node.lastIndex() + 1).values().stream()
        .flatMap(List::stream)
        .toList();
  }

  /** Why the construct that starts here is not readable. */
  public static String obstacleAt(Site site, Procedure procedure) {
    return OpenMpRegions.obstacle((Region) nodeAt(site, procedure));
  }

  /** Whether it is in a directive of OpenMP. */
  public static boolean isOpenMp(Site site) {
    return site.statement().is(Dialect.OPENMP);
  }

  /** Whether it is in a directive of OpenACC. */
  public static boolean isOpenAcc(Site site) {
    return site.statement().is(Dialect.OPENACC);
  }
}
