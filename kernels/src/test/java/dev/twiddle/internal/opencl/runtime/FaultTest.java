package dev.twiddle.internal.opencl.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twiddle.Modulus;
import dev.twiddle.Operation;
import dev.twiddle.Transforms;
import dev.twiddle.internal.backend.DeviceException;
import dev.twiddle.internal.opencl.OpenClProvider;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jocl.CL;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** OpenCL's calls fail on purpose. */
@Isolated
class FaultTest {
  private static final String BACKEND = "spark.twiddle.backend";

  private static final Operation<int[], int[]> NTT = Operation.onInts().ntt(Modulus.BABYBEAR);
  private static final Transforms JVM = Transforms.create().with(BACKEND, "jvm");

  @BeforeAll
  static void openTheDevice() {
    OpenClProvider.choose("");
  }

  @AfterEach
  void stopFailing() {
    Calls.faults = call -> CL.CL_SUCCESS;
  }

  private static List<int[]> rows(int count, int length) {
    Random random = new Random(count);
    return Stream.generate(() -> random.ints(length).toArray()).limit(count).toList();
  }

  private static Transforms on(String backend) {
    return Transforms.create()
        .with(BACKEND, backend)
        .with("spark.twiddle.minDeviceBytes", "0")
        .with("spark.twiddle.batchBytes", "128k");
  }

  private static long liveObjects() {
    OpenClProvider.releaseIdleMemory();
    return Calls.LIVE_OBJECTS.get();
  }

  @ParameterizedTest
  @CsvSource({"auto, 20, auto", "opencl, 24, auto", "opencl, 6, column-two-pass"})
  void eachCallOfAJobFailsInTurn(String backend, int length, String strategy) {
    List<int[]> rows = rows(strategy.equals("auto") ? 2000 : 2, length);
    List<int[]> expected = JVM.applyAll(NTT, rows);
    long live = liveObjects();
    Set<String> failed = new HashSet<>();
    // The first round compiles, and the others find the kernels ready.
    for (int status :
        List.of(CL.CL_INVALID_CONTEXT, CL.CL_INVALID_CONTEXT, CL.CL_OUT_OF_RESOURCES)) {
      AtomicInteger calls = new AtomicInteger();
      for (int turn = 0; calls.getAndSet(0) >= turn; turn++) {
        int doomed = turn;
        Calls.faults =
            call -> {
              if (calls.getAndIncrement() != doomed) {
                return CL.CL_SUCCESS;
              }
              failed.add(call);
              return status;
            };
        try {
          assertThat(
                  Arrays.deepEquals(
                      on(backend)
                          .with("spark.twiddle.strategy", strategy)
                          .applyAll(NTT, rows)
                          .toArray(),
                      expected.toArray()))
              .isTrue();
        } catch (DeviceException failure) {
          assertThat(backend).isEqualTo("opencl");
          assertThat(failure).hasMessageContaining("failed with " + CL.stringFor_errorCode(status));
        }
        assertThat(liveObjects()).as("after call %d", doomed).isEqualTo(live);
      }
    }
    assertThat(failed)
        .contains(
            "clBuildProgram",
            "clCreateKernel",
            "clCreateBuffer",
            "clSetKernelArg",
            "clEnqueueNDRangeKernel",
            "clWaitForEvents",
            strategy.equals("auto") ? "clEnqueueMapBuffer" : "clEnqueueReadBufferRect");
  }

  @ParameterizedTest
  @CsvSource({"4000, 16, singlePassRows", "1, 262144, columnTwoPassRows"})
  void outOfMemoryMeansFewerRowsAndThenTheColumnTwoPass(int count, int length, String strategy) {
    List<int[]> rows = rows(count, length);
    Transforms transforms = on("opencl").with("spark.twiddle.batchBytes", "4m");
    // A first run may launch kernels that probe the device, which must not take the fault.
    on("opencl").applyAll(NTT, rows);
    AtomicInteger launches = new AtomicInteger();
    Calls.faults =
        call ->
            call.equals("clEnqueueNDRangeKernel") && launches.getAndIncrement() == 0
                ? CL.CL_MEM_OBJECT_ALLOCATION_FAILURE
                : CL.CL_SUCCESS;

    assertThat(transforms.applyAll(NTT, rows)).containsExactlyElementsOf(JVM.applyAll(NTT, rows));
    assertThat(transforms.metrics())
        .containsEntry("retries", 1L)
        .containsEntry(strategy, (long) count);
    assertThat(transforms.metrics().get("launches")).isGreaterThan(1);
  }

  @Test
  void aLostDeviceIsCountedOnceAndItsRowsRunOnTheJvm() {
    List<int[]> rows = rows(9000, 16);
    Transforms transforms = on("auto");
    AtomicInteger batches = new AtomicInteger();
    Calls.faults =
        call ->
            call.equals("clWaitForEvents") && batches.incrementAndGet() > 1
                ? CL.CL_DEVICE_NOT_AVAILABLE
                : CL.CL_SUCCESS;

    assertThat(transforms.applyAll(NTT, rows)).containsExactlyElementsOf(JVM.applyAll(NTT, rows));
    long onDevice = transforms.metrics().get("deviceRows");
    assertThat(onDevice).as("the first batch").isPositive();
    assertThat(transforms.metrics())
        .containsEntry("fallbacks", 1L)
        .containsEntry("jvmRows", 9000 - onDevice);
  }
}
