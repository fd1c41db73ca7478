package dev.acclint.analyzer.lower;

import static java.util.Objects.requireNonNull;

import dev.acclint.analyzer.ir.Block;
import dev.acclint.analyzer.ir.Exit;
import dev.acclint.analyzer.ir.Issuing;
import dev.acclint.analyzer.ir.Kernel;
import dev.acclint.analyzer.ir.Op;
import dev.acclint.analyzer.ir.Place;
import dev.acclint.analyzer.ir.Site;
import dev.acclint.analyzer.ir.Term;
import dev.acclint.analyzer.model.AccDirective;
import dev.acclint.analyzer.model.Loop;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.model.Region;
import dev.acclint.analyzer.model.Variable;
import dev.acclint.analyzer.syntax.Clause;
import dev.acclint.analyzer.syntax.ClauseKind;
import dev.acclint.analyzer.syntax.DirectiveKind;
import dev.acclint.analyzer.syntax.Expr;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lowers directives into data operations, waits and launches. */
final class DirectiveLowering {
  private final Emitter out;
  private final Terms terms;

  /** What the data clauses around the current statement name. */
  private List<Place> mapped = List.of();

  private boolean assumesPresent;

  DirectiveLowering(Emitter out, Terms terms) {
    this.out = out;
    this.terms = terms;
  }

  /** A `declare` in a procedure is a region around its body. Returns the operations of its end. */
  List<Op> declares(Procedure procedure) {
    List<Op> releases = new ArrayList<>(0);
    for (AccDirective directive : procedure.directives(DirectiveKind.DECLARE)) {
      Site site = new Site(directive.statement(), 0, -1, -1);
      for (Clause clause : directive.clauses()) {
        for (Place written : places(clause)) {
          Place place =
              new Place(
                  written.parts(),
                  written.complete(),
                  false,
                  null,
                  new Site(directive.statement(), 0, written.site().start(), written.site().end()));
          Variable root = place.root();
          if (root.isStatic()
              || (root.isDynamic() && !root.isDummy())
              || clause.kind() == ClauseKind.DEVICE_RESIDENT) {
            out.add(new Op.Data(Op.Verb.DECLARE, Set.of(), place, Issuing.AT_ONCE, site));
          } else {
            map(clause, place, EnumSet.of(Op.Option.STRUCTURED), Issuing.AT_ONCE, site, releases);
          }
          mapped = Stream.concat(mapped.stream(), Stream.of(place)).toList();
        }
      }
    }
    return releases;
  }

  void standalone(AccDirective directive) {
    if (out.kernel != null) {
      return;
    }
    Issuing issuing = begin(directive);
    switch (directive.kind()) {
      case WAIT ->
          out.add(new Op.Wait(queues(directive.syntax().arguments()), issuing, out.site()));
      case SHUTDOWN -> out.add(new Op.SwitchDevice(out.site()));
      case SET ->
          out.add(
              directive.has(ClauseKind.DEFAULT_ASYNC)
                  ? new Op.SetDefaultQueue(out.site())
                  : new Op.SwitchDevice(out.site()));
      default -> clauses(directive, EnumSet.noneOf(Op.Option.class), issuing, out.site());
    }
  }

  void region(Region region, Runnable inside) {
    AccDirective directive = region.directive();
    if (out.kernel != null || region.kind() == DirectiveKind.ATOMIC) {
      boolean wasAtomic = out.atomic;
      out.atomic = region.kind() == DirectiveKind.ATOMIC;
      inside.run();
      out.atomic = wasAtomic;
      return;
    }
    Issuing issuing = begin(directive);
    if (region.kind() == DirectiveKind.HOST_DATA) {
      hostData(directive, issuing, inside);
      return;
    }
    List<Place> mappedOutside = mapped;
    boolean assumedOutside = assumesPresent;
    Site end = new Site(region.lastStatement(), region.lastIndex(), -1, -1);
    boolean compute = region.kind().isCompute();
    mapped = new ArrayList<>(mapped);
    assumesPresent =
        directive.has(ClauseKind.DEFAULT)
            ? directive.syntax().hasDefault("present")
            : assumesPresent;
    List<Op> releases =
        clauses(
            directive,
            compute
                ? EnumSet.of(Op.Option.STRUCTURED, Op.Option.OF_KERNEL)
                : EnumSet.of(Op.Option.STRUCTURED),
            issuing,
            compute ? out.site() : end);
    if (compute) {
      launch(directive, issuing, end, inside);
    } else {
      inside.run();
    }
    releases.forEach(out::add);
    mapped = mappedOutside;
    assumesPresent = assumedOutside;
  }

  /** The variables of these clauses on the loop's own directive. */
  List<Place> ofLoop(Loop loop, ClauseKind kind) {
    List<Place> places = new ArrayList<>(0);
    loop.directive()
        .filter(directive -> !directive.kind().isCombined())
        .ifPresent(
            directive -> {
              for (Expr.Designator variable : directive.variables(kind)) {
                if (terms.in(loop.scope(), variable) instanceof Place place) {
                  places.add(place);
                }
              }
            });
    return places;
  }

  private void launch(AccDirective directive, Issuing issuing, Site end, Runnable inside) {
    List<Place> privates = places(directive, ClauseKind.PRIVATE);
    privates.addAll(places(directive, ClauseKind.FIRSTPRIVATE));
    Kernel kernel =
        new Kernel(
            directive.kind().construct() == DirectiveKind.KERNELS,
            assumesPresent,
            privates,
            places(directive, ClauseKind.REDUCTION),
            mapped,
            issuing,
            out.site(),
            end);
    Block body = new Block();
    Block after = new Block();
    out.kernel = kernel;
    out.end(new Exit.Launch(kernel, body, after), body);
    inside.run();
    out.kernel = null;
    out.fallInto(after);
  }

  private void hostData(AccDirective directive, Issuing issuing, Runnable inside) {
    int before = out.deviceAddresses.size();
    for (Place place : places(directive, ClauseKind.USE_DEVICE)) {
      Term condition = issuing.condition() == null ? Term.Constant.TRUE : issuing.condition();
      Set<Op.Option> options = EnumSet.of(Op.Option.USE_DEVICE);
      if (directive.has(ClauseKind.IF_PRESENT)) {
        options.add(Op.Option.IF_PRESENT);
        condition =
            Terms.logical(
                ".and.",
                condition,
                new Term.Operation("acc_is_present", List.of(place), Term.TRUTH, 0));
      }
      out.add(new Op.Data(Op.Verb.REQUIRE, options, place, issuing, out.site()));
      out.deviceAddresses.add(new Emitter.DeviceAddress(place, condition));
    }
    inside.run();
    out.deviceAddresses.subList(before, out.deviceAddresses.size()).clear();
  }

  /** Reads `if` and `async`, and emits what comes before the directive's own work. */
  private Issuing begin(AccDirective directive) {
    if (!directive.isReadable()) {
      out.add(Statements.unreadable(out));
    }
    Term condition =
        directive.clause(ClauseKind.IF).flatMap(Clause::argument).map(terms::of).orElse(null);
    if (directive.kind().isCompute() && directive.has(ClauseKind.SELF)) {
      Term elsewhere =
          Terms.logical(
              ".not.",
              directive
                  .clause(ClauseKind.SELF)
                  .flatMap(Clause::argument)
                  .<Term>map(terms::of)
                  .orElse(Term.Constant.TRUE));
      condition = condition == null ? elsewhere : Terms.logical(".and.", condition, elsewhere);
    }
    Term queue =
        directive
            .clause(ClauseKind.ASYNC)
            .map(
                async ->
                    async
                        .argument()
                        .map(terms::of)
                        .orElseGet(() -> Term.integer(Issuing.DEFAULT_QUEUE)))
            .orElse(null);
    Issuing issuing = new Issuing(condition, queue);
    for (Clause wait : directive.clauses(ClauseKind.WAIT)) {
      out.add(new Op.Wait(queues(wait.arguments()), issuing, out.site()));
    }
    return issuing;
  }

  private List<Term> queues(List<Expr> arguments) {
    return terms.all(
        arguments.stream()
            .filter(queue -> !(queue instanceof Expr.Keyword key) || !key.name().equals("devnum"))
            .toList());
  }

  /** Emits the data clauses, and returns what the end of a region does for them. */
  private List<Op> clauses(
      AccDirective directive, EnumSet<Op.Option> common, Issuing issuing, Site end) {
    List<Op> releases = new ArrayList<>();
    if (directive.has(ClauseKind.FINALIZE)) {
      common.add(Op.Option.FINALIZE);
    }
    if (directive.has(ClauseKind.IF_PRESENT)) {
      common.add(Op.Option.IF_PRESENT);
    }
    List<Map.Entry<Clause, Place>> items = new ArrayList<>();
    for (Clause clause : directive.clauses()) {
      if (verb(clause, directive) != null) {
        places(clause).forEach(place -> items.add(Map.entry(clause, place)));
      }
    }
    // Within one directive a parent is mapped before its components, in whatever order they stand.
    items.sort(Comparator.comparingInt(item -> item.getValue().parts().size()));
    for (Map.Entry<Clause, Place> item : items) {
      Clause clause = item.getKey();
      Op.Verb verb = requireNonNull(verb(clause, directive));
      if (verb != Op.Verb.MAP) {
        out.add(
            new Op.Data(
                verb,
                options(common, clause, clause.kind() == ClauseKind.COPYOUT),
                item.getValue(),
                issuing,
                out.site()));
      } else {
        map(clause, item.getValue(), common, issuing, end, releases);
        if (common.contains(Op.Option.STRUCTURED)) {
          mapped.add(item.getValue());
        }
      }
    }
    Collections.reverse(releases);
    return releases;
  }

  private static Op.@Nullable Verb verb(Clause clause, AccDirective directive) {
    return switch (clause.kind()) {
      case HOST, SELF -> directive.kind() == DirectiveKind.UPDATE ? Op.Verb.UPDATE_HOST : null;
      case DEVICE -> Op.Verb.UPDATE_DEVICE;
      case DELETE -> Op.Verb.UNMAP;
      case DETACH -> Op.Verb.DETACH;
      case COPYOUT -> directive.kind() == DirectiveKind.EXIT_DATA ? Op.Verb.UNMAP : Op.Verb.MAP;
      default -> clause.kind().mapsData() ? Op.Verb.MAP : null;
    };
  }

  private void map(
      Clause clause,
      Place place,
      EnumSet<Op.Option> common,
      Issuing issuing,
      Site end,
      List<Op> releases) {
    ClauseKind kind = clause.kind();
    Site site = new Site(place.site().statement(), place.site().node(), -1, -1);
    switch (kind) {
      case COPY, COPYIN, COPYOUT, CREATE, PRESENT -> {
        out.add(
            new Op.Data(
                Op.Verb.MAP,
                options(common, clause, kind == ClauseKind.COPY || kind == ClauseKind.COPYIN),
                place,
                issuing,
                site));
        releases.add(
            new Op.Data(
                Op.Verb.UNMAP,
                options(common, clause, kind == ClauseKind.COPY || kind == ClauseKind.COPYOUT),
                place,
                issuing,
                end));
      }
      case ATTACH -> out.add(new Op.Data(Op.Verb.ATTACH, common, place, issuing, site));
      default -> out.add(new Op.Data(Op.Verb.BY_ADDRESS, common, place, issuing, site));
    }
  }

  private static Set<Op.Option> options(EnumSet<Op.Option> common, Clause clause, boolean copies) {
    Set<Op.Option> options = EnumSet.copyOf(common);
    if (copies) {
      options.add(Op.Option.COPIES);
    }
    if (clause.kind() == ClauseKind.PRESENT) {
      options.add(Op.Option.PRESENT);
    }
    for (String modifier : clause.modifiers()) {
      if (modifier.equals("zero")) {
        options.add(Op.Option.ZERO);
      } else if (modifier.startsWith("always")) {
        options.add(Op.Option.ALWAYS);
      }
    }
    return options;
  }

  private List<Place> places(AccDirective directive, ClauseKind kind) {
    List<Place> places = new ArrayList<>(0);
    directive.clauses(kind).forEach(clause -> places.addAll(places(clause)));
    return places;
  }

  private List<Place> places(Clause clause) {
    List<Place> places = new ArrayList<>(clause.arguments().size());
    for (Expr argument : clause.arguments()) {
      if (argument instanceof Expr.CommonBlock block) {
        terms
            .scope()
            .commonBlock(block.name())
            .forEach(member -> places.add(Place.of(member, out.site(clause))));
      } else if (terms.of(argument) instanceof Place place) {
        places.add(place);
      }
    }
    return places;
  }
}
