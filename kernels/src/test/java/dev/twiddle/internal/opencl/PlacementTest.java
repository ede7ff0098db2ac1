package dev.twiddle.internal.opencl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twiddle.internal.opencl.runtime.DeviceInfo;
import dev.twiddle.internal.settings.AmbientSettings;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PlacementTest {
  private static final DeviceInfo CPU = device(0, "", false);
  private static final DeviceInfo FIRST = device(0, "aa01", true);
  private static final DeviceInfo SECOND = device(1, "bb02", true);
  private static final List<DeviceInfo> ALL = List.of(CPU, FIRST, SECOND);

  private static DeviceInfo device(int number, String uuid, boolean gpu) {
    return new DeviceInfo(
        number, uuid, "a device", gpu ? "NVIDIA CUDA" : "POCL", "", gpu, true, 1, 1, 1, 1, 1);
  }

  private static List<DeviceInfo> given(String address, List<DeviceInfo> devices) {
    return Placement.order(devices, new AmbientSettings.Task(0, Optional.of(address)));
  }

  @Test
  void tasksWithNoGpuOfTheirOwnAreSpread() {
    assertThat(
            IntStream.range(0, 4)
                .mapToObj(
                    task ->
                        Placement.order(ALL, new AmbientSettings.Task(task, Optional.empty()))
                            .get(0)))
        .containsExactly(FIRST, SECOND, FIRST, SECOND);
  }

  @Test
  void aTaskTakesItsOwnGpuAndNeverAnothers() {
    assertThat(given("1", ALL)).containsExactly(SECOND, CPU);
    assertThat(given("GPU-BB-02", ALL)).containsExactly(SECOND, CPU);
    assertThat(given("5", List.of(FIRST))).as("in a container").containsExactly(FIRST);
    assertThatThrownBy(() -> given("5", ALL)).hasMessageContaining("the GPU '5'");
  }
}
