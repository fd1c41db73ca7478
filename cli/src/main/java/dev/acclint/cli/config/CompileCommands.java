package dev.acclint.cli.config;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.acclint.analyzer.source.Text;
import dev.acclint.cli.io.UsageException;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads each file's flags from a `compile_commands.json`. Nothing in it is run. */
final class CompileCommands {
  private static final Set<String> REAL_8 =
      Set.of("-r8", "-Mr8", "-fdefault-real-8", "-sreal64", "-autodouble");
  private static final Set<String> FREE =
      Set.of("-ffree-form", "-Mfree", "-Mfreeform", "-free", "-ffree");
  private static final Set<String> FIXED = Set.of("-ffixed-form", "-Mfixed", "-fixed", "-ffixed");
  private static final Set<String> TAKE_A_VALUE = Set.of("-D", "-U", "-I", "-isystem", "-s", "-f");

  private CompileCommands() {}

  static Map<Path, CompileFlags> read(Path file, String shownName) {
    JsonFile json = JsonFile.read(file, shownName);
    Map<Path, CompileFlags> byFile = new HashMap<>();
    for (JsonElement element : json.array(json.root())) {
      JsonObject entry = json.object(element);
      String directory = json.string(entry, "directory");
      String source = json.string(entry, "file");
      List<String> words =
          entry.has("arguments")
              ? json.array(entry.get("arguments")).stream().map(json::string).toList()
              : split(json.string(entry, "command"));
      try {
        Path folder = file.resolveSibling(directory);
        byFile.putIfAbsent(real(folder.resolve(source)), flags(words, folder));
      } catch (UsageException | InvalidPathException wrong) {
        throw json.fault(entry, String.valueOf(wrong.getMessage()));
      }
    }
    return byFile;
  }

  /** The build may have reached the tree through a link. */
  static Path real(Path file) {
    try {
      return file.toRealPath();
    } catch (IOException missing) {
      return file.normalize();
    }
  }

  private static CompileFlags flags(List<String> words, Path folder) {
    CompileFlags flags = new CompileFlags();
    List<Path> includes = new ArrayList<>();
    for (Iterator<String> rest = words.iterator(); rest.hasNext(); ) {
      String first = rest.next();
      String word = TAKE_A_VALUE.contains(first) && rest.hasNext() ? first + rest.next() : first;
      if (word.startsWith("-D")) {
        flags.define(word.substring(2));
      } else if (word.startsWith("-U")) {
        flags.undefine(word.substring(2));
      } else if (word.startsWith("-I") || word.startsWith("-isystem")) {
        includes.add(folder.resolve(word.replaceFirst("-I|-isystem", "")).normalize());
      } else if (REAL_8.contains(word)) {
        flags.defaultReal("8");
      } else if (FREE.contains(word) || FIXED.contains(word)) {
        flags.form(FREE.contains(word) ? "free" : "fixed");
      }
    }
    flags.includeFirst(includes);
    return flags;
  }

  /** Splits a command as a shell would, with quotes and backslashes and no expansion. */
  private static List<String> split(String command) {
    List<String> words = new ArrayList<>();
    StringBuilder word = new StringBuilder();
    char quote = 0;
    int at = 0;
    while (at < command.length()) {
      char c = command.charAt(at++);
      if (c == '\\' && quote != '\'' && at < command.length()) {
        word.append(command.charAt(at++));
      } else if (quote == 0 ? Text.isQuote(c) : c == quote) {
        quote = quote == 0 ? c : 0;
      } else if (c > ' ' || quote != 0) {
        word.append(c);
      } else {
        words.add(word.toString());
        word.setLength(0);
      }
    }
    words.add(word.toString());
    return words.stream().filter(text -> !text.isEmpty()).toList();
  }
}
