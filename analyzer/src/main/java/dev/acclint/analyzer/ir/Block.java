package dev.acclint.analyzer.ir;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A basic block. Only lowering changes it. */
public final class Block {
  private static final Exit RETURN = new Exit.Jump(List.of());

  private final List<Op> ops = new ArrayList<>(2);
  private Exit exit = RETURN;
  private int number = -1;

  private @Nullable DoLoop loop;
  private @Nullable Kernel kernel;

  private @Nullable Anchor head;

  /** Makes it the start of each turn of a loop that has no count. */
  public void startLoop(Anchor statement) {
    head = statement;
  }

  /** The statement of the loop without a count that starts here; null if none does. */
  public @Nullable Anchor head() {
    return head;
  }

  public void place(int number, @Nullable DoLoop loop, @Nullable Kernel kernel) {
    this.number = number;

    this.loop = loop;
    this.kernel = kernel;
  }

  public void end(Exit how) {
    exit = how;
  }

  /** Its position in source order. */
  public int number() {
    return number;
  }

  public List<Op> ops() {
    return ops;
  }

  public Exit exit() {
    return exit;
  }

  /** The innermost counted loop around it. */
  public @Nullable DoLoop loop() {
    return loop;
  }

  public @Nullable Kernel kernel() {
    return kernel;
  }
}
