package dev.twiddle.internal.plan;

import static dev.twiddle.internal.library.fourier.Fourier.Kind.FFT;
import static dev.twiddle.internal.library.fourier.Fourier.Kind.RFFT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twiddle.Detrend;
import dev.twiddle.Mode;
import dev.twiddle.internal.library.fourier.Fourier;
import dev.twiddle.internal.program.Program;
import dev.twiddle.internal.ring.Factors;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.ring.Word;
import dev.twiddle.internal.settings.Strategy;
import dev.twiddle.testing.Chain;
import dev.twiddle.testing.Field;
import dev.twiddle.testing.Subject;
import java.util.Collections;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class PlannerTest {
  private static final KernelShape.Registers GPU = new KernelShape.Registers(48 << 10, 1024);
  private static final long PLENTY = 1L << 34;
  private static final Subject FLOAT_FFT = Subject.fourier(FFT, Real.FLOAT);

  private static Plan plan(Subject subject, int n, long memory, Strategy least) {
    Program program = subject.program(n, n);
    return Planner.plan(program.graph(), new DeviceLimits(GPU, memory, memory), least);
  }

  private static ResidentPlan resident(Subject subject, int n) {
    return (ResidentPlan) plan(subject, n, PLENTY, Strategy.SINGLE_PASS);
  }

  private static List<List<Integer>> radices(ResidentPlan plan) {
    return plan.passes().stream()
        .map(pass -> ((Pass.Butterflies) pass).stages().stream().map(Stage::radix).toList())
        .toList();
  }

  @Test
  void aRowThatFitsLocalMemoryIsOnePassOfFewStages() {
    assertThat(radices(resident(FLOAT_FFT, 4096))).containsExactly(List.of(16, 16, 16));
    assertThat(radices(resident(FLOAT_FFT, 1000))).containsExactly(List.of(10, 10, 10));
    assertThat(radices(resident(FLOAT_FFT, 1001))).containsExactly(List.of(13, 11, 7));
  }

  @Test
  void theRealStepsAndTheMagnitudeRideInThatPass() {
    assertThat(radices(resident(Subject.magnitudes(Real.DOUBLE), 4096)))
        .containsExactly(List.of(16, 16, 8));
  }

  @Test
  void aLongRowIsSplitEvenlyAndAlternatesBetweenTwoAllocations() {
    ResidentPlan plan = resident(FLOAT_FFT, 1 << 24);

    assertThat(plan.strategy()).isEqualTo(Strategy.SIX_STEP);
    assertThat(radices(plan)).isEqualTo(Collections.nCopies(3, List.of(16, 16)));
    assertThat(plan.allocations()).containsExactly(8L << 24, 8L << 24);
  }

  @Test
  void theNttIsPlannedAsTheFftIs() {
    assertThat(radices(resident(Subject.intt(Field.BABYBEAR, Word.INT), 1 << 24)))
        .isEqualTo(radices(resident(FLOAT_FFT, 1 << 24)));
  }

  @Test
  void aStrategyIsForcedOnlyWhereTheLengthCanBeSplit() {
    for (Strategy forced : Strategy.values()) {
      assertThat(plan(FLOAT_FFT, 4, PLENTY, forced).strategy()).isEqualTo(forced);
      assertThat(plan(FLOAT_FFT, 13, PLENTY, forced).strategy()).isEqualTo(Strategy.SINGLE_PASS);
    }
  }

  @Test
  void aRowPastTheBudgetIsTwoSweepsWithItsGathersOnTheHost() {
    StreamedPlan complex = (StreamedPlan) plan(FLOAT_FFT, 1 << 22, 24 << 20, Strategy.SINGLE_PASS);
    StreamedPlan real =
        (StreamedPlan)
            plan(Subject.fourier(RFFT, Real.DOUBLE), 1 << 22, 24 << 20, Strategy.SINGLE_PASS);

    assertThat(complex.steps())
        .extracting(step -> ((StreamedPlan.Sweep) step).from().count())
        .containsExactly(4, 4);
    assertThat(real.steps())
        .extracting(step -> step.getClass().getSimpleName())
        .containsExactly("OnHost", "Sweep", "Sweep", "OnHost");
  }

  @Test
  void aLongRealRowIsTwoPassesOnAGpu() {
    assertThat(radices(resident(Subject.magnitudes(Real.FLOAT), 1 << 16)))
        .containsExactly(List.of(16, 16), List.of(16, 16));
  }

  @Test
  void everyShortLengthHasAPlanUnderEveryStrategy() {
    for (int n = 2; n <= 200; n++) {
      for (Fourier.Kind kind : Fourier.Kind.values()) {
        for (Strategy least : Strategy.values()) {
          assertThat(plan(Subject.fourier(kind, Real.FLOAT), n, PLENTY, least).strategy())
              .isIn(Strategy.SINGLE_PASS, least);
        }
      }
    }
  }

  @Test
  void aRefusalGivesItsReason() {

    assertThatThrownBy(() -> plan(FLOAT_FFT, 1 << 20, 4096, Strategy.SINGLE_PASS))
        .hasMessageContaining("deviceMemory");
  }

  @Provide
  Arbitrary<Integer> smoothLengths() {
    return Arbitraries.of(Factors.smoothDivisors((1L << 26) * 81 * 125 * 49 * 11 * 13))
        .filter(n -> n <= 1 << 26);
  }

  @Property(seed = "4", tries = 300)
  void everyPlanKeepsToTheDevicesLimits(
      @ForAll("smoothLengths") int n,
      @ForAll Real precision,
      @ForAll Fourier.Kind kind,
      @ForAll Strategy least) {
    long memory = 24 << 20;

    for (ResidentPlan part :
        plan(Subject.fourier(kind, precision), n, memory, least).residentParts()) {
      assertThat(part.peakBytes(1)).isLessThanOrEqualTo(memory);
      for (Pass pass : part.passes()) {
        int allocation = part.buffers().get(pass.target().slot()).allocation();
        assertThat(pass.sources())
            .noneMatch(source -> part.buffers().get(source.slot()).allocation() == allocation);
        if (pass instanceof Pass.Butterflies stages) {
          int lines = stages.lines().perGroup();
          assertThat(GPU.items(stages.ring(), stages.points(), lines))
              .isLessThanOrEqualTo(GPU.maxItems());
          assertThat(lines * stages.points() * stages.ring().bytes())
              .isLessThanOrEqualTo(GPU.localBytes());
        }
      }
    }
  }

  @Test
  void aPrimeLengthIsTwoPassesOfAFriendlyLength() {
    assertThat(radices(resident(FLOAT_FFT, 1009)))
        .isEqualTo(Collections.nCopies(2, List.of(16, 16, 8)));
  }

  @Test
  void anEnvelopeSpectrumStoresNothingButWhatItsNextPassNeeds() {
    Chain chain =
        Chain.on(Real.FLOAT, 4096)
            .hilbert()
            .abs()
            .welch(Chain.segments(256, 128, 256, Detrend.CONSTANT));
    assertThat(plan(chain).passes())
        .extracting(
            pass -> pass.getClass().getSimpleName() + " " + pass.target().bytes() / Float.BYTES)
        .containsExactly(
            "Butterflies 4096",
            "Butterflies 4096",
            "Sums 31",
            "Sums 31",
            "Butterflies 3999",
            "Sums 129");
  }

  @Test
  void aShortFilterOverALongRowTakesShortTransforms() {
    ResidentPlan plan =
        plan(Chain.on(Real.FLOAT, 100_000).convolve(Real.FLOAT, 129, false, Mode.FULL));
    assertThat(radices(plan)).isEqualTo(Collections.nCopies(3, List.of(32, 16)));
  }

  private static ResidentPlan plan(Chain chain) {
    return (ResidentPlan)
        Planner.plan(
            chain.program().graph(), new DeviceLimits(GPU, PLENTY, PLENTY), Strategy.SINGLE_PASS);
  }
}
