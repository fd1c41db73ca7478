package dev.acclint.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * A program whose time loop holds one nest with subscripts, temporaries, scratch space, sums,
 * pointers and calls that are right for a parallel loop about as often as not.
 */
record RandomNest(Random random) {
  static String next(Random random) {
    RandomNest nest = new RandomNest(random);
    List<String> lines = new ArrayList<>();
    lines.add("do j = " + nest.range());
    boolean tight = random.nextInt(3) > 0;
    if (!tight) {
      lines.addAll(nest.step("3"));
    }
    lines.add("do i = " + (random.nextInt(6) == 0 ? "1, j" : nest.range()));
    for (int i = random.nextInt(3); i >= 0; i--) {
      lines.addAll(nest.step("i"));
    }
    lines.add("end do");
    if (!tight && random.nextBoolean()) {
      lines.addAll(nest.step("2"));
    }
    lines.add("end do");
    if (random.nextInt(3) == 0) {
      lines.replaceAll(line -> line.replaceAll("\\b([ab])\\(", "p$1("));
      for (int i = random.nextInt(4); i > 0; i--) {
        lines.add(random.nextBoolean() ? 0 : lines.size(), nest.pointerStatement());
      }
    }
    String source =
        """
        module steps
        implicit none
        contains
        subroutine move(to, from)
        integer :: to, from
        to = mod(from + 5, 101)
        end subroutine
        integer function twice(x)
        integer, intent(in) :: x
        twice = 2 * x
        end function
        subroutine swap(x, y)
        integer, pointer :: x(:, :), y(:, :), z(:, :)
        z => x
        x => y
        y => z
        end subroutine
        end module
        program main
        use steps
        implicit none
        integer, parameter :: n = 6
        integer, target :: a(-9:19, -9:19), b(-9:19, -9:19)
        integer, pointer :: pa(:, :), pb(:, :), pc(:, :)
        integer :: c(-9:19), w(19)
        integer :: i, j, k, t, s, top, turn
        logical :: found
        do j = -9, 19
        c(j) = modulo(7 * j, 5) + 1
        do i = -9, 19
        a(i, j) = modulo(i * 3 + j * 11, 101)
        b(i, j) = modulo(i * j, 37)
        end do
        end do
        pa => a
        pb => b
        pc => b
        w = 1
        t = 2
        s = 0
        top = 0
        found = .false.
        do turn = 1, 3
        %s
        end do
        print *, a, b, c, s, top
        if (found) print *, %s
        end program
        """
            .formatted(String.join("\n", lines), nest.pick("1", "1", "1", "1", "t", "w", "i"));
    return RandomCpuProgram.indented(source.lines().toList());
  }

  private String pointerStatement() {
    return pick("", "", "if (turn == 2) ")
        + pick(
            "call swap(pa, pb)",
            "call swap(pa, pb)",
            "call swap(pa, pc)",
            "pc => pa",
            "pb => pc",
            "pa => a");
  }

  private String range() {
    return pick("1, n", "1, n", "2, n - 1", "n, 1, -1", "1, n, 2", "2, n, 3");
  }

  private List<String> step(String i) {
    String target = element("a", i);
    String guard =
        pick("", "", "", "if (b(@, j) > 9) ", "if (j == 2) ", "if (mod(@ + j, 2) == 0) ");
    String text =
        switch (random.nextInt(10)) {
          case 0 -> guard + "t = # + 1;" + target + " = mod(t * t, 101)";
          case 1 -> guard + pick("s = s + #", "s = s - #", "s = mod(2 * s + #, 101)");
          case 2 ->
              pick(
                  "top = max(top, #)",
                  "if (b(@, j) > top) top = b(@, j)",
                  "if (# > 50) found = .true.");
          case 3 ->
              "do k = %s;w(%s) = b(k, j);end do;do k = %s;a(@, j) = mod(a(@, j) + w(%s), 101);end do"
                  .formatted(
                      pick("1, 4", "1, 4", "2, 4", "1, 5, 2"),
                      pick("k", "k", "2 * k"),
                      pick("2, 3", "2, 4", "1, 3, 2"),
                      pick("k", "k", "2 * k", "k + 1"));
          case 4 -> guard + "call move(" + target + ", " + element("b", i) + ")";
          case 5 -> guard + pick("c(j) = mod(c(j) + #, 5) + 1", "a(c(j), @) = j", "a(c(@), j) = #");
          case 7 -> "w(%1$s) = #;%2$s = w(%1$s) + 1".formatted(pick("j", "@", "1"), target);
          case 6 -> "if (# > 80) " + pick("cycle", "cycle", "exit");
          default ->
              guard
                  + target
                  + " = mod("
                  + pick("#", "twice(#)", "# + t", "# + s")
                  + " + 1000, 101)";
        };
    return List.of(
        text.replace("#", element(pick("a", "b", "b"), i)).replace("@", i).split(";", -1));
  }

  private String element(String array, String i) {
    return array + "(" + subscript(i, "j") + ", " + subscript("j", i) + ")";
  }

  private String subscript(String index, String other) {
    return random.nextInt(3) > 0
        ? index
        : pick("@ + 1", "@ - 1", "2 * @", "2 * @ + 1", "n - @", "@ + n", "@ + " + other, other, "1")
            .replace("@", index);
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
