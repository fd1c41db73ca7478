package dev.acclint.analyzer.data;

import dev.acclint.analyzer.calls.CallGraph;
import dev.acclint.analyzer.flow.Access;
import dev.acclint.analyzer.flow.Datum;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.Variable;
import dev.acclint.analyzer.source.Location;
import dev.acclint.analyzer.types.Inputs;
import dev.acclint.analyzer.types.Reference;
import dev.acclint.analyzer.types.Sizes;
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
 * @param detail the subscripts of an access, or the queue that a wait hands over to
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

  /**
   * A datum with the name that a message uses for it, and the bytes of the section if they are
   * known.
   */
  public record Subject(Datum datum, Variable root, String name, OptionalLong bytes) {
    static Subject of(Reference reference) {
      return new Subject(
          Datum.of(reference),
          Datum.rootOf(reference),
          String.join("%", reference.syntax().path()),
          reference.parts().size() == 1 && reference.root().isLocal()
              ? Sizes.of(reference, Inputs.NONE).fixedBytes()
              : OptionalLong.empty());
    }

    static Subject of(Access access) {
      return new Subject(access.datum(), access.root(), access.name(), OptionalLong.empty());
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
    WAIT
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
