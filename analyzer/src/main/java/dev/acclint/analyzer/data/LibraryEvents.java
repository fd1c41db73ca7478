package dev.acclint.analyzer.data;

import dev.acclint.analyzer.calls.CallGraph;
import dev.acclint.analyzer.calls.CallSite;
import dev.acclint.analyzer.flow.Access;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.syntax.Expr;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What calls into OpenACC's run-time library, MPI and unseen libraries do to data. */
final class LibraryEvents {
  private static final Map<String, Event.Kind> LIBRARY =
      Map.of(
          "copyin",
          Event.Kind.COPY_IN,
          "pcopyin",
          Event.Kind.COPY_IN,
          "create",
          Event.Kind.CREATE,
          "pcreate",
          Event.Kind.CREATE,
          "copyout",
          Event.Kind.COPY_OUT,
          "delete",
          Event.Kind.DELETE,
          "update_device",
          Event.Kind.UPDATE_DEVICE,
          "update_self",
          Event.Kind.UPDATE_HOST);

  private LibraryEvents() {}

  /** A library routine that is given an array may as well read the device's copy. */
  static boolean goesToUnseenCode(Access access) {
    Access read = access.innermost();
    if (read.mode() == Access.Mode.UNKNOWN) {
      return true;
    }
    return read.reference().rank() > 0
        && read.node()
            .evaluates(
                part ->
                    part instanceof Expr.Apply apply
                        && apply.arguments().stream()
                            .anyMatch(a -> a.value().equals(read.reference().syntax()))
                        && (apply.base() instanceof Expr.Component
                            || CallGraph.siteOf(read.node(), apply.base())
                                .filter(site -> site.definition().isEmpty())
                                .isPresent()));
  }

  /** What a subroutine does to an argument of which no summary or `intent` tells. */
  static Event.Kind handedTo(CallSite call, Access access) {
    if (!call.name().startsWith("mpi_")) {
      return call.definition().isEmpty() ? Event.Kind.FORGET : Event.Kind.BLUR;
    }
    boolean isBuffer =
        !call.arguments().isEmpty() && call.arguments().get(0).equals(access.reference().syntax());
    return isBuffer && call.name().matches("mpi_i?s?send")
        ? Event.Kind.HOST_READ
        : isBuffer && call.name().matches("mpi_i?recv") ? Event.Kind.HOST_WRITE : Event.Kind.BLUR;
  }

  /** Empty if the node does not use OpenACC's library. */
  static Optional<List<Event>> openAcc(Node node) {
    for (CallSite site : CallGraph.at(node)) {
      // Polling a queue is a way to wait for it.
      if (site.name().startsWith("acc_async_test")) {
        return Optional.of(List.of(Event.waitFor(Event.ALL_QUEUES, node)));
      }
    }
    return CallGraph.subroutineAt(node)
        .filter(call -> call.name().startsWith("acc_") && call.definition().isEmpty())
        .map(LibraryEvents::openAcc);
  }

  private static List<Event> openAcc(CallSite call) {
    String name = call.name().substring("acc_".length()).replace("present_or_", "p");
    Node node = call.node();
    List<Expr> arguments = call.arguments();
    if (name.contains("wait")) {
      String queue =
          name.contains("all") || arguments.isEmpty()
              ? Event.ALL_QUEUES
              : DirectiveEvents.queue(arguments.get(0).value(), node.scope());
      return List.of(Event.waitFor(queue, node));
    }
    Event.Kind kind = LIBRARY.getOrDefault(name.replace("_async", ""), Event.Kind.FORGET);
    String queue =
        name.endsWith("_async") && !arguments.isEmpty()
            ? DirectiveEvents.queue(arguments.get(arguments.size() - 1).value(), node.scope())
            : "";
    return arguments.stream()
        .limit(kind == Event.Kind.FORGET ? arguments.size() : 1)
        .flatMap(argument -> Event.Subject.ofArgument(argument, node).stream())
        .map(
            subject ->
                new Event(kind, Optional.of(subject), queue, node, node.location(), true, ""))
        .toList();
  }
}
