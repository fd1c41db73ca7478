package dev.acclint.analyzer.types;

import dev.acclint.analyzer.model.Scope;
import dev.acclint.analyzer.model.Symbol;
import dev.acclint.analyzer.model.Variable;
import dev.acclint.analyzer.syntax.Expr;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The intrinsic procedures of Fortran 2018, the common extensions, and CUDA Fortran's device
 * built-ins.
 */
public final class Intrinsics {
  private static final Set<String> ELEMENTAL =
      words(
          """
          abs achar acos acosh adjustl adjustr aimag aint alog alog10 amax0 amax1 amin0 amin1 amod anint asin asinh atan
          atan2 atanh bessel_j0 bessel_j1 bessel_jn bessel_y0 bessel_y1 bessel_yn bge bgt ble blt btest cabs ccos ceiling
          cexp char clog cmplx conjg cos cosd cosh csin csqrt dabs dacos dasin datan datan2 dble dcmplx dconjg dcos dcosh
          ddim derf derfc dexp dfloat dim dimag dint dlog dlog10 dmax1 dmin1 dmod dnint dprod dreal dshiftl dshiftr dsign
          dsin dsinh dsqrt dtan dtanh erf erfc erfc_scaled exp exponent float floor fraction gamma hypot iabs iachar iand
          ibclr ibits ibset ichar idim idint idnint ieor ifix imag index int ior ishft ishftc isign isnan leadz len_trim
          lge lgt lle llt log log10 log_gamma logical lshift maskl maskr max max0 max1 merge merge_bits min min0 min1 mod
          modulo nearest nint not and or xor popcnt poppar real rrspacing rshift scale scan set_exponent shifta shiftl
          shiftr sign sin sind sinh sngl spacing sqrt tan tand tanh trailz verify acosd asind atand atan2d cdabs cdexp
          cdsqrt cdlog zabs zexp zsqrt
          """);
  private static final Set<String> INQUIRY =
      words(
          """
          allocated associated bit_size c_loc c_sizeof digits epsilon extends_type_of huge is_contiguous kind lbound len
          loc maxexponent minexponent new_line precision present radix range rank same_type_as shape size sizeof
          storage_size tiny ubound
          """);
  private static final Set<String> REDUCING =
      words("all any count dot_product iall iany iparity maxval minval norm2 parity product sum");
  private static final Set<String> OTHER =
      words(
          """
          command_argument_count cshift eoshift findloc matmul maxloc minloc null num_images pack repeat reshape
          selected_char_kind selected_int_kind selected_real_kind spread this_image transfer transpose trim unpack
          cpu_time date_and_time execute_command_line get_command get_command_argument get_environment_variable move_alloc
          mvbits random_number random_seed random_init system_clock is_iostat_end is_iostat_eor reduce
          abort exit flush getarg getenv iargc rand system sleep
          syncthreads syncthreads_and syncthreads_count syncthreads_or syncwarp threadfence threadfence_block
          threadfence_system atomicadd atomicsub atomicmax atomicmin atomicand atomicor atomicxor atomicexch atomicinc
          atomicdec atomiccas allthreads anythread ballot ballot_sync all_sync any_sync activemask rsqrt
          """);

  private static final Set<String> ALL =
      Stream.of(ELEMENTAL, INQUIRY, REDUCING, OTHER)
          .flatMap(Set::stream)
          .collect(Collectors.toSet());

  private Intrinsics() {}

  /**
   * The intrinsic function that this expression calls, unless the program has its own use for the
   * name.
   */
  public static Optional<String> calledBy(Expr expr, Scope scope) {
    return expr instanceof Expr.Apply apply
            && apply.base() instanceof Expr.Name name
            && means(name.name(), scope)
        ? Optional.of(name.name())
        : Optional.empty();
  }

  public static boolean means(String name, Scope scope) {
    if (!ALL.contains(name) && !name.startsWith("__")) {
      return false;
    }
    Symbol symbol = scope.lookup(name);
    // Old code declares the types of the intrinsics that it calls.
    return symbol instanceof Symbol.Other
        ? symbol != Symbol.Other.STATEMENT_FUNCTION
        : symbol instanceof Variable variable
            && Ranks.of(variable) == 0
            && !variable.isDummy()
            && !Types.of(variable).is(Type.Family.CHARACTER);
  }

  public static boolean isElemental(String name) {
    return ELEMENTAL.contains(name);
  }

  /** Whether it looks only at its first argument's type, shape or status, never at its values. */
  public static boolean isInquiry(String name) {
    return INQUIRY.contains(name);
  }

  /** Whether it makes one value of an array, or of one dimension. */
  public static boolean isReducing(String name) {
    return REDUCING.contains(name);
  }

  private static Set<String> words(String text) {
    return Set.of(text.strip().replace('\n', ' ').split(" ", -1));
  }
}
