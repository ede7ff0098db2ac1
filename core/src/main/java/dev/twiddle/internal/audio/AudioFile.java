package dev.twiddle.internal.audio;

import com.sun.jna.Pointer;
import dev.twiddle.BadRowException;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.settings.Cancellation;
import dev.twiddle.internal.value.ArrayValue;
import dev.twiddle.internal.value.HeapLimit;
import dev.twiddle.internal.value.RowLimit;
import dev.twiddle.internal.wav.Channels;
import dev.twiddle.internal.wav.Sound;
import dev.twiddle.internal.wav.WavFile;
import java.lang.ref.Reference;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** A file in memory that libsndfile has open. */
public final class AudioFile implements AutoCloseable {
  private static final int BLOCK_SAMPLES = 1 << 15;

  private static @Nullable LibSndFile loaded;

  private final LibSndFile library;
  private final LibSndFile.VirtualIo io;
  private final LibSndFile.Info info;
  private final Pointer handle;

  private AudioFile(
      LibSndFile library, LibSndFile.VirtualIo io, LibSndFile.Info info, Pointer handle) {
    this.library = library;
    this.io = io;
    this.info = info;
    this.handle = handle;
  }

  /** Decodes a file of any format. Uncompressed WAV needs no library. */
  public static Sound decode(byte[] content, Channels wanted) {
    if (WavFile.canDecode(content)) {
      return WavFile.decode(content, wanted);
    }
    try (AudioFile file = open(content)) {
      return new Sound(file.info.samplerate, file.info.channels, file.read(wanted));
    }
  }

  /** One thread opens at a time, since libsndfile keeps the cause of a failure in a global. */
  private static synchronized AudioFile open(byte[] content) {
    if (loaded == null) {
      loaded = LibSndFile.load();
    }
    LibSndFile.VirtualIo io = new LibSndFile.VirtualIo(content);
    LibSndFile.Info info = new LibSndFile.Info();
    Pointer handle = loaded.sf_open_virtual(io, LibSndFile.SFM_READ, info, null);
    if (handle == null) {
      throw new BadRowException(
          "the content is damaged, or no audio that libsndfile reads: " + loaded.sf_strerror(null));
    }
    return new AudioFile(loaded, io, info, handle);
  }

  /** Memory grows with what is decoded, since a damaged header may state any length. */
  private ArrayValue read(Channels wanted) {
    wanted.checkAmong(info.channels);
    boolean statesLength = info.frames != LibSndFile.SF_COUNT_MAX;
    if (statesLength) {
      checkLimits(info.frames);
    }
    float[] interleaved = new float[BLOCK_SAMPLES];
    IntToDoubleFunction samples = index -> interleaved[index];
    List<float[]> blocks = new ArrayList<>();
    int frames = 0;
    for (int count = readBlock(interleaved); count > 0; count = readBlock(interleaved)) {
      frames += count;
      checkLimits(frames);
      float[] block = new float[count];
      for (int frame = 0; frame < count; frame++) {
        block[frame] = wanted.sample(samples, frame, info.channels);
      }
      blocks.add(block);
    }
    // The length of an MP3 file may be an estimate from its size.
    boolean isMpeg = (info.format & LibSndFile.SF_FORMAT_TYPEMASK) == LibSndFile.SF_FORMAT_MPEG;
    if (statesLength && !isMpeg && frames < info.frames) {
      throw new BadRowException(
          "the file is truncated or damaged: it claims "
              + info.frames
              + " frames, and has "
              + frames);
    }
    ArrayValue x = ArrayValue.onHeap(Real.FLOAT, frames);
    FloatBuffer target = x.row().asFloatBuffer();
    blocks.forEach(target::put);
    return x;
  }

  private int readBlock(float[] interleaved) {
    Cancellation.check();
    long count = library.sf_readf_float(handle, interleaved, interleaved.length / info.channels);
    if (library.sf_error(handle) != 0) {
      throw new BadRowException("the file is truncated or damaged: " + library.sf_strerror(handle));
    }
    return (int) count;
  }

  private static void checkLimits(long frames) {
    RowLimit.check("a result", Real.FLOAT, frames);
    HeapLimit.check("a result", Real.FLOAT, frames);
  }

  @Override
  public void close() {
    try {
      library.sf_close(handle);
    } finally {
      Reference.reachabilityFence(io);
    }
  }
}
