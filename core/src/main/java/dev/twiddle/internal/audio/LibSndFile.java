package dev.twiddle.internal.audio;

import com.sun.jna.Callback;
import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.Platform;
import com.sun.jna.Pointer;
import com.sun.jna.Structure;
import org.jspecify.annotations.Nullable;

/** The part of libsndfile's C interface that reads a file from memory. */
public interface LibSndFile extends Library {
  int SFM_READ = 0x10;
  int SF_FORMAT_TYPEMASK = 0x0fff0000;
  int SF_FORMAT_MPEG = 0x230000;

  /** The count of frames of a file that does not state its length. */
  long SF_COUNT_MAX = Long.MAX_VALUE;

  /** A missing library is no bad row, so that a {@code try_} twin does not hide it. */
  static LibSndFile load() {
    try {
      return Native.load(Platform.isLinux() ? "libsndfile.so.1" : "sndfile", LibSndFile.class);
    } catch (LinkageError missing) {
      throw new IllegalStateException(
          "decode_audio needs libsndfile for all but uncompressed WAV. Install it on each executor:"
              + " 'apt-get install libsndfile1', or conda-forge's libsndfile with its lib folder"
              + " in LD_LIBRARY_PATH",
          missing);
    }
  }

  @Nullable Pointer sf_open_virtual(VirtualIo io, int mode, Info info, @Nullable Pointer user);

  long sf_readf_float(Pointer file, float[] interleaved, long frames);

  int sf_error(Pointer file);

  /** With no file, the cause of the process's last failure to open one. */
  String sf_strerror(@Nullable Pointer file);

  int sf_close(Pointer file);

  /** {@code SF_INFO}. */
  @Structure.FieldOrder({"frames", "samplerate", "channels", "format", "sections", "seekable"})
  final class Info extends Structure {
    public long frames;
    public int samplerate;
    public int channels;
    public int format;
    public int sections;
    public int seekable;
  }

  /** {@code SF_VIRTUAL_IO}, for reading a buffer. It must stay reachable while its file is open. */
  @Structure.FieldOrder({"length", "seek", "read", "write", "tell"})
  final class VirtualIo extends Structure {
    private static final int SEEK_SET = 0;
    private static final int SEEK_CUR = 1;

    public Query length;
    public Seek seek;
    public Read read;
    public @Nullable Pointer write;
    public Query tell;

    private long position;

    VirtualIo(byte[] content) {
      length = user -> content.length;
      tell = user -> position;
      seek =
          (offset, whence, user) -> {
            long target =
                offset + (whence == SEEK_SET ? 0 : whence == SEEK_CUR ? position : content.length);
            position = target < 0 ? position : target;
            return target < 0 ? -1 : target;
          };
      read =
          (target, wanted, user) -> {
            int count = (int) Math.max(0, Math.min(wanted, content.length - position));
            if (count > 0) {
              target.write(0, content, (int) position, count);
              position += count;
            }
            return count;
          };
    }
  }

  /** {@code sf_vio_get_filelen} and {@code sf_vio_tell}. */
  interface Query extends Callback {
    long invoke(@Nullable Pointer user);
  }

  /** {@code sf_vio_seek}. */
  interface Seek extends Callback {
    long invoke(long offset, int whence, @Nullable Pointer user);
  }

  /** {@code sf_vio_read}. */
  interface Read extends Callback {
    long invoke(Pointer target, long count, @Nullable Pointer user);
  }
}
