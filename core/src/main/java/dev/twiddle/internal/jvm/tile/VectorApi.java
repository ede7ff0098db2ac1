package dev.twiddle.internal.jvm.tile;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;

/**
 * The seam to {@code jdk.incubator.vector}, which a JVM has only if it was started with that
 * module. A class of plain loops, {@code X}, may have a subclass {@code VectorX} in {@code
 * src/vector}. That must do the same operations in the same order, so that results have the same
 * bits on every JVM.
 */
public final class VectorApi {
  /** The doubles in a vector. Plain loops work in groups of as many. */
  public static final int LANES = 4;

  /** Whether this JVM uses the vector forms. */
  public static final boolean IS_FAST = isFast();

  private VectorApi() {}

  /** The vector form of some plain loops where this JVM makes it fast, and else those loops. */
  public static <T> T fastest(Class<T> type, T plain) {
    if (!IS_FAST) {
      return plain;
    }
    String name = type.getPackageName() + ".Vector" + type.getSimpleName();
    try {
      return Class.forName(name).asSubclass(type).getConstructor().newInstance();
    } catch (ReflectiveOperationException | LinkageError notOnThisJvm) {
      return plain;
    }
  }

  /**
   * Vectors are emulated, many times slower than plain loops, unless HotSpot's C2 compiles them for
   * a processor that has them. Only x86 with AVX2 has been measured.
   */
  private static boolean isFast() {
    ModuleLayer modules = ModuleLayer.boot();
    if (modules.findModule("jdk.incubator.vector").isEmpty()
        || modules.findModule("jdk.management").isEmpty()) {
      return false;
    }
    try {
      return Integer.parseInt(option("UseAVX")) >= 2
          && Integer.parseInt(option("MaxVectorSize")) >= LANES * Double.BYTES
          && option("TieredStopAtLevel").equals("4")
          && option("UseCompiler").equals("true")
          && !System.getProperty("java.vm.version", "").contains("jvmci");
    } catch (IllegalArgumentException noSuchOption) {
      return false;
    }
  }

  private static String option(String name) {
    HotSpotDiagnosticMXBean vm = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
    return vm == null ? "" : vm.getVMOption(name).getValue();
  }
}
