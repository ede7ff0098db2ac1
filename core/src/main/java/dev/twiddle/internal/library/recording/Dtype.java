package dev.twiddle.internal.library.recording;

import dev.twiddle.internal.ring.Real;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How raw samples are stored, as numpy names it.
 *
 * @param kind {@code i}, {@code u}, {@code f} or {@code c}
 * @param bytes those of one sample, with both parts if it is complex
 */
public record Dtype(char kind, int bytes, boolean isBigEndian) implements Serializable {
  private static final Pattern NAME =
      Pattern.compile("([<>=|]?)(?:([iufc])(\\d{1,2})|(int|uint|float|complex)(8|16|32|64|128))");
  private static final Pattern SUPPORTED = Pattern.compile("[iu][1248]|f[248]|c8|c16");

  static Dtype parse(String text) {
    Matcher name = NAME.matcher(text.toLowerCase(Locale.ROOT));
    if (name.matches()) {
      boolean isShort = name.group(2) != null;
      char kind = name.group(isShort ? 2 : 4).charAt(0);
      int bytes =
          isShort ? Integer.parseInt(name.group(3)) : Integer.parseInt(name.group(5)) / Byte.SIZE;
      if (SUPPORTED.matcher(String.valueOf(kind) + bytes).matches()) {
        return new Dtype(kind, bytes, name.group(1).equals(">"));
      }
    }
    throw new IllegalArgumentException(
        "dtype must be one of numpy's types of number with its size, such as 'int16', 'uint8',"
            + " 'float32' or '>i4', but is '"
            + text
            + "'");
  }

  boolean isComplex() {
    return kind == 'c';
  }

  /** The bytes of one real number. */
  int width() {
    return isComplex() ? bytes / 2 : bytes;
  }

  /** The narrower type, if that holds every value exactly. */
  Real precision() {
    return width() <= (kind == 'i' || kind == 'u' ? Short.BYTES : Float.BYTES)
        ? Real.FLOAT
        : Real.DOUBLE;
  }

  ByteBuffer wrap(byte[] content) {
    return ByteBuffer.wrap(content)
        .order(isBigEndian ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
  }

  double number(ByteBuffer content, int index) {
    int width = width();
    long bits =
        switch (width) {
          case Byte.BYTES -> content.get(index);
          case Short.BYTES -> content.getShort(index * width);
          case Integer.BYTES -> content.getInt(index * width);
          default -> content.getLong(index * width);
        };
    if (kind == 'i') {
      return (double) bits;
    }
    if (kind == 'u') {
      return unsigned(bits & (-1L >>> (Long.SIZE - Byte.SIZE * width)));
    }
    return switch (width) {
      case Short.BYTES -> half((int) bits);
      case Float.BYTES -> Float.intBitsToFloat((int) bits);
      default -> Double.longBitsToDouble(bits);
    };
  }

  /** Halving keeps the lowest bit, so that the number is rounded only once. */
  private static double unsigned(long bits) {
    return bits >= 0 ? (double) bits : 2 * (double) ((bits >>> 1) | (bits & 1));
  }

  /** A half-precision number is a sign, five bits of exponent and ten of fraction. */
  private static double half(int bits) {
    int exponent = (bits >> 10) & 31;
    double fraction = bits & 1023;
    double magnitude =
        switch (exponent) {
          case 0 -> Math.scalb(fraction, -24);
          case 31 -> fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN;
          default -> Math.scalb(1024 + fraction, exponent - 25);
        };
    return bits < 0 ? -magnitude : magnitude;
  }

  @Override
  public String toString() {
    return (isBigEndian ? ">" : "<") + kind + bytes;
  }
}
