package dev.acclint.analyzer.data;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * A small program that moves two whole arrays about, under flags, through calls, pointers and
 * queues.
 */
record RandomProgram(List<List<RandomProgram.Part>> procedures) {
  static final int FLAGS = 2;

  /** A statement with `@` for its array; or a construct with a body and its last line. */
  record Part(String text, String array, List<Part> body, String end) {}

  /** Ways to write it that keep its meaning. */
  enum Style {
    PLAIN,
    MISLEADING_NAMES,
    ASSOCIATE,
    OUTLINED,
    SEPARATE_FILES
  }

  private static final List<String> STATEMENTS =
      List.of(
          "@ = 1",
          "print *, @",
          "!$acc kernels present(@)#\n@ = 2\n!$acc end kernels",
          "!$acc kernels present(@)#\n@ = @ + 1\n!$acc end kernels",
          "!$acc update self(@)#",
          "!$acc update self(@)",
          "!$acc update device(@)#",
          "!$acc update device(@)",
          "!$acc wait",
          "!$acc wait(1)",
          "!$acc enter data copyin(@)",
          "!$acc exit data copyout(@)",
          "!$acc exit data delete(@)");

  static RandomProgram of(Random random) {
    List<List<Part>> procedures = new ArrayList<>();
    for (int index = 0; index < 3; index++) {
      procedures.add(parts(random, index, 0));
    }
    return new RandomProgram(procedures);
  }

  /** Procedure 0 is the main program, and each may call the later ones. */
  private static List<Part> parts(Random random, int procedure, int depth) {
    List<Part> parts = new ArrayList<>();
    for (int count = 1 + random.nextInt(depth == 0 ? 4 : 2); count > 0; count--) {
      String array =
          pick(random, procedure == 0 ? List.of("aa", "bb", "pp") : List.of("xx", "xx", "bb"));
      int kind = random.nextInt(depth < 2 ? 10 : 8);
      if (kind == 8) {
        String flag = procedure > 0 && random.nextBoolean() ? "gg" : "f" + random.nextInt(FLAGS);
        parts.add(
            new Part(
                "if (" + pick(random, List.of("", ".not. ")) + flag + ") then",
                array,
                parts(random, procedure, depth + 1),
                "end if"));
      } else if (kind == 9) {
        parts.add(
            new Part(
                "!$acc data " + pick(random, List.of("copy", "copyin", "create")) + "(@)",
                array,
                parts(random, procedure, depth + 1),
                "!$acc end data"));
      } else if (kind >= 6 && procedure < 2) {
        String call =
            "call sub"
                + (procedure + 1 + random.nextInt(2 - procedure))
                + "(@, "
                + pick(random, List.of("f0", "f1", ".true."))
                + ")";
        // A callee also names `bb`, and the language forbids it a second name there.
        parts.add(
            new Part(
                call, array.equals("bb") ? (procedure == 0 ? "aa" : "xx") : array, List.of(), ""));
      } else {
        parts.add(
            new Part(
                pick(random, STATEMENTS)
                    .replace("#", pick(random, List.of("", "", "", " async(1)", " async(2)"))),
                array,
                List.of(),
                ""));
      }
    }
    return parts;
  }

  private static String pick(Random random, List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  /** The text of each file. */
  List<String> files(Style style) {
    List<String> helpers = new ArrayList<>();
    List<String> units =
        new ArrayList<>(
            List.of("module state\nreal, target :: bb(8)\nlogical :: f0, f1\nend module\n"));
    units.add(
        "program main\n"
            + "use state\n"
            + "real, target :: aa(8)\n"
            + "real, pointer :: pp(:)\n"
            + "read *, f0, f1\n"
            + "aa = 0\n"
            + "bb = 0\n"
            + "pp => aa\n"
            + "!$acc enter data copyin(aa, bb)\n"
            + text(procedures.get(0), style, helpers)
            + "end program\n");
    for (int index = 1; index < procedures.size(); index++) {
      // One that nothing calls would be judged as a library, and not be run.
      if (!String.join("", units).contains("call sub" + index)) {
        continue;
      }
      units.add(
          "subroutine sub"
              + index
              + "(xx, gg)\nuse state\nreal :: xx(8)\nlogical :: gg\n"
              + text(procedures.get(index), style, helpers)
              + "end subroutine\n");
    }
    units.addAll(helpers);
    if (style == Style.MISLEADING_NAMES) {
      units.replaceAll(
          unit ->
              unit.replace("f0", "use_gpu")
                  .replace("f1", "ierr")
                  .replace("gg", "lacc")
                  .replace("sub1", "model_abort")
                  .replace("sub2", "finish"));
    }
    return style == Style.SEPARATE_FILES ? units : List.of(String.join("", units));
  }

  private static String text(List<Part> parts, Style style, List<String> helpers) {
    StringBuilder text = new StringBuilder();
    for (Part part : parts) {
      boolean plain =
          part.end().isEmpty() && part.text().contains("@") && !part.text().startsWith("call");
      if (plain && style == Style.ASSOCIATE) {
        text.append(
            "associate (zz => "
                + part.array()
                + ")\n"
                + part.text().replace("@", "zz")
                + "\nend associate\n");
      } else if (plain && style == Style.OUTLINED) {
        String name = "step" + helpers.size();
        helpers.add(
            "subroutine "
                + name
                + "(zz)\nreal :: zz(8)\n"
                + part.text().replace("@", "zz")
                + "\nend subroutine\n");
        text.append("call " + name + "(" + part.array() + ")\n");
      } else {
        text.append(
            part.text().replace("@", part.array())
                + "\n"
                + text(part.body(), style, helpers)
                + part.end()
                + "\n");
      }
    }
    return text.toString();
  }
}
