package dev.twiddle.internal.wav;

import dev.twiddle.BadRowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Set;

/** The two chunks of a RIFF, RIFX or RF64 file that matter. */
record RiffChunks(ByteBuffer format, ByteBuffer data) {
  private static final Set<String> KINDS = Set.of("RIFF", "RIFX", "RF64", "BW64");
  private static final int FILE_HEADER_BYTES = 12;
  private static final int CHUNK_HEADER_BYTES = 8;
  private static final int USUAL_HEADER_BYTES = 44;
  private static final int ID3_HEADER_BYTES = 10;
  private static final int ID3_HAS_FOOTER = 0x10;

  /** A writer to a pipe states 2 or 4 GiB, less up to this much for its header and whole frames. */
  private static final int PLACEHOLDER_MARGIN = 1 << 17;

  static boolean isWav(byte[] content) {
    ByteBuffer file = afterTags(content);
    return file.capacity() >= FILE_HEADER_BYTES
        && KINDS.contains(name(file, 0))
        && name(file, 8).equals("WAVE");
  }

  /** The size of the whole file is not checked, since many programs write it wrongly. */
  static RiffChunks find(byte[] content) {
    ByteBuffer file = open(content);
    ByteBuffer format = null;
    ByteBuffer data = null;
    long wideDataSize = 0;
    int at = FILE_HEADER_BYTES;
    while (format == null || data == null) {
      if (at > file.capacity() - CHUNK_HEADER_BYTES) {
        throw new BadRowException(
            "the file is truncated, or has no " + (format == null ? "fmt" : "data") + " chunk");
      }
      String name = name(file, at);
      int start = at + CHUNK_HEADER_BYTES;
      long size = name.equals("data") ? dataSize(file, start, wideDataSize) : sizeOf(file, at);
      ByteBuffer chunk = chunk(file, name, start, size);
      if (name.equals("fmt ")) {
        format = chunk;
      } else if (name.equals("data")) {
        data = chunk;
      } else if (name.equals("ds64") && size >= 2 * Long.BYTES) {
        wideDataSize = chunk.getLong(Long.BYTES);
      }
      at = next(file, start, (int) size);
    }
    return new RiffChunks(format, data);
  }

  private static ByteBuffer open(byte[] content) {
    ByteBuffer file = afterTags(content);
    if (file.capacity() < FILE_HEADER_BYTES) {
      throw new BadRowException(
          "the content is truncated or no WAV file: it has " + content.length + " bytes");
    }
    if (!isWav(content)) {
      throw new BadRowException(
          String.format(
              "the content is no WAV file: it has '%s' and '%s' in place of 'RIFF' and 'WAVE';"
                  + " decode_audio reads other formats",
              name(file, 0), name(file, 8)));
    }
    return file.order(
        name(file, 0).equals("RIFX") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
  }

  /** Passes over ID3 tags, each of which gives its size in four bytes of seven bits. */
  private static ByteBuffer afterTags(byte[] content) {
    ByteBuffer file = ByteBuffer.wrap(content);
    while (file.capacity() >= ID3_HEADER_BYTES && name(file, 0).startsWith("ID3")) {
      int size = 0;
      for (int i = ID3_HEADER_BYTES - Integer.BYTES; i < ID3_HEADER_BYTES; i++) {
        size = (size << 7) | (file.get(i) & 0x7f);
      }
      size += (file.get(5) & ID3_HAS_FOOTER) == 0 ? ID3_HEADER_BYTES : 2 * ID3_HEADER_BYTES;
      if (size > file.capacity()) {
        break;
      }
      file = file.slice(size, file.capacity() - size);
    }
    return file;
  }

  /**
   * The size of the data that begins at {@code start}. It passes the file's end only if the file is
   * truncated, and not if its writer could not know the size or counted the header too.
   */
  private static long dataSize(ByteBuffer file, int start, long wideSize) {
    int left = file.capacity() - start;
    long stated = sizeOf(file, start - CHUNK_HEADER_BYTES);
    boolean statesASize = stated > 0 && stated <= left;
    boolean hasWideSize = wideSize > 0 && wideSize < Long.MAX_VALUE - PLACEHOLDER_MARGIN;
    long size = hasWideSize && (wideSize <= left || !statesASize) ? wideSize : stated;
    if (size == 0) {
      return holdsOnlyChunks(file, start) ? 0 : left;
    }
    long excess = size - left;
    boolean countsTheHeader =
        excess == USUAL_HEADER_BYTES || excess == start || excess == start - CHUNK_HEADER_BYTES;
    boolean isPlaceholder =
        excess > 0 && (isJustUnder(1L << 31, size) || isJustUnder(1L << 32, size));
    return countsTheHeader || isPlaceholder ? left : size;
  }

  private static boolean isJustUnder(long limit, long size) {
    return size <= limit && size >= limit - PLACEHOLDER_MARGIN;
  }

  /** Tells the chunks after empty data from samples that a header of size 0 does not count. */
  private static boolean holdsOnlyChunks(ByteBuffer file, int start) {
    long statedEnd = sizeOf(file, 0) + CHUNK_HEADER_BYTES;
    long end = statedEnd > start ? Math.min(statedEnd, file.capacity()) : file.capacity();
    int at = start;
    while (at < end) {
      if (!isChunk(file, at)) {
        return false;
      }
      at = next(file, at + CHUNK_HEADER_BYTES, (int) sizeOf(file, at));
    }
    return true;
  }

  /** A chunk of odd size is followed by a byte of padding, which some writers leave out. */
  private static int next(ByteBuffer file, int start, int size) {
    int end = start + size;
    return size % 2 == 0 || (isChunk(file, end) && !isChunk(file, end + 1)) ? end : end + 1;
  }

  private static boolean isChunk(ByteBuffer file, int at) {
    int left = file.capacity() - at - CHUNK_HEADER_BYTES;
    return left >= 0 && !name(file, at).contains("?") && sizeOf(file, at) <= left;
  }

  private static long sizeOf(ByteBuffer file, int at) {
    return Integer.toUnsignedLong(file.getInt(at + Integer.BYTES));
  }

  private static ByteBuffer chunk(ByteBuffer file, String name, int start, long size) {
    int left = file.capacity() - start;
    if (size > left) {
      throw new BadRowException(
          "the file is truncated: its '"
              + name
              + "' chunk claims "
              + size
              + " bytes, and "
              + left
              + " are left");
    }
    return file.slice(start, (int) size).order(file.order());
  }

  /** Four characters, with a question mark for each that is not printable. */
  private static String name(ByteBuffer file, int at) {
    byte[] name = new byte[4];
    for (int i = 0; i < name.length; i++) {
      byte letter = file.get(at + i);
      name[i] = letter < ' ' || letter > '~' ? (byte) '?' : letter;
    }
    return new String(name, StandardCharsets.US_ASCII);
  }
}
