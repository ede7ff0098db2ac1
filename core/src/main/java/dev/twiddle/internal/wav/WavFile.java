package dev.twiddle.internal.wav;

import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.value.ArrayValue;
import dev.twiddle.internal.value.RowLimit;
import java.util.function.IntToDoubleFunction;

/** Decodes the WAV files that need no library. */
public final class WavFile {
  private WavFile() {}

  /** Whether the content is a WAV file that is not compressed. One that is truncated throws. */
  public static boolean canDecode(byte[] content) {
    return RiffChunks.isWav(content) && WavFormat.isKnown(RiffChunks.find(content).format());
  }

  /** A partial last frame is dropped. */
  public static Sound decode(byte[] content, Channels wanted) {
    RiffChunks chunks = RiffChunks.find(content);
    WavFormat format = WavFormat.of(chunks);
    int channels = format.channels();
    wanted.checkAmong(channels);
    int frames = chunks.data().capacity() / (channels * format.width());
    RowLimit.check("a result", Real.FLOAT, frames);
    IntToDoubleFunction interleaved = index -> format.sample(chunks.data(), index);
    return new Sound(
        (double) format.rate(),
        channels,
        ArrayValue.tabulate(
            Real.FLOAT, frames, frame -> wanted.sample(interleaved, frame, channels)));
  }
}
