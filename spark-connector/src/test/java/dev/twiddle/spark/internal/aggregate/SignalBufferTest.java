package dev.twiddle.spark.internal.aggregate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.util.HexFormat;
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
    assertThatThrownBy(() -> SignalBuffer.deserialize(new byte[] {2}))
        .hasMessageContaining("version 2");
  }
}
