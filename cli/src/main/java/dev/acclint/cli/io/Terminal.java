package dev.acclint.cli.io;

/** Keeps users' text from acting on a terminal. */
public final class Terminal {
  private Terminal() {}

  /**
   * Replaces each control or direction character by one visible character, so that columns still
   * line up.
   */
  public static String printable(String text) {
    char[] characters = text.toCharArray();
    for (int i = 0; i < characters.length; i++) {
      char c = characters[i];
      int type = Character.getType(c);
      if (c == '\t') {
        characters[i] = ' ';
      } else if (type == Character.CONTROL
          || type == Character.FORMAT
          || type == Character.LINE_SEPARATOR
          || type == Character.PARAGRAPH_SEPARATOR) {
        characters[i] = '\uFFFD';
      }
    }
    return new String(characters);
  }
}
