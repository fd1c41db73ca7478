package dev.acclint.analyzer.data;

import dev.acclint.analyzer.acc.Sharing;
import dev.acclint.analyzer.flow.Access;
import dev.acclint.analyzer.flow.Accesses;
import dev.acclint.analyzer.flow.Datum;
import dev.acclint.analyzer.model.Loop;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.Region;
import dev.acclint.analyzer.source.Location;
import dev.acclint.analyzer.syntax.Expr;
import dev.acclint.analyzer.types.Ranks;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;

/**
 * What the statements of a compute region do to shared data, and what it maps for them by itself.
 */
final class RegionEvents {
  private final Region region;
  private final String queue;
  private final boolean assumesPresent;

  private final List<Event> events = new ArrayList<>();
  private final List<Event> implicitReleases = new ArrayList<>(0);

  RegionEvents(Region region, String queue) {
    this.region = region;
    this.queue = queue;
    this.assumesPresent =
        region.directive().syntax().hasDefault("present")
            || region.regions().stream()
                .anyMatch(outer -> outer.directive().syntax().hasDefault("present"));

    Map<Datum, List<Access>> uses = new LinkedHashMap<>();
    for (Node node : region.subtree()) {
      List<Expr> bounds = sectionBounds(node);
      for (Access access : Accesses.at(node)) {
        if (access.mode() != Access.Mode.INQUIRE
            && !access.root().isOnDevice()
            && !isBound(access, bounds)) {
          uses.computeIfAbsent(access.datum(), key -> new ArrayList<>()).add(access);
        }
      }
    }
    uses.values().forEach(this::add);
  }

  List<Event> events() {
    return events;
  }

  List<Event> implicitReleases() {
    return implicitReleases;
  }

  private void add(List<Access> accesses) {
    Access first = accesses.get(0);
    List<Access> shared = shared(accesses);
    if (shared.isEmpty() || (shared.get(0).node() instanceof Loop && shared.get(0).writes())) {
      return;
    }
    Optional<Event.Subject> subject = Optional.of(Event.Subject.of(first));
    Sharing outer = Sharing.of(first.datum(), first.root(), region);
    if (outer.named().isEmpty() || outer.kind() == Sharing.Kind.REDUCTION) {
      boolean scalar =
          Ranks.of(first.reference().last().variable()) == 0
              && first.datum().isRoot()
              && first.reference().type().isNumericOrLogical();
      boolean required = (assumesPresent && !scalar) || !first.isNamed();
      events.add(
          event(
              required ? Event.Kind.REQUIRE : Event.Kind.COPY_IN,
              subject,
              first.location(),
              Event.IMPLICIT));
      if (!required) {
        implicitReleases.add(
            event(Event.Kind.COPY_OUT, subject, region.location(), Event.IMPLICIT));
      }
    }
    addAccesses(subject, shared);
  }

  /**
   * Those that reach the device's own copy. A reduction over the whole construct does, at its end.
   */
  private List<Access> shared(List<Access> accesses) {
    List<Access> shared = new ArrayList<>(accesses.size());
    Node lastParent = null;
    Sharing sharing = null;
    for (Access access : accesses) {
      Node parent =
          access.node() instanceof Node.Action ? access.node().parent().orElse(null) : null;
      // The statements of one block all see the same copy.
      sharing =
          sharing != null && parent != null && parent == lastParent ? sharing : Sharing.of(access);
      lastParent = parent;
      if (sharing.kind() == Sharing.Kind.REDUCTION
          && sharing.owner().filter(this::isWholeConstruct).isPresent()) {
        return accesses;
      }
      if (sharing.kind() == Sharing.Kind.SHARED) {
        shared.add(access);
      }
    }
    return shared;
  }

  private boolean isWholeConstruct(Node owner) {
    return owner == region
        || (owner instanceof Loop loop
            && loop.directive().filter(d -> d.kind().isCombined()).isPresent());
  }

  /**
   * A read counts if it can see an earlier value: not one of elements that the region fills itself.
   */
  private void addAccesses(Optional<Event.Subject> subject, List<Access> accesses) {
    Access first = accesses.get(0);
    Access write = null;
    boolean unknown = false;
    for (Access access : accesses) {
      write = write == null && access.writes() ? access : write;
      unknown |= access.mode() == Access.Mode.UNKNOWN;
    }
    String written = write == null ? "" : subscripts(write);
    if (first.reads() && !first.isAtomic()) {
      String read = subscripts(first);
      if (write == null || written.equals(read)) {
        Event event = event(Event.Kind.DEVICE_READ, subject, first.location(), read);
        boolean always =
            first.certain()
                && !first.node().isConditionalIn(region)
                && !first.node().mentions("merge");
        events.add(always ? event : event.uncertain());
      }
    }
    if (write != null) {
      events.add(
          event(
              Event.Kind.DEVICE_WRITE,
              subject,
              write.location(),
              write.isAtomic() ? Event.ATOMIC : written));
    }
    if (unknown) {
      events.add(event(Event.Kind.BLUR, subject, first.location(), ""));
    }
  }

  private Event event(
      Event.Kind kind, Optional<Event.Subject> subject, Location origin, String detail) {
    return new Event(kind, subject, queue, region, origin, true, detail);
  }

  /** A compiler may work out the bounds of loops and sections on the host. */
  private static boolean isBound(Access access, List<Expr> sectionBounds) {
    return access.reads()
        && (access.node() instanceof Loop
            || (!sectionBounds.isEmpty()
                && Expr.anyMatch(sectionBounds, access.reference().syntax()::equals)));
  }

  private static List<Expr> sectionBounds(Node node) {
    if (node.statement().text().indexOf(':') < 0) {
      return List.of();
    }
    List<Expr> ranges = new ArrayList<>(0);
    node.walk(
        part -> {
          if (part instanceof Expr.Range) {
            ranges.add(part);
          }
        });
    return ranges;
  }

  /** A name that is no loop index here picks one plane, unlike the same name as an index. */
  private static String subscripts(Access access) {
    StringJoiner text = new StringJoiner(",");
    for (Expr subscript : access.subscripts()) {
      text.add(
          subscript instanceof Expr.Name name && !access.node().isIndex(name.name())
              ? "=" + name.name()
              : subscript.text());
    }
    return text.toString();
  }
}
