package dev.acclint.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.acclint.cli.report.Terminal;
import java.io.BufferedWriter;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Map;

/** The surroundings of one run, so that a test can supply its own. */
public record Console(
    InputStream in,
    PrintWriter out,
    PrintWriter err,
    Path folder,
    Map<String, String> environment,
    boolean outIsTerminal,
    boolean errIsTerminal) {
  /** Java cannot tell which streams are terminals, so the launcher does. */
  static Console system() {
    String terminals = System.getProperty("acclint.terminals", "");
    return new Console(
        System.in,
        writer(FileDescriptor.out),
        writer(FileDescriptor.err),
        Path.of("").toAbsolutePath(),
        System.getenv(),
        terminals.contains("1"),
        terminals.contains("2"));
  }

  public boolean wantsColour() {
    return outIsTerminal && variable("NO_COLOR").isEmpty() && !variable("TERM").equals("dumb");
  }

  public String variable(String name) {
    return environment.getOrDefault(name, "");
  }

  public Path resolve(Path path) {
    return folder.resolve(path).normalize();
  }

  /** A path as the user would type it: relative inside the current folder. */
  public String display(Path file) {
    return file.startsWith(folder) && !file.equals(folder)
        ? folder.relativize(file).toString().replace(File.separatorChar, '/')
        : file.toString();
  }

  /** One line on standard error. */
  public void remark(String text) {
    err.println(Terminal.printable(text));
    err.flush();
  }

  private static PrintWriter writer(FileDescriptor stream) {
    return new PrintWriter(
        new BufferedWriter(new OutputStreamWriter(new FileOutputStream(stream), UTF_8)));
  }
}
