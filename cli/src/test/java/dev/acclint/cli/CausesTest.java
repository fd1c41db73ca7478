package dev.acclint.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One cause is one finding, and its story holds all that it depends on. */
class CausesTest {
  private static final String SORT =
      """
      subroutine sort(e, v, n)
        integer :: n, i
        real :: e(n), v(n)
        !$acc parallel loop copy(e, v)
        do i = 2, n
          e(i) = e(i - 1) %s
          v(i) = v(i - 1)
          %s
        end do
      end subroutine
      """;
  private static final String MODEL =
      """
      module fields
        real :: a(9), b(9)
        integer :: mode
        logical :: dump, sync
      contains
        subroutine step()
          integer :: i
          !$acc parallel loop present(a) %1$s
          do i = 1, 9
            a(i) = i
          end do
          !$acc parallel loop present(b) %1$s
          do i = 1, 9
            b(i) = i
          end do
      %2$s
        end subroutine
        subroutine show(x)
          real :: x(9)
          print *, x
        end subroutine
        subroutine run()
          call step()
      %3$s
        end subroutine
      end module
      program model
        use fields
        read *, mode, dump, sync
        !$acc enter data copyin(a, b)
        if (mode > 1) call run()
      end program
      """;
  private static final String SHOW = "call show(a)\ncall show(b)";

  @TempDir Path folder;

  private String check(String text) throws IOException {
    Run.write(folder, "a.F90", text);
    return Run.in(folder, "check", "--show", "note").out();
  }

  @Test
  void theArraysOfOneLoopAreOneFindingThatACommentAllows() throws IOException {
    assertTrue(check(SORT.formatted("", "")).contains("writes `v(i)`"));
    assertEquals(List.of("a.F90:6:loop-carried-dependence"), Run.places(folder));
    assertEquals(
        "", check(SORT.formatted("! acclint: allow(loop-carried-dependence) one gang", "")));
  }

  @Test
  void aBaselineCoversAMergedFindingAndNoNewPartOfIt() throws IOException {
    check(SORT.formatted("", ""));
    Run.in(folder, "check", "--write-baseline=known.json");
    assertEquals(List.of(), Run.places(folder, "--baseline", "known.json"));
    check(SORT.formatted("", "w(i) = w(i - 1)").replace("v(n)", "v(n), w(n)"));
    assertEquals(
        List.of("a.F90:8:loop-carried-dependence"), Run.places(folder, "--baseline", "known.json"));
  }

  @Test
  void oneMissingUpdateNamesAllItsVariables() throws IOException {
    assertTrue(check(MODEL.formatted("", "", SHOW)).contains("; likewise `b`"));
    assertEquals(List.of("a.F90:24:stale-copy"), Run.places(folder));
  }

  @Test
  void oneMissingWaitIsOneFindingAcrossProcedures() throws IOException {
    check(MODEL.formatted("async(1)", "!$acc update self(a)", "!$acc update self(b)\n" + SHOW));
    assertEquals(List.of("a.F90:16:missing-wait"), Run.places(folder));
  }

  @Test
  void twoMissingUpdatesStayTwo() throws IOException {
    check(
        MODEL.formatted(
            "",
            "",
            "call show(a)\n!$acc kernels present(b)\nb = 2\n!$acc end kernels\ncall show(b)"));
    assertEquals(2, Run.places(folder).size());
  }

  @Test
  void aStoryHoldsItsCallsAndConditionsInOrder() throws IOException {
    check(
        MODEL.formatted(
            "",
            "if (sync) then\nprint *, 1\n!$acc update self(a)\nend if",
            "if (dump) call show(a)"));
    List<String> steps =
        Run.findings(folder).get(0).getAsJsonArray("flow").asList().stream()
            .map(step -> step.getAsJsonObject().get("message").getAsString())
            .toList();
    assertEquals(
        List.of(
            "`if (mode > 1)` holds",
            "`model` calls `run`",
            "`run` calls `step`",
            "`a` is written on the device",
            "`if (sync)` does not hold",
            "`!$acc update self(a)` belongs before this",
            "`if (dump)` holds",
            "`run` calls `show`",
            "`x` is read on the host"),
        steps);
  }

  @Test
  void aStoryNamesTheMacroThatSwitchedTheRepairOff() throws IOException {
    String out =
        check(
            MODEL.formatted(
                "", "#ifdef FETCH\n!$acc update self(b, &\n!$acc a)\n#endif", "call show(a)"));
    assertTrue(out.contains("this directive is switched off; it needs -DFETCH (a.F90:17)"), out);
    assertFalse(out.contains("only with"), out);
    assertTrue(
        Run.in(folder, "check", "-UFETCH").out().contains("switched off by the test of `FETCH`"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"copyin", "create"})
  void aStoryNamesTheMacroThatSwitchedTheMappingOff(String clause) throws IOException {
    String out =
        check(
            """
            program model
              real :: a(9)
            #ifdef MAP
              !$acc enter data %s(a)
            #endif
              !$acc kernels present(a)
              a = 1
              !$acc end kernels
            end program
            """
                .formatted(clause));
    assertTrue(out.contains("this directive is switched off; it needs -DMAP (a.F90:4)"), out);
  }

  @Test
  void anUndefinedMacroIsOneNote() throws IOException {
    String out =
        check(
            "subroutine s(x)\n"
                + "x = 1\n"
                + "LOG_INFO('s', *) x\n"
                + "if (x > 0) LOG_INFO('s', *) 'A_B'\n"
                + "LOG_NEWLINE\n"
                + "LOG_NEWLINE\n"
                + "end\n");
    assertTrue(out.contains("`LOG_INFO` may be a macro"), out);
    assertEquals(
        List.of("a.F90:3:unparsed-statement", "a.F90:5:unparsed-statement"), Run.places(folder));
  }

  @Test
  void theProgramIsFollowedWithMacrosUnderWhichItsBlocksMatch() throws IOException {
    String choice =
        "select case (mode)\n"
            + "#ifdef WET\n"
            + "case (2)\n"
            + "end select\n"
            + "#endif\n"
            + "#ifdef DRY\n"
            + "case (3)\n"
            + "end select\n"
            + "#endif";
    String out = check(MODEL.formatted("", choice, "call show(a)"));
    assertTrue(out.startsWith("warning[stale-copy]"), out);
    assertFalse(out.contains("only with") || out.contains("do not match"), out);
  }

  @Test
  void onlyWithAMacroIsSaidWhereNoOtherBuildHasTheFault() throws IOException {
    String use = "#ifdef USE_GPU\ncall show(a)\n#endif";
    assertTrue(check(MODEL.formatted("", "", use)).contains("only with -DUSE_GPU"));
    String either =
        check(
            MODEL.formatted(
                "", "", use.replace("ifdef USE_GPU", "if defined(USE_GPU) || defined(PLOT)")));
    assertTrue(either.contains("this step is compiled with -DUSE_GPU (a.F90:25)"), either);
    assertFalse(either.contains("only with"), either);
  }

  @Test
  void aMacroAroundTheLastWriteIsNotSaidToBeNeeded() throws IOException {
    String again = "#ifdef USE_GPU\n!$acc kernels present(a)\na = 2\n!$acc end kernels\n#endif";
    String out = check(MODEL.formatted("", again, "call show(a)"));
    assertTrue(out.contains("this step is compiled with -DUSE_GPU (a.F90:18)"), out);
    assertFalse(out.contains("only with"), out);
    assertTrue(Run.in(folder, "check", "-UUSE_GPU").out().startsWith("warning[stale-copy]"));
  }

  @Test
  void twoFilesDoNotTurnOnRivalMacros() throws IOException {
    for (String model : List.of("WET", "DRY")) {
      Run.write(
          folder,
          model + ".F90",
          "subroutine " + model + "_start()\n#ifdef " + model + "\n!$acc wait\n#endif\nend\n");
    }
    String choice =
        "select case (mode)\n"
            + "#ifdef WET\n"
            + "case (2)\n"
            + "end select\n"
            + "#endif\n"
            + "#ifdef DRY\n"
            + "case (3)\n"
            + "end select\n"
            + "#endif";
    assertTrue(
        check(MODEL.formatted("", choice, "call show(a)")).startsWith("warning[stale-copy]"));
  }
}
