package dev.acclint.rules.directives;

import dev.acclint.analyzer.acc.DeviceCode;
import dev.acclint.analyzer.acc.Schedule;
import dev.acclint.analyzer.calls.CallGraph;
import dev.acclint.analyzer.calls.CallSite;
import dev.acclint.analyzer.finding.Finding;
import dev.acclint.analyzer.finding.Severity;
import dev.acclint.analyzer.model.Loop;
import dev.acclint.analyzer.model.Node;
import dev.acclint.analyzer.model.Procedure;
import dev.acclint.analyzer.model.Scope;
import dev.acclint.analyzer.platform.Compiler;
import dev.acclint.analyzer.platform.Feature;
import dev.acclint.analyzer.platform.Gpu;
import dev.acclint.analyzer.source.Location;
import dev.acclint.analyzer.syntax.Attribute;
import dev.acclint.analyzer.syntax.ClauseKind;
import dev.acclint.analyzer.syntax.Exec;
import dev.acclint.analyzer.syntax.Expr;
import dev.acclint.analyzer.types.Intrinsics;
import dev.acclint.analyzer.types.Type;
import dev.acclint.analyzer.types.Types;
import dev.acclint.rules.Check;
import dev.acclint.rules.Rule;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Device code that the compiler or the GPU may not support. */
public final class UnsupportedOnTarget implements Rule {
  private static final Set<String> CHARACTER_FUNCTIONS =
      Set.of("trim", "adjustl", "adjustr", "repeat");

  /** Reductions in a routine need the shuffle instruction. */
  private static final int SHUFFLE_CAPABILITY = 30;

  @Override
  public String name() {
    return "unsupported-on-target";
  }

  @Override
  public boolean concernsDeviceCode() {
    return true;
  }

  @Override
  public void checkProcedure(Procedure procedure, Check check) {
    Miscompilations.in(procedure, check.compiler()).forEach(check::report);
    for (Node node : DeviceCode.compiledNodes(procedure)) {
      Finding.Builder finding = finding(node, check.compiler(), check.gpu());
      if (finding != null) {
        check.report(finding.onDevice(node));
      }
    }
  }

  private static Finding.@Nullable Builder finding(Node node, Compiler compiler, Gpu gpu) {
    boolean unnamed = compiler.equals(Compiler.UNNAMED);
    if (node.syntax() instanceof Exec.Stop) {
      return Finding.note(node.location(), "`stop` in device code")
          .expect("compilers refuse it, ignore it, or abort the kernel without the message")
          .help("count the failures with a reduction, and stop on the host");
    }
    if (node.syntax() instanceof Exec.InputOutput io
        && !(isPlainOutput(io) && (compiler.isNvidia() || unnamed))) {
      boolean rejected = !isListOutput(io, node.scope());
      boolean refused = rejected && compiler.rejects(Feature.DEVICE_IO);
      boolean likely = rejected && unnamed;
      Severity severity = refused ? Severity.ERROR : likely ? Severity.WARNING : Severity.NOTE;
      return Finding.of(severity, node.location(), "`" + io.keyword() + "` in device code")
          .expect(
              refused
                  ? compiler.label() + " refuses it"
                  : likely ? "NVIDIA's compiler refuses it" : "compilers support `print *` at most")
          .help("store the values, and write them on the host");
    }
    if (CallGraph.at(node).stream().anyMatch(UnsupportedOnTarget::isDispatched)) {
      boolean fails = unnamed || compiler.rejects(Feature.POLYMORPHIC_CALL);
      String message = "a call through a polymorphic object in device code";
      return Finding.of(fails ? Severity.WARNING : Severity.NOTE, node.location(), message)
          .expect(
              "the table of bindings holds host addresses: the compiler refuses it, or"
                  + " the kernel stops with \"illegal address\"")
          .help("declare the object with `type`, or call the procedure by its own name");
    }
    if (node.evaluates(part -> buildsText(part, node.scope()))) {
      return Finding.note(node.location(), "a character operation in device code")
          .expect("compilers often lack its run-time routine on the device")
          .help("use an integer code on the device");
    }
    if (node instanceof Loop loop
        && node.computeRegion().isEmpty()
        && gpu.isNvidia()
        && gpu.capability() < SHUFFLE_CAPABILITY
        && !Schedule.of(loop).levels().isEmpty()) {
      Optional<Location> clause =
          loop.directive().flatMap(own -> own.clause(ClauseKind.REDUCTION).map(own::locate));
      if (clause.isPresent()) {
        String message =
            "a reduction in a routine needs compute capability 3.0, which %s lacks"
                .formatted(gpu.withArticle());
        return Finding.error(clause.get(), message)
            .expect("the compiler refuses it: \"All selected compute capabilities were disabled\"")
            .help("make the loop `seq`, or move it into the compute region");
      }
    }
    return null;
  }

  private static boolean isPlainOutput(Exec.InputOutput io) {
    return List.of("print", "write").contains(io.keyword())
        && io.control().stream()
            .allMatch(
                control ->
                    control.value() instanceof Expr.Star || control.value().text().equals("6"));
  }

  private static boolean buildsText(Expr expr, Scope scope) {
    return (expr instanceof Expr.Binary binary && binary.operator().equals("//"))
        || Intrinsics.calledBy(expr, scope).filter(CHARACTER_FUNCTIONS::contains).isPresent();
  }

  /** Production codes write to a numbered unit so, and NVIDIA's compiler prints it. */
  private static boolean isListOutput(Exec.InputOutput io, Scope scope) {
    return isPlainOutput(io)
        || (io.keyword().equals("write")
            && io.control().size() >= 2
            && io.control().get(1).value() instanceof Expr.Star
            && !Types.of(io.control().get(0).value(), scope).is(Type.Family.CHARACTER));
  }

  private static boolean isDispatched(CallSite site) {
    if (!(site.callee() instanceof Expr.Component binding)) {
      return false;
    }
    Type object = Types.of(binding.base(), site.scope());
    return object.polymorphic()
        && object.definition().stream()
            .flatMap(type -> type.bindings(binding.name()).stream())
            .anyMatch(found -> !found.attributes().contains(Attribute.NON_OVERRIDABLE));
  }
}
