package dev.twiddle.internal.opencl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twiddle.internal.backend.DeviceException;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class PoolTest {
  private static final int BUDGET = 100;

  private final AtomicLong held = new AtomicLong();
  private final AtomicLong mostHeld = new AtomicLong();
  private final AtomicLong allocations = new AtomicLong();
  private final Pool<Integer, Integer> pool =
      new Pool<>(BUDGET, bytes -> bytes, this::allocate, bytes -> held.addAndGet(-bytes));

  private Integer allocate(Integer bytes) {
    if (bytes == 13) {
      throw new DeviceException("unlucky");
    }
    allocations.incrementAndGet();
    mostHeld.accumulateAndGet(held.addAndGet(bytes), Math::max);
    return bytes;
  }

  @Test
  void whatWasGivenBackIsReused() {
    pool.lease(List.of(10, 20)).close();
    pool.lease(List.of(20, 10)).close();

    assertThat(allocations).hasValue(2);
  }

  @Test
  @Timeout(30)
  void theBudgetHoldsUnderManyTasks() throws Exception {
    ExecutorService tasks = Executors.newFixedThreadPool(8);
    Callable<Void> task =
        () -> {
          Random random = new Random(8);
          for (int i = 0; i < 2000; i++) {
            List<Integer> requests = random.ints(3, 14, 34).boxed().toList();
            try (var lease = pool.lease(requests)) {
              assertThat(lease.get(2)).isEqualTo(requests.get(2));
            }
          }
          return null;
        };
    for (Future<Void> done : tasks.invokeAll(Collections.nCopies(8, task))) {
      done.get();
    }
    tasks.shutdown();
    pool.releaseIdle();

    assertThat(mostHeld.get()).isLessThanOrEqualTo(BUDGET);
    assertThat(held).hasValue(0);
  }

  @Test
  void aFailedAllocationGivesBackItsWholeReservation() {
    assertThatThrownBy(() -> pool.lease(List.of(50, 13))).hasMessage("unlucky");

    assertThat(pool.tryLease(BUDGET)).isPresent();
    assertThat(held).hasValue(BUDGET);
  }

  @Test
  @Timeout(30)
  void aWaitingTaskCanBeCancelled() throws Exception {
    var everything = pool.lease(List.of(BUDGET));
    FutureTask<?> waiting = new FutureTask<>(() -> pool.lease(List.of(1)));
    Thread thread = new Thread(waiting);
    thread.start();
    while (thread.getState() != Thread.State.TIMED_WAITING) {
      Thread.onSpinWait();
    }

    thread.interrupt();

    assertThatThrownBy(waiting::get).hasCauseInstanceOf(CancellationException.class);
    assertThat(pool.tryLease(1)).isEmpty();
    everything.close();
    assertThat(pool.tryLease(1)).isPresent();
  }
}
