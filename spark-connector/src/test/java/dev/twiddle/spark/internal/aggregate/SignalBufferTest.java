package dev.twiddle.spark.internal.aggregate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.series.Duplicates;
import dev.twiddle.internal.series.EvenSignal;
import dev.twiddle.internal.series.Gaps;
import dev.twiddle.internal.series.Repairs;
import dev.twiddle.internal.series.Timeline;
import dev.twiddle.internal.value.ArrayValue;
import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.OptionalDouble;
import org.apache.spark.sql.types.DecimalType;
import org.junit.jupiter.api.Test;

/** Checkpoints hold these bytes, so every later release must read them. */
class SignalBufferTest {
  private static final String VERSION_1 =
      "01"
          + "00"
          + "0000000000000040"
          + "03312e35"
          + "0700000000000000feffffffffffffff"
          + "000000000000f03f0000000000000840";

  /** Two readings at 2^53 + 1, which a double cannot hold, with the sequence numbers 1 and 0. */
  private static final String VERSION_2 =
      "02"
          + "00"
          + "0000000000000040"
          + "1039303037313939323534373430393933"
          + "03"
          + "00000000000040430000000000000000"
          + "000000000000f03f0000000000000840"
          + "000000000000f03f000000000000f03f"
          + "01000000000000000000000000000000";

  @Test
  void readsAndWritesVersion2() {
    SignalBuffer buffer = SignalBuffer.deserialize(HexFormat.of().parseHex(VERSION_2));
    assertThat(buffer.serialize()).asHexString().isEqualToIgnoringCase(VERSION_2);
    assertThat(buffer.earliest()).contains(new BigDecimal("9007199254740993"));

    Timeline timeline = new SparkTimeline(new DecimalType(20, 0));
    ArrayValue x =
        new EvenSignal(
                buffer.samples, timeline, buffer.fs(), new Repairs(Gaps.ERROR, 0, Duplicates.ERROR))
            .values(Real.DOUBLE);
    assertThat(new double[] {x.real(0), x.real(1)}).containsExactly(3, 1);
    assertThatThrownBy(
            () ->
                new EvenSignal(
                    buffer.samples,
                    timeline,
                    OptionalDouble.empty(),
                    new Repairs(Gaps.ERROR, 0, Duplicates.ERROR)))
        .hasMessageContaining("the time 9007199254740993");
  }

  @Test
  void readsAndWritesVersion1() {
    SignalBuffer buffer = SignalBuffer.deserialize(HexFormat.of().parseHex(VERSION_1));
    assertThat(buffer.fs()).hasValue(2);
    assertThat(buffer.earliest()).contains(new BigDecimal("1.5"));
    assertThat(buffer.samples.size()).isEqualTo(2);
    assertThat(buffer.samples.time(1)).isEqualTo(5);
    assertThat(buffer.samples.time(0)).isEqualTo(7);
    assertThat(buffer.serialize()).asHexString().isEqualToIgnoringCase(VERSION_1);
  }

  @Test
  void refusesALaterVersion() {
    assertThatThrownBy(() -> SignalBuffer.deserialize(new byte[] {3}))
        .hasMessageContaining("version 3");
  }
}
