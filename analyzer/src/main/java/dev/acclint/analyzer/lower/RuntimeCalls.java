package dev.acclint.analyzer.lower;

import dev.acclint.analyzer.ir.Issuing;
import dev.acclint.analyzer.ir.Op;
import dev.acclint.analyzer.ir.Place;
import dev.acclint.analyzer.ir.Site;
import dev.acclint.analyzer.ir.Term;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Lowers the routines of OpenACC 3.4, chapter 3, into the operations of their directives. */
final class RuntimeCalls {
  private static final String PREFIX = "acc_";
  private static final String ASYNC = "_async";

  private RuntimeCalls() {}

  static Optional<Term> constant(String name) {
    return switch (name) {
      case "acc_async_sync" -> Optional.of(Term.integer(Issuing.NO_QUEUE));
      case "acc_async_noval" -> Optional.of(Term.integer(Issuing.DEFAULT_QUEUE));
      default -> Optional.empty();
    };
  }

  /** Emits the operations and returns the result; null if it is an ordinary call. */
  static @Nullable Term lower(Op.Call call, Emitter out) {
    String full = call.callee().name();
    if (!full.startsWith(PREFIX)) {
      return null;
    }
    List<Term> arguments =
        call.arguments().stream().filter(Objects::nonNull).collect(Collectors.toList());
    boolean async = full.endsWith(ASYNC) && !arguments.isEmpty();
    Issuing issuing =
        async ? new Issuing(null, arguments.remove(arguments.size() - 1)) : Issuing.AT_ONCE;
    String name =
        full.substring(PREFIX.length(), full.length() - (async ? ASYNC.length() : 0))
            .replace("present_or_", "p");
    Site site = out.site();
    BiConsumer<Op.Verb, Set<Op.Option>> data =
        (verb, options) -> {
          if (!arguments.isEmpty() && arguments.get(0) instanceof Place place) {
            out.add(new Op.Data(verb, options, place, issuing, site));
          }
        };
    switch (name) {
      case "is_present" -> {
        return new Term.Operation(full, arguments, Term.TRUTH, 0);
      }
      case "copyin", "pcopyin" -> data.accept(Op.Verb.MAP, Set.of(Op.Option.COPIES));
      case "create", "pcreate" -> data.accept(Op.Verb.MAP, Set.of());
      case "copyout" -> data.accept(Op.Verb.UNMAP, Set.of(Op.Option.COPIES));
      case "copyout_finalize" ->
          data.accept(Op.Verb.UNMAP, Set.of(Op.Option.COPIES, Op.Option.FINALIZE));
      case "delete" -> data.accept(Op.Verb.UNMAP, Set.of());
      case "delete_finalize" -> data.accept(Op.Verb.UNMAP, Set.of(Op.Option.FINALIZE));
      case "update_device", "updatein" -> data.accept(Op.Verb.UPDATE_DEVICE, Set.of());
      case "update_self", "update_host", "updateout" -> data.accept(Op.Verb.UPDATE_HOST, Set.of());
      case "attach" -> data.accept(Op.Verb.ATTACH, Set.of());
      case "detach", "detach_finalize" -> data.accept(Op.Verb.DETACH, Set.of());
      case "map_data", "unmap_data", "deviceptr" -> data.accept(Op.Verb.BY_ADDRESS, Set.of());
      // Polling a queue is a way to wait for it.
      case "wait", "async_wait", "async_test", "wait_device", "async_test_device" ->
          out.add(new Op.Wait(arguments.stream().limit(1).toList(), issuing, site));
      case "wait_all",
          "async_wait_all",
          "async_test_all",
          "wait_any",
          "wait_all_device",
          "wait_any_device",
          "async_test_all_device" ->
          out.add(new Op.Wait(List.of(), issuing, site));
      case "set_device_num", "set_device_type", "set_device", "shutdown", "shutdown_device" ->
          out.add(new Op.SwitchDevice(site));
      case "set_default", "set_cuda_stream" -> out.add(new Op.SetDefaultQueue(site));
      default -> {
        return null;
      }
    }
    return new Term.Unknown("", List.of());
  }
}
