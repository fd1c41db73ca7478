package dev.acclint.analyzer.data;

import dev.acclint.analyzer.calls.CallGraph;
import dev.acclint.analyzer.flow.Access;
import dev.acclint.analyzer.flow.Datum;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.Variable;
import dev.acclint.analyzer.source.Location;
import dev.acclint.analyzer.source.Text;
import dev.acclint.analyzer.syntax.Expr;
import dev.acclint.analyzer.types.Inputs;
import dev.acclint.analyzer.types.Reference;
import dev.acclint.analyzer.types.Sizes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * One step in the life of a datum on the host and the device.
 *
 * @param subject what it is about; empty for a wait, and for a call that may do anything
 * @param queue the async queue by its value or spelling; empty if synchronous; for a wait, the
 *     queue or {@link #ALL_QUEUES}
 * @param node the statement or directive in the procedure that is being followed
 * @param origin where it really happens, which may be in a callee
 * @param certain false if a callee does it on some paths only
 * @param detail the subscripts of an access, {@link #ATOMIC}, {@link #IMPLICIT}, or the queue that
 *     a wait hands over to
 */
public record Event(
    Kind kind,
    Optional<Subject> subject,
    String queue,
    Node node,
    Location origin,
    boolean certain,
    String detail) {
  public static final String ALL_QUEUES = "*";

  static final String ATOMIC = "atomic";
  static final String IMPLICIT = "implicit";

  /**
   * A datum, and how it is written. Few events ever reach a message, so the words are found late.
   *
   * @param inner for an argument, the part of the dummy that the callee uses
   * @param isSection whether the event is about just the elements that are written
   */
  public record Subject(
      Datum datum, Variable root, Reference written, Optional<Datum> inner, boolean isSection) {
    static Subject of(Reference reference, boolean isSection) {
      return new Subject(
          Datum.of(reference), Datum.rootOf(reference), reference, Optional.empty(), isSection);
    }

    static Subject of(Access access) {
      return new Subject(
          access.datum(), access.root(), access.reference(), Optional.empty(), false);
    }

    /** The data that an argument names. */
    static Optional<Subject> ofArgument(Expr argument, Node node) {
      return Reference.of(argument.value(), node.scope())
          .filter(reference -> !reference.root().isConstant())
          .map(reference -> of(reference, false));
    }

    /** The part of this argument that a part of its dummy stands for. */
    Subject partFor(Datum ofDummy) {
      return ofDummy.isRoot()
          ? this
          : new Subject(
              datum.withComponentsOf(ofDummy), root, written, Optional.of(ofDummy), false);
    }

    public String name() {
      List<String> names = new ArrayList<>(written.syntax().path());
      inner.ifPresent(part -> names.addAll(part.components()));
      return String.join("%", names);
    }

    /** Known only for a section of a local. */
    public OptionalLong bytes() {
      return isSection && written.parts().size() == 1 && written.root().isLocal()
          ? Sizes.of(written, Inputs.NONE).fixedBytes()
          : OptionalLong.empty();
    }
  }

  /** What happens. */
  public enum Kind {
    /** Maps it, copying in unless it is present already. */
    COPY_IN,
    CREATE,
    /** Demands that it is present. */
    REQUIRE,
    /** Ends a mapping, copying out if it is the last. */
    COPY_OUT,
    DELETE,
    UPDATE_HOST,
    UPDATE_DEVICE,
    HOST_READ,
    HOST_WRITE,
    DEVICE_READ,
    DEVICE_WRITE,
    /** Its device address goes to a routine that does not wait. */
    PASS_DEVICE_ADDRESS,
    DEALLOCATE,
    /** Its values may have changed anywhere. */
    BLUR,
    /** Anything may have been done to it, or to all global data and all queues. */
    FORGET,
    WAIT;

    /** Whether it says that the datum has, or should have, a device copy. */
    boolean involvesDevice() {
      return this != HOST_READ
          && this != HOST_WRITE
          && this != BLUR
          && this != FORGET
          && this != DEALLOCATE;
    }

    boolean isUpdate() {
      return this == UPDATE_HOST || this == UPDATE_DEVICE;
    }

    public boolean isDeviceAccess() {
      return this == DEVICE_READ || this == DEVICE_WRITE;
    }
  }

  /** What the node itself certainly does, on no queue. */
  static Event plain(Kind kind, Optional<Subject> subject, Node node) {
    return new Event(kind, subject, "", node, node.location(), true, "");
  }

  static Event waitFor(String queue, Node node) {
    return new Event(Kind.WAIT, Optional.empty(), queue, node, node.location(), true, "");
  }

  /** This event where it may or may not happen on the device. */
  Event blurred() {
    return new Event(Kind.BLUR, subject, "", node, origin, true, "");
  }

  Event uncertain() {
    return new Event(kind, subject, queue, node, origin, false, detail);
  }

  /** This event of a callee, as a call stands for it. */
  Event seenFrom(Node call, Optional<Subject> actual) {
    return new Event(kind, actual, queue, call, origin, certain, detail);
  }

  /** Whether a compute construct does it by itself, with no clause. */
  boolean isImplicit() {
    return detail.equals(IMPLICIT);
  }

  boolean isAtomic() {
    return detail.equals(ATOMIC);
  }

  /** Whether, as pending work, one can stand for the other. */
  boolean isLike(Event other) {
    return kind == other.kind && queue.equals(other.queue) && isAtomic() == other.isAtomic();
  }

  /**
   * Two spellings can be one queue, unless both are numbers. The default queue can be set to any.
   */
  static boolean mayBeSameQueue(String a, String b) {
    return a.equals(b)
        || (!a.isEmpty()
            && !b.isEmpty()
            && !(Text.isDigit(a.charAt(0)) && Text.isDigit(b.charAt(0))));
  }

  public Subject about() {
    return subject.orElseThrow();
  }

  public boolean isAsync() {
    return !queue.isEmpty();
  }

  /** Where the followed procedure has it: the call, if a callee does it. */
  public Location location() {
    return isOwn() ? origin : node.location();
  }

  public boolean isOwn() {
    return CallGraph.at(node).isEmpty()
        || (node.statement().file().equals(origin.file())
            && node.statement().line() <= origin.line()
            && origin.line() <= node.statement().lastLine());
  }
}
