package dev.acclint.cli.executor;

import dev.acclint.cli.executor.View.Axis;
import dev.acclint.cli.executor.View.Block;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What the names of a scope mean, and so what its designators do. */
final class Names {
  /** The descriptor of what is not allocated or associated. */
  static final String NOTHING = "nothing";

  /** For a pointer or an allocatable, the view is the one cell that holds its descriptor. */
  record Entity(Declaration declared, View view, boolean dynamic) {}

  final Map<String, Entity> own = new HashMap<>();
  final Names outer;
  final Executor executor;

  /** The variables that the data regions around the current statement name. */
  final List<String> inDataClauses = new ArrayList<>();

  /** Whether it is that of a call from device code, which no clause of the kernel reaches. */
  boolean isDeviceRoutine;

  Names(Executor executor, Names outer) {
    this.executor = executor;
    this.outer = outer;
  }

  Entity find(String name) {
    Entity found = own.get(name);
    if (found != null || outer == null) {
      return found;
    }
    found = outer.find(name);
    Fault.unless(
        found == null || !isDeviceRoutine || found.declared.has("parameter"),
        "a device routine uses a variable without `declare`: " + name);
    return found;
  }

  /** Gives the name other memory, as a private copy or an associate name has. */
  void bind(String name, View view) {
    own.put(name, new Entity(new Declaration(name, view.type(), "", List.of(), null), view, false));
  }

  Entity create(Declaration declared) {
    View view =
        declared.isDynamic()
            ? new View(new Block(declared.name(), 1, false), 0, List.of(), "", 1)
            : allocate(declared, axes(declared.shape()));
    view.block().cells[0].value =
        declared.isDynamic()
            ? NOTHING
            : declared.value() != null
                ? new Evaluator(this).scalar(declared.value())
                : view.block().cells[0].value;
    return new Entity(declared, view, declared.isDynamic());
  }

  View allocate(Declaration declared, List<Axis> shape) {
    int width = widthOf(declared.type());
    View view =
        new View(new Block(declared.name(), 0, false), 0, shape, declared.type(), width)
            .copy(executor.memories.onDevice);
    descriptorsIn(view).forEach(at -> view.block().cells[at].value = NOTHING);
    return view;
  }

  /** The offsets of those of its allocatable components. */
  List<Integer> descriptorsIn(View view) {
    List<Integer> offsets = new ArrayList<>();
    for (Declaration field : executor.componentsOf(view.type())) {
      for (int element : field.isDynamic() ? view.elements() : List.<Integer>of()) {
        offsets.add(component(view.with(element, List.of()), field.name()).view.offset());
      }
    }
    return offsets;
  }

  /** From explicit bounds. */
  List<Axis> axes(List<Expression> bounds) {
    List<Axis> axes = new ArrayList<>();
    for (Expression bound : bounds) {
      int low = bound.is(":") ? index(bound.operand(0)) : 1;
      axes.add(new Axis(low, index(bound.is(":") ? bound.operand(1) : bound) - low + 1, 0));
    }
    return axes;
  }

  int index(Expression expression) {
    Long value = new Evaluator(this).scalar(expression);
    Fault.unless(value != null, "garbage decides a branch or a subscript");
    return Math.toIntExact(value);
  }

  boolean isData(Expression expression) {
    return find(expression.root()) != null;
  }

  Entity entity(Expression designator) {
    if (designator.is("%")) {
      return component(view(designator.operand(0)), designator.operand(1).head());
    }
    if (designator.is("(")) {
      return new Entity(
          entity(designator.operand(0)).declared,
          section(view(designator.operand(0)), designator.arguments()),
          false);
    }
    Fault.unless(isData(designator), "not declared: " + designator.head());
    return find(designator.head());
  }

  View view(Expression designator) {
    Entity entity = entity(designator);
    View view = target(entity);
    Fault.unless(view != null, "not allocated: " + entity.declared.name());
    return view;
  }

  /** Null if it has no memory. */
  View target(Entity entity) {
    if (!entity.dynamic) {
      return entity.view;
    }
    Memories memories = executor.memories;
    Object descriptor = memories.read(entity.view.block(), entity.view.offset());
    if (NOTHING.equals(descriptor)) {
      return null;
    }
    Fault.unless(
        memories.onDevice ? descriptor instanceof Memories.Attached : descriptor instanceof View,
        "a descriptor leads into the other memory: " + entity.declared.name());
    return descriptor instanceof Memories.Attached attached ? attached.target() : (View) descriptor;
  }

  void setTarget(Entity entity, View target) {
    executor.memories.write(
        entity.view.block(), entity.view.offset(), target == null ? NOTHING : target);
  }

  private View section(View array, List<Expression> subscripts) {
    Fault.unless(subscripts.size() == array.axes().size(), "wrong rank: " + array.block().name);
    int offset = array.offset();
    List<Axis> left = new ArrayList<>();
    for (int d = 0; d < subscripts.size(); d++) {
      Axis axis = array.axes().get(d);
      Expression subscript = subscripts.get(d);
      int high = axis.low() + axis.extent() - 1;
      int first = subscript.is(":") ? part(subscript, 0, axis.low()) : index(subscript);
      int last = subscript.is(":") ? part(subscript, 1, high) : first;
      if (subscript.is(":")) {
        int step = part(subscript, 2, 1);
        left.add(new Axis(1, Math.max(0, (last - first + step) / step), step * axis.stride()));
      }
      Fault.unless(
          Math.min(first, last) >= axis.low() && Math.max(first, last) <= high,
          "out of bounds: " + array.block().name);
      offset += (first - axis.low()) * axis.stride();
    }
    return array.with(offset, left);
  }

  private int part(Expression triplet, int which, int otherwise) {
    return which >= triplet.operands().size() || triplet.operand(which).is("")
        ? otherwise
        : index(triplet.operand(which));
  }

  private Entity component(View object, String name) {
    int offset = object.offset();
    for (Declaration field : executor.componentsOf(object.type())) {
      View view = layoutOf(field, object.block(), offset);
      if (field.name().equals(name)) {
        return new Entity(field, view, field.isDynamic());
      }
      offset += view.size() * view.width();
    }
    throw new Fault("no component: " + name);
  }

  private View layoutOf(Declaration field, Block block, int offset) {
    if (field.isDynamic()) {
      return new View(block, offset, List.of(), "", 1);
    }
    int width = widthOf(field.type());
    return new View(block, offset, View.packed(axes(field.shape()), width), field.type(), width);
  }

  private int widthOf(String type) {
    return type.isEmpty()
        ? 1
        : executor.componentsOf(type).stream()
            .map(field -> layoutOf(field, null, 0))
            .mapToInt(view -> view.size() * view.width())
            .sum();
  }
}
