package dev.acclint.cli.config;

import dev.acclint.analyzer.platform.Compiler;
import dev.acclint.analyzer.project.FileOptions;
import dev.acclint.analyzer.source.Regex;
import dev.acclint.analyzer.source.SourceForm;
import dev.acclint.cli.io.UsageException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * What a compiler is told, from one source: the configuration file, a compilation database, or the
 * command line.
 */
public final class CompileFlags {
  private static final Regex MACRO = new Regex("[A-Za-z_]\\w*(\\([\\w\\s,.]*\\))?");

  /** In the order given; an empty body is `-U`. */
  private final Map<String, Optional<String>> macros = new LinkedHashMap<>();

  private final List<Path> includeFolders = new ArrayList<>();
  private Optional<Integer> defaultReal = Optional.empty();
  private Optional<String> form = Optional.empty();

  public void define(String definition) {
    String[] parts = definition.split("=", 2);
    macros.put(macroName(parts[0]), Optional.of(parts.length == 2 ? parts[1] : "1"));
  }

  public void undefine(String name) {
    macros.put(macroName(name), Optional.empty());
  }

  public void includeFirst(List<Path> folders) {
    includeFolders.addAll(0, folders);
  }

  public void defaultReal(String bytes) {
    defaultReal =
        Optional.of(Integer.parseInt(Values.oneOf("the default real", bytes, List.of("4", "8"))));
  }

  public void form(String name) {
    form = Optional.of(Values.oneOf("the source form", name, List.of("auto", "free", "fixed")));
  }

  /** The options for a file; of the layers, a later one wins. */
  static FileOptions merge(Compiler compiler, List<CompileFlags> layers) {
    CompileFlags all = new CompileFlags();
    compiler.ownMacros().forEach(all::define);
    compiler.foreignMacros().forEach(all::undefine);
    for (CompileFlags layer : layers) {
      all.macros.putAll(layer.macros);
      all.includeFirst(layer.includeFolders);
      all.defaultReal = layer.defaultReal.or(() -> all.defaultReal);
      all.form = layer.form.or(() -> all.form);
    }
    Map<String, String> defined = new TreeMap<>();
    Set<String> undefined = new TreeSet<>();
    all.macros.forEach(
        (name, body) ->
            body.ifPresentOrElse(text -> defined.put(name, text), () -> undefined.add(name)));
    Optional<SourceForm> form =
        all.form
            .filter(name -> !name.equals("auto"))
            .map(name -> name.equals("free") ? SourceForm.FREE : SourceForm.FIXED);
    return new FileOptions(
        defined, undefined, List.copyOf(all.includeFolders), all.defaultReal.orElse(4), form);
  }

  private static String macroName(String name) {
    if (!MACRO.matches(name)) {
      throw new UsageException("`" + name + "` is no macro name");
    }
    return name;
  }
}
