package dev.twiddle.internal.opencl.runtime;

import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Platform;
import org.jspecify.annotations.Nullable;

/** Keeps POCL and its compiler from taking over the signals that the JVM runs on. */
final class JvmSignals {
  private static final int LAST_SIGNAL = 31;

  /** Room for any system's {@code struct sigaction}, which is only saved and put back. */
  private static final int ACTION_BYTES = 256;

  private JvmSignals() {}

  private interface LibC extends Library {
    int setenv(String name, String value, int overwrite);

    int sigaction(int signal, byte @Nullable [] action, byte @Nullable [] oldAction);
  }

  /** Otherwise POCL takes SIGFPE as it lists its devices, and 1 / 0 stops throwing everywhere. */
  static void guardAgainstPocl() {
    if (!Platform.isWindows()) {
      libC().setenv("POCL_SIGFPE_HANDLER", "0", 1);
    }
  }

  /**
   * LLVM installs crash handlers as it compiles, unless it has done so already. The JVM raises
   * SIGSEGV at safepoints, which such a handler answers by deleting the compiler's files. So LLVM
   * is made to install them now, and the JVM's are put back without its knowing.
   */
  static void guardAgainstLlvm() {
    com.sun.jna.Function installHandlers;
    try {
      installHandlers =
          NativeLibrary.getInstance("libpocl.so.2").getFunction("LLVMEnablePrettyStackTrace");
    } catch (UnsatisfiedLinkError thisPoclHidesItsCompiler) {
      return;
    }
    LibC libC = libC();
    byte[][] actions = new byte[LAST_SIGNAL + 1][ACTION_BYTES];
    for (int signal = 1; signal <= LAST_SIGNAL; signal++) {
      libC.sigaction(signal, null, actions[signal]);
    }
    installHandlers.invokeVoid(new Object[0]);
    for (int signal = 1; signal <= LAST_SIGNAL; signal++) {
      libC.sigaction(signal, actions[signal], null);
    }
  }

  private static LibC libC() {
    return Native.load(Platform.C_LIBRARY_NAME, LibC.class);
  }
}
