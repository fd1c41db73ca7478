package dev.acclint.validate;

/** There is no GPU or driver to work with. The message is one line for the user. */
public final class NoDeviceException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public NoDeviceException(String message) {
    super(message, null, false, false);
  }
}
