package dev.acclint.analyzer.platform;

import dev.acclint.analyzer.model.Lazy;
import dev.acclint.analyzer.source.Text;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A compiler by name and version. With none named, nothing is known of any feature. */
public record Compiler(String name, String version) {
  public static final Compiler UNNAMED = new Compiler("", "");
  public static final List<String> NAMES =
      List.of("nvhpc", "pgi", "gfortran", "cray", "flang", "amdflang", "ifx");

  /** For a name without a version: the newest that the facts were checked for. */
  private static final Map<String, String> DEFAULT_VERSIONS =
      Map.of(
          "nvhpc",
          "25.7",
          "pgi",
          "20.4",
          "gfortran",
          "12",
          "cray",
          "18",
          "flang",
          "22",
          "amdflang",
          "22",
          "ifx",
          "2025.1");

  private static final Map<String, List<String>> MACROS =
      Map.of(
          "nvhpc",
          List.of(
              "__NVCOMPILER",
              "__NVCOMPILER_MAJOR__={major}",
              "__NVCOMPILER_MINOR__={minor}",
              "__PGI",
              "__PGIC__={major}",
              "__PGIC_MINOR__={minor}"),
          "pgi",
          List.of("__PGI", "__PGIC__={major}", "__PGIC_MINOR__={minor}"),
          "gfortran",
          List.of("__GFORTRAN__", "__GNUC__={major}", "__GNUC_MINOR__={minor}"),
          "cray",
          List.of("_CRAYFTN", "_RELEASE_MAJOR={major}", "_RELEASE_MINOR={minor}"),
          "flang",
          List.of("__flang__", "__flang_major__={major}", "__flang_minor__={minor}"),
          "amdflang",
          List.of(
              "__amdflang__", "__flang__", "__flang_major__={major}", "__flang_minor__={minor}"),
          "ifx",
          List.of("__INTEL_COMPILER={major}{mm}00", "__INTEL_LLVM_COMPILER={major}{mm}00"));
  private static final Lazy<List<List<String>>> FACTS =
      new Lazy<>(() -> Facts.rows(Facts.COMPILERS));

  /** Reads `name` or `name:version`. */
  public static Optional<Compiler> parse(String text) {
    String[] parts = Text.lower(text).split(":", 2);
    boolean valid =
        NAMES.contains(parts[0])
            && (parts.length == 1 || parts[1].matches("\\d{1,4}(\\.\\d{1,3}){0,2}"));
    return valid
        ? Optional.of(
            new Compiler(
                parts[0],
                parts.length == 2 ? parts[1] : DEFAULT_VERSIONS.getOrDefault(parts[0], "")))
        : Optional.empty();
  }

  public Support supportFor(Feature feature) {
    for (List<String> fact : FACTS.get()) {
      if (fact.get(0).equalsIgnoreCase(feature.name())
          && fact.get(1).equals(family())
          && number(fact.get(2), 0) <= number(version, 999)
          && number(version, 0) <= number(fact.get(3), 999)) {
        return Support.valueOf(fact.get(4).toUpperCase(Locale.ROOT));
      }
    }
    return Support.UNKNOWN;
  }

  public boolean rejects(Feature feature) {
    return supportFor(feature) == Support.REJECTS;
  }

  public boolean isFaultyWith(Feature feature) {
    return supportFor(feature) == Support.FAULTY;
  }

  public boolean isNvidia() {
    return name.equals("nvhpc") || name.equals("pgi");
  }

  private String family() {
    return isNvidia() ? "nvidia" : name.equals("amdflang") ? "flang" : name;
  }

  /** A vendor's compiler is for its own GPUs, and only ifx is for Intel's. */
  public boolean canTarget(String architecture) {
    if (isNvidia()) {
      return architecture.startsWith("cc");
    }
    boolean intel = architecture.startsWith("spir64");
    return name.isEmpty()
        || (intel == name.equals("ifx")
            && !(name.equals("amdflang") && architecture.startsWith("cc")));
  }

  /** The GPU that is meant if nothing names one. */
  public Gpu usualGpu() {
    String gpu =
        name.equals("ifx") ? "spir64" : name.equals("amdflang") ? "amdgcn" : Gpu.DEFAULT_NAME;
    return Gpu.named(gpu).orElseThrow();
  }

  public String label() {
    return name + " " + version;
  }

  /**
   * Whether a `-D` definition is that of a compiler without OpenACC: NEC's, for its vector
   * machines.
   */
  public static boolean lacksOpenAcc(String definition) {
    return definition.startsWith("__SX__") || definition.startsWith("__NEC__");
  }

  /** The macros by which this compiler makes itself known, as they are written behind `-D`. */
  public List<String> ownMacros() {
    String[] parts = (version + ".0").split("\\.", -1);
    return MACROS.getOrDefault(name, List.of()).stream()
        .map(macro -> macro.replace("{major}", parts[0]).replace("{minor}", parts[1]))
        .map(macro -> macro.replace("{mm}", parts[1].length() == 1 ? "0" + parts[1] : parts[1]))
        .toList();
  }

  /** The names of those of the other compilers, which a build with this one never has. */
  public List<String> foreignMacros() {
    List<String> own = names(ownMacros().stream());
    return equals(UNNAMED)
        ? List.of()
        : names(MACROS.values().stream().flatMap(List::stream)).stream()
            .filter(macro -> !own.contains(macro))
            .toList();
  }

  private static List<String> names(Stream<String> definitions) {
    return definitions.map(macro -> macro.split("=", 2)[0]).distinct().toList();
  }

  private static int number(String version, int missingMinor) {
    String[] parts = version.split("\\.", -1);
    return 1000 * Integer.parseInt(parts[0])
        + (parts.length > 1 ? Integer.parseInt(parts[1]) : missingMinor);
  }
}
