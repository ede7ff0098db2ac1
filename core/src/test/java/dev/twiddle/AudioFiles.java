package dev.twiddle;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.Pointer;
import dev.twiddle.internal.audio.LibSndFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Files of a stereo chirp, as libsndfile writes them. The numbers are its formats. */
enum AudioFiles {
  WAV_PCM_16(0x010002),
  WAV_EXTENSIBLE_PCM_24(0x130003),
  WAV_FLOAT(0x010006),
  RF64(0x220002),
  IMA_ADPCM(0x010012),
  MS_ADPCM(0x010013),
  AIFF(0x020002),
  W64(0x0b0004),
  FLAC(0x170002),
  VORBIS(0x200060),
  OPUS(0x200064),
  MP3(0x230082);

  static final int RATE = 16_000;
  static final int FRAMES = 6000;
  private static final int SFM_WRITE = 0x20;

  interface Writer extends Library {
    Writer INSTANCE = Native.load("sndfile", Writer.class);

    Pointer sf_open(String path, int mode, LibSndFile.Info info);

    long sf_writef_float(Pointer file, float[] interleaved, long frames);

    int sf_close(Pointer file);
  }

  private final int format;

  AudioFiles(int format) {
    this.format = format;
  }

  static float sample(int frame, int channel) {
    return (float) (0.5 * Math.sin(1e-5 * frame * frame + 0.1 * (channel + 1) * frame));
  }

  boolean isUncompressedWav() {
    return compareTo(RF64) <= 0;
  }

  byte[] write(Path folder) throws IOException {
    LibSndFile.Info info = new LibSndFile.Info();
    info.samplerate = RATE;
    info.channels = 2;
    info.format = format;
    float[] interleaved = new float[2 * FRAMES];
    for (int i = 0; i < interleaved.length; i++) {
      interleaved[i] = sample(i / 2, i % 2);
    }
    Path path = folder.resolve(name());
    Pointer file =
        requireNonNull(Writer.INSTANCE.sf_open(path.toString(), SFM_WRITE, info), name());
    assertThat(Writer.INSTANCE.sf_writef_float(file, interleaved, FRAMES)).isEqualTo(FRAMES);
    assertThat(Writer.INSTANCE.sf_close(file)).isZero();
    return Files.readAllBytes(path);
  }
}
