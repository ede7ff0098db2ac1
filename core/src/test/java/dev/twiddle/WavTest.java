package dev.twiddle;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import javax.sound.sampled.AudioFormat;
import javax.sound.sampled.AudioInputStream;
import javax.sound.sampled.AudioSystem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Files are built here from the format's definition. The JDK's codecs are the reference for G.711.
 */
class WavTest {
  private static final int PCM = 1;
  private static final int FLOAT = 3;

  private enum Container {
    RIFF,
    RIFX,
    RF64,
    EXTENSIBLE
  }

  /** Two channels at 8 kHz, with a chunk of odd size before the data and one after it. */
  private static byte[] file(Container container, int tag, int width, long... samples) {
    boolean extensible = container == Container.EXTENSIBLE;
    ByteOrder order = container == Container.RIFX ? BIG_ENDIAN : LITTLE_ENDIAN;
    int size = samples.length * width;
    ByteBuffer file = ByteBuffer.allocate(200 + size).order(order);
    chunk(file, extensible ? "RIFF" : container.name(), -1).put("WAVE".getBytes(US_ASCII));
    if (container == Container.RF64) {
      chunk(file, "ds64", 28).putLong(0).putLong(size).putLong(samples.length / 2).putInt(0);
    }
    chunk(file, "fmt ", extensible ? 40 : 16)
        .putChar((char) (extensible ? 0xfffe : tag))
        .putChar((char) 2)
        .putInt(8000)
        .putInt(16_000 * width)
        .putChar((char) (2 * width))
        .putChar((char) (8 * width));
    if (extensible) {
      file.putChar((char) 22)
          .putChar((char) (8 * width))
          .putInt(3)
          .putInt(tag)
          .put(HexFormat.of().parseHex("00001000800000aa00389b71"));
    }
    chunk(file, "bext", 3).putInt(0);
    chunk(file, "data", container == Container.RF64 ? -1 : size);
    for (long sample : samples) {
      file.put(
          ByteBuffer.allocate(8).order(order).putLong(sample).array(),
          order == BIG_ENDIAN ? 8 - width : 0,
          width);
    }
    chunk(file, "LIST", 0);
    return Arrays.copyOf(file.array(), file.position());
  }

  private static ByteBuffer chunk(ByteBuffer file, String name, int size) {
    return file.put(name.getBytes(US_ASCII)).putInt(size);
  }

  @ParameterizedTest
  @EnumSource
  void readsIntegersOfEveryWidthAndFloats(Container container) {
    for (int width = 1; width <= 8; width++) {
      long half = 1L << (8 * width - 2);
      long zero = width == 1 ? 128 : 0;
      Wav wav =
          Wav.decode(
              file(container, PCM, width, 0, zero - 2 * half, 0, zero + half, 0, zero - 1), 1);
      assertThat(wav.x()).containsExactly(-1, 0.5f, -0.5f / half);
      assertThat(wav.fs()).isEqualTo(8000);
      assertThat(wav.channels()).isEqualTo(2);
    }
    assertThat(Wav.decode(file(container, FLOAT, 4, Float.floatToIntBits(1.5f), 0), 0).x())
        .containsExactly(1.5f);
    assertThat(Wav.decode(file(container, FLOAT, 8, Double.doubleToLongBits(-0.1), 0), 0).x())
        .containsExactly(-0.1f);
  }

  @ParameterizedTest
  @CsvSource({"6, ALAW", "7, ULAW"})
  void expandsEveryG711Code(int tag, String law) throws IOException {
    byte[] codes = new byte[256];
    IntStream.range(0, 256).forEach(code -> codes[code] = (byte) code);
    AudioFormat format = new AudioFormat(new AudioFormat.Encoding(law), 8000, 8, 1, 1, 8000, false);
    ByteBuffer expected =
        ByteBuffer.wrap(
            AudioSystem.getAudioInputStream(
                    new AudioFormat(8000, 16, 1, true, true),
                    new AudioInputStream(new ByteArrayInputStream(codes), format, 256))
                .readAllBytes());

    float[] x =
        Wav.decode(
                file(Container.RIFF, tag, 1, LongStream.range(0, 512).map(i -> i / 2).toArray()), 0)
            .x();

    for (int code = 0; code < 256; code++) {
      assertThat(x[code] * 32_768).isEqualTo(expected.getShort(2 * code));
    }
  }

  @Test
  void namesWhatItCannotRead() {
    byte[] valid = file(Container.RIFF, PCM, 2, 1, 2, 3, 4);
    assertThatThrownBy(() -> Wav.decode(Arrays.copyOf(valid, valid.length - 9), 0))
        .hasMessageContaining("truncated");
    assertThatThrownBy(() -> Wav.decode(valid, 2)).hasMessageContaining("no channel 2");
    assertThatThrownBy(() -> Wav.decode(file(Container.RIFF, 0x55, 2), 0))
        .hasMessageContaining("0x55 is unsupported");
  }

  /** Where the file that {@link #file} makes for {@code RIFF} has these fields. */
  private static final int BYTE_RATE = 28;

  private static final int BLOCK_ALIGN = 32;
  private static final int BITS = 34;
  private static final int DATA_SIZE = 52;

  /** A file with nothing after its samples. */
  private static ByteBuffer plain(int width, long... samples) {
    byte[] file = file(Container.RIFF, PCM, width, samples);
    return ByteBuffer.wrap(Arrays.copyOf(file, file.length - 8)).order(LITTLE_ENDIAN);
  }

  /** Two frames, whose first channel is 0.25 and -0.5. */
  private static ByteBuffer plain() {
    return plain(2, 0x2000, 0x4141, -0x4000, 0x4242);
  }

  private static void assertReads(ByteBuffer file) {
    byte[] content = new byte[file.capacity()];
    file.get(0, content);
    assertThat(Wav.decode(content, 0).x()).containsExactly(0.25f, -0.5f);
  }

  @ParameterizedTest
  @ValueSource(
      longs = {
        0,
        0x7fff0000,
        0x7fffeffc,
        0x7ffff000,
        0x7fffffff,
        0x80000000L,
        0xffffffdbL,
        0xffffffffL,
        52,
        56,
        64
      })
  void dataRunsToTheEndIfItsSizeIsAPlaceholderOrCountsTheHeader(long size) {
    assertReads(plain().putInt(DATA_SIZE, (int) size));
  }

  @Test
  void emptyDataBeforeAChunkStaysEmpty() {
    assertThat(Wav.decode(file(Container.RIFF, PCM, 2), 0).x()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 5, 8, 16, 32})
  void aWrongBlockAlignIsPassedOver(int blockAlign) {
    assertReads(plain().putChar(BLOCK_ALIGN, (char) blockAlign));
    assertReads(
        plain().putChar(BLOCK_ALIGN, (char) blockAlign).putInt(BYTE_RATE, 8000 * blockAlign));
  }

  @Test
  void paddedSamplesAreReadFromEitherEndOfTheirContainers() {
    assertReads(plain(4, 0x2000_0000, 0x100, -0x4000_0000, 0).putChar(BITS, (char) 24));
    assertReads(plain(4, 0x2000_0000, 1, -0x4000_0000, 0).putChar(BITS, (char) 24));
    assertReads(plain(4, 0x20_0000, 1, -0x40_0000, 0).putChar(BITS, (char) 24));
    assertReads(plain(4, 0x20_0000, 1, 0xc0_0000, 0).putChar(BITS, (char) 24));
    assertReads(plain(4, 0x2000_0000, 0, -0x4000_0000, 0).putChar(BITS, (char) 16));
  }

  @Test
  void aPartialLastFrameIsDropped() {
    assertReads(plain(2, 0x2000, 0, -0x4000, 0, 7));
  }

  @ParameterizedTest
  @CsvSource({"8, 4", "8, 0", "8, 99", "0, 8", "-1, 8", "99, 8"})
  void rf64TakesTheSizeThatFits(long wideSize, int size) {
    ByteBuffer file = ByteBuffer.wrap(file(Container.RF64, PCM, 2, 0x2000, 0, -0x4000, 0));
    assertReads(file.order(LITTLE_ENDIAN).putLong(28, wideSize).putInt(DATA_SIZE + 36, size));
  }

  @Test
  void tagsBeforeTheHeaderAndMissingPaddingArePassedOver() {
    byte[] file = file(Container.RIFF, PCM, 2, 0x2000, 0, -0x4000, 0);
    int padding = DATA_SIZE - 5;
    assertReads(
        ByteBuffer.allocate(file.length - 1)
            .put(file, 0, padding)
            .put(file, padding + 1, file.length - padding - 1));
    byte[] tag = Arrays.copyOf(HexFormat.of().parseHex("49443304001000000101"), 10 + 129 + 10);
    assertReads(ByteBuffer.allocate(2 * tag.length + file.length).put(tag).put(tag).put(file));
  }

  @ParameterizedTest
  @ValueSource(strings = {"pcm_16", "pcm_24", "PCM_32", "float"})
  void theJdkReadsWhatIsEncoded(String subtype) throws Exception {
    byte[] file = Wav.encode(new double[][] {{0.25, -0.5, -1}}, 22_050, subtype);
    AudioInputStream sound = AudioSystem.getAudioInputStream(new ByteArrayInputStream(file));
    assertThat(sound.getFormat().getSampleRate()).isEqualTo(22_050);
    assertThat(sound.getFrameLength()).isEqualTo(3);
    assertThat(file.length).isEven();
    assertThat(Wav.decode(file, 0).x()).containsExactly(0.25f, -0.5f, -1);
  }

  @Test
  void namesWhatItCannotWrite() {
    assertThatThrownBy(() -> Wav.encode(new double[][] {{0, Double.NaN}}, 8000, "pcm_16"))
        .hasMessageContaining("sample 1 of channel 0");
    assertThatThrownBy(() -> Wav.encode(new double[1][1], 0.5, "float"))
        .hasMessageContaining("whole number");
    assertThatThrownBy(() -> Wav.encode(new double[2000][2], 8000, "float"))
        .hasMessageContaining("2000 inner arrays");
    assertThatThrownBy(() -> Wav.encode(new double[0][], 8000, "float"))
        .hasMessageContaining("empty");
  }

  @Test
  @Timeout(30)
  void aDamagedFileIsReadOrIsABadRow() {
    Random random = new Random(3);
    int trials = 50_000;
    int refused = 0;
    for (int trial = 0; trial < trials; trial++) {
      byte[] file =
          file(
              Container.values()[trial % 4],
              random.nextBoolean() ? PCM : FLOAT,
              4,
              random.longs(8).toArray());
      for (int changes = random.nextInt(1, 4); changes > 0; changes--) {
        int at = random.nextInt(file.length - 4);
        int[] values = {0, 0x7f, 0x80, 0xff, random.nextInt()};
        Arrays.fill(
            file, at, at + random.nextInt(1, 5), (byte) values[random.nextInt(values.length)]);
      }
      byte[] damaged = trial % 5 == 0 ? Arrays.copyOf(file, random.nextInt(file.length)) : file;
      try {
        assertThat(Wav.decode(damaged, 0).x()).hasSizeLessThan(damaged.length);
      } catch (BadRowException cause) {
        assertThat(cause).message().containsPattern("truncated|unsupported|no WAV|fmt|claims");
        refused++;
      }
    }
    assertThat(refused).isStrictlyBetween(trials / 4, trials * 9 / 10);
  }
}
