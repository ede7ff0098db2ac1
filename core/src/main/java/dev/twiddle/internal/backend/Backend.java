package dev.twiddle.internal.backend;

import dev.twiddle.internal.memory.HostMemory;
import dev.twiddle.internal.program.Program;
import dev.twiddle.internal.settings.Strategy;
import java.util.List;

/** Computes jobs. A backend is shared by all the tasks of an executor. */
public interface Backend {
  /** Memory that this backend reads and writes at full speed. It never waits for any. */
  HostMemory allocate(int bytes);

  /**
   * Does what a program needs before its first row, such as planning and compiling.
   *
   * @throws DeviceException if this backend cannot run the program
   */
  void prepare(Program program, Strategy least);

  /** The least size of a batch that repays the fixed cost of running a prepared program. */
  default long worthwhileBytes(Program program, Strategy least) {
    return 0;
  }

  /**
   * Fills the result of every job, and leaves the operands as they were.
   *
   * @throws DeviceException if the device fails
   */
  void run(List<Job> jobs, Strategy least, Metrics metrics);
}
