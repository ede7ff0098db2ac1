package dev.twiddle.internal.user;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/** A user's OpenCL C, and its arguments as they were given. */
public record KernelCode(
    String source, String name, List<KernelArgument> given, boolean force32BitArgs)
    implements Serializable {
  public KernelCode {
    requireNonNull(source, "source");
    requireNonNull(name, "kernelName");
    passed(given, force32BitArgs);
  }

  public KernelCode with(KernelArgument argument) {
    return new KernelCode(
        source, name, Stream.concat(given.stream(), Stream.of(argument)).toList(), force32BitArgs);
  }

  /** As the kernel gets them. */
  public List<KernelArgument> arguments() {
    return passed(given, force32BitArgs);
  }

  private static List<KernelArgument> passed(List<KernelArgument> given, boolean narrow) {
    return given.stream()
        .map(
            argument ->
                narrow && argument instanceof KernelArgument.Scalar scalar
                    ? scalar.narrowed()
                    : argument)
        .toList();
  }
}
