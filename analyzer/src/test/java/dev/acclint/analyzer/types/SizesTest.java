package dev.acclint.analyzer.types;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;

import dev.acclint.analyzer.Sources;
import dev.acclint.analyzer.model.Procedure;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SizesTest {
  private static Size size(String declarations) {
    Procedure procedure =
        Sources.procedure(
            "subroutine s(n, d)\nuse iso_c_binding\nuse iso_fortran_env, only: r => real64\n"
                + declarations
                + "\nend");
    return Sizes.of(procedure.variable("x").orElseThrow(), Inputs.NONE);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          real(r) :: x(-1:8, 2**3)                                                   | 640
          complex*16 x(3)                                                            | 48
          real(selected_real_kind(r=300)) :: x                                       | 8
          integer(c_int16_t) :: x(nint(2.6))                                         | 6
          implicit double precision (a-h, o-z); dimension x(5)                       | 40
          character(len=3) :: x(2)*7                                                 | 14
          integer, parameter :: k(*) = [(i*i, i = 1, 3)]; real :: x(k(3), size(k))   | 108
          real(8) :: d(4, 6); real(kind(d)) :: x(size(d, 2))                         | 48
          enum, bind(c); enumerator :: a = 4, b; end enum; real :: x(b)              | 20
          type t; integer(1) :: a; real(8) :: b; logical :: c; end type; type(t) x(2) | 48
          type t; real(8) :: b; end type; type, extends(t) :: u; real :: c; end type; type(u) x | 16
          real :: x(5:1)                                                             | 0
          real :: x(2**30, 2**30, 2**30)                                             | 9223372036854775807
          """)
  void foldsToBytes(String declarations, long bytes) {
    assertEquals(new Size.Fixed(bytes), size(declarations));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "real :: x(undeclared)",
        "integer, parameter :: a = b + b, b = a; real :: x(a)",
        "type t; type(t) :: self; end type; type(t) :: x",
        "real(kind(x)) :: x"
      })
  void cyclesAndGapsAreUnknown(String declarations) {
    assertEquals(Size.unknown(), size(declarations));
  }

  @Test
  void aRunTimeSizeHasAFormulaAndAFailingExtent() {
    Size.RunTime size = assertInstanceOf(Size.RunTime.class, size("real(8) :: x(0:n, 3)"));
    assertEquals("24*(n+1)", size.formula());
    assertEquals(OptionalLong.of(2048), size.smallestFailing(bytes -> bytes > 49152));
  }
}
