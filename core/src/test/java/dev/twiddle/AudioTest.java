package dev.twiddle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.twiddle.testing.FreshJvm;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Python's tests compare these formats with soundfile, sample for sample. */
class AudioTest {
  /** Where a FLAC file has its count of frames, in the low 36 bits of a long. */
  private static final int FLAC_LENGTH = 18;

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void readsWhatWasWritten(AudioFiles format) throws IOException {
    Wav wav = Wav.decodeAudio(format.write(folder), 1);
    assertThat(wav.fs()).isEqualTo(AudioFiles.RATE);
    assertThat(wav.channels()).isEqualTo(2);
    double squares =
        IntStream.range(0, AudioFiles.FRAMES)
            .mapToDouble(i -> Math.pow(wav.x()[i] - AudioFiles.sample(i, 1), 2))
            .sum();
    boolean isLossy = format.name().matches(".*ADPCM|VORBIS|OPUS|MP3");
    assertThat(Math.sqrt(squares / AudioFiles.FRAMES)).isLessThan(isLossy ? 0.05 : 0x1p-15);
  }

  @ParameterizedTest
  @EnumSource(names = {"WAV_PCM_16", "IMA_ADPCM", "FLAC"})
  void aTruncatedFileIsABadRow(AudioFiles format) throws IOException {
    byte[] whole = format.write(folder);
    assertThatThrownBy(() -> Wav.decodeAudio(Arrays.copyOf(whole, whole.length * 3 / 4), 0))
        .isInstanceOf(BadRowException.class)
        .hasMessageContaining("truncated");
  }

  @Test
  void aFlacFileIsHeldToTheLengthThatItStates() throws IOException {
    assertThat(Wav.decodeAudio(flacStating(0), 0).x()).hasSize(AudioFiles.FRAMES);
    assertThatThrownBy(() -> Wav.decodeAudio(flacStating(1L << 35), 0))
        .hasMessageContaining("2 GiB row limit");
    assertThatThrownBy(() -> Wav.decodeAudio(flacStating(7000), 0))
        .hasMessageContaining("claims 7000 frames, and has 6000");
  }

  private byte[] flacStating(long frames) throws IOException {
    ByteBuffer file = ByteBuffer.wrap(AudioFiles.FLAC.write(folder));
    return file.putLong(FLAC_LENGTH, (file.getLong(FLAC_LENGTH) >>> 36 << 36) | frames).array();
  }

  /** Decodes damaged copies of each file in a folder. Anything but a bad row ends the JVM. */
  public static final class Fuzz {
    public static void main(String[] arguments) throws IOException {
      Random random = new Random(17);
      int trials = Integer.parseInt(arguments[1]);
      for (AudioFiles format : AudioFiles.values()) {
        byte[] whole = Files.readAllBytes(Path.of(arguments[0], format.name()));
        int read = 0;
        for (int trial = 0; trial < (format.isUncompressedWav() ? 20 * trials : trials); trial++) {
          byte[] file = damage(whole, random);
          try {
            Wav wav = format.isUncompressedWav() ? Wav.decode(file, 0) : Wav.decodeAudio(file, 0);
            read += wav.x().length > 0 ? 1 : 0;
          } catch (BadRowException refused) {
            assertThat(refused.getMessage()).isNotEmpty();
          }
        }
        System.out.println(format + " read " + read);
      }
    }

    private static byte[] damage(byte[] whole, Random random) {
      byte[] file = whole.clone();
      for (int changes = random.nextInt(1, 4); changes > 0; changes--) {
        int at = random.nextInt(random.nextInt(4) == 0 ? file.length - 4 : 120);
        int[] values = {0, 1, 0x7f, 0x80, 0xff, random.nextInt()};
        Arrays.fill(
            file, at, at + random.nextInt(1, 5), (byte) values[random.nextInt(values.length)]);
      }
      return random.nextInt(5) == 0 ? Arrays.copyOf(file, random.nextInt(file.length)) : file;
    }
  }

  @Test
  @Timeout(600)
  void damagedFilesAreReadOrAreBadRowsInASmallHeap() throws Exception {
    for (AudioFiles format : AudioFiles.values()) {
      format.write(folder);
    }
    String trials = Boolean.getBoolean("twiddle.fullSweep") ? "5000" : "100";
    assertThat(
            FreshJvm.run(
                Fuzz.class,
                Map.of("JAVA_TOOL_OPTIONS", "-Xmx24m -XX:+UseSerialGC"),
                folder.toString(),
                trials))
        .containsPattern("WAV_PCM_16 read [1-9]")
        .containsPattern("MP3 read [1-9]");
  }

  /** Decodes a WAV file, and then something else. */
  public static final class WithoutTheLibrary {
    public static void main(String[] arguments) {
      byte[] wav = Wav.encode(new double[][] {{0.5}}, 8000, "float");
      System.out.println(Arrays.toString(Wav.decodeAudio(wav, 0).x()));
      System.out.println(catchThrowable(() -> Wav.decodeAudio(new byte[100], 0)));
    }
  }

  /** The dynamic linker gives up at an empty file of the library's name. */
  @Test
  void withoutTheLibraryWavIsReadAndTheRestSaysWhatToInstall() throws Exception {
    Files.createFile(folder.resolve("libsndfile.so.1"));
    Map<String, String> environment =
        Map.of(
            "LD_LIBRARY_PATH",
            folder.toString(),
            "JAVA_TOOL_OPTIONS",
            "-Djna.platform.library.path=" + folder);
    assertThat(FreshJvm.run(WithoutTheLibrary.class, environment))
        .contains("[0.5]", "IllegalStateException", "apt-get install libsndfile1");
  }
}
