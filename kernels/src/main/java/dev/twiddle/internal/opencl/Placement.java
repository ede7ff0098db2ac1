package dev.twiddle.internal.opencl;

import dev.twiddle.internal.backend.DeviceException;
import dev.twiddle.internal.opencl.runtime.DeviceInfo;
import dev.twiddle.internal.settings.AmbientSettings;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Which of an executor's devices a task tries, and in which order. */
final class Placement {
  private Placement() {}

  /**
   * The task's own device among those like the best one, and then any that no other task can have
   * been given.
   */
  static List<DeviceInfo> order(List<DeviceInfo> devices, AmbientSettings.Task task) {
    List<DeviceInfo> ranked =
        devices.stream().sorted(Comparator.comparing(device -> !device.isGpu())).toList();
    if (ranked.isEmpty()) {
      return ranked;
    }
    List<DeviceInfo> peers =
        ranked.stream()
            .filter(
                device ->
                    device.isGpu() == ranked.get(0).isGpu()
                        && device.platform().equals(ranked.get(0).platform()))
            .toList();
    DeviceInfo own =
        task.gpu()
            .map(address -> addressed(peers, address))
            .orElse(peers.get(Math.floorMod(task.number(), peers.size())));
    return Stream.concat(
            Stream.of(own),
            ranked.stream().filter(device -> task.gpu().isEmpty() || !device.isGpu()))
        .distinct()
        .toList();
  }

  /** A container may show a task its own GPU alone, whatever the address. */
  private static DeviceInfo addressed(List<DeviceInfo> peers, String address) {
    String uuid = address.toLowerCase(Locale.ROOT).replaceAll("^gpu|-", "");
    return IntStream.range(0, peers.size())
        .filter(
            i ->
                peers.size() == 1
                    || address.equals(Integer.toString(i))
                    || uuid.equals(peers.get(i).uuid()))
        .mapToObj(peers::get)
        .findFirst()
        .orElseThrow(
            () ->
                new DeviceException(
                    "Spark gave this task the GPU '"
                        + address
                        + "', which is neither the number nor the UUID of one of OpenCL's "
                        + peers.size()));
  }
}
