package dev.twiddle.spark.internal.aggregate;

import dev.twiddle.BadRowException;
import dev.twiddle.internal.series.Timeline;
import dev.twiddle.spark.internal.codec.Numbers;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.ByteType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.IntegerType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.ShortType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;

/**
 * Spark's types of time as keys. Integers, dates, timestamps and decimals of up to 18 digits are
 * their own keys, so the steps between them are exact. The rest go by their bits as doubles, and a
 * wider decimal keeps what that leaves out as a remainder.
 */
public record SparkTimeline(DataType type) implements Timeline {
  private static final double MICROS_PER_SECOND = 1e6;

  /** The digits that a double and its remainder hold together. */
  private static final MathContext KEPT_DIGITS = new MathContext(30);

  public static boolean takes(DataType type) {
    return type instanceof NumericType || type instanceof DateType || isTimestamp(type);
  }

  long keyAt(UnsafeRow row, int ordinal) {
    if (!isApproximate()) {
      return type instanceof DecimalType decimal
          ? row.getDecimal(ordinal, decimal.precision(), scale()).toUnscaledLong()
          : Numbers.asLong(row, ordinal, type);
    }
    double number = Numbers.asDouble(row, ordinal, type);
    if (!Double.isFinite(number)) {
      throw new BadRowException("a time is " + number);
    }
    return flipNegative(Double.doubleToLongBits(number));
  }

  /** What the key of a decimal of over 18 digits leaves out. */
  static double remainderOf(BigDecimal time, long key) {
    return time.subtract(new BigDecimal(number(key))).doubleValue();
  }

  /** Whether {@link #timeOf} would lose digits. */
  boolean isLossy() {
    return type instanceof DecimalType decimal && decimal.precision() > Decimal.MAX_LONG_DIGITS();
  }

  Object timeOf(long key) {
    if (isApproximate()) {
      return type instanceof FloatType ? (Object) (float) number(key) : (Object) number(key);
    }
    if (type instanceof DecimalType decimal) {
      return Decimal.apply(key, decimal.precision(), decimal.scale());
    }
    if (type instanceof ByteType || type instanceof ShortType) {
      return type instanceof ByteType ? (Object) (byte) key : (Object) (short) key;
    }
    return type instanceof IntegerType || type instanceof DateType
        ? (Object) (int) key
        : (Object) key;
  }

  @Override
  public Kind kind() {
    return isTimestamp(type) ? Kind.TIMESTAMP : type instanceof DateType ? Kind.DATE : Kind.NUMBER;
  }

  @Override
  public double ticks(long earlier, long later) {
    if (isApproximate()) {
      return number(later) - number(earlier);
    }
    long ticks = later - earlier;
    return ticks < 0 ? ticks + 0x1p64 : (double) ticks;
  }

  @Override
  public double ticksPerUnit() {
    if (isTimestamp(type)) {
      return MICROS_PER_SECOND;
    }
    return type instanceof DecimalType && !isLossy() ? Math.pow(10, scale()) : 1;
  }

  @Override
  public double valueOf(long key) {
    return isApproximate() ? number(key) : key / ticksPerUnit();
  }

  @Override
  public String print(long key, double remainder) {
    if (isLossy()) {
      return new BigDecimal(number(key))
          .add(new BigDecimal(remainder))
          .round(KEPT_DIGITS)
          .setScale(scale(), RoundingMode.HALF_EVEN)
          .stripTrailingZeros()
          .toPlainString();
    }
    if (type instanceof DateType) {
      return LocalDate.ofEpochDay(key).toString();
    }
    if (!isTimestamp(type)) {
      return timeOf(key).toString();
    }
    ZoneId zone =
        type instanceof TimestampType
            ? ZoneId.of(SQLConf.get().sessionLocalTimeZone(), ZoneId.SHORT_IDS)
            : ZoneOffset.UTC;
    return DateTimeFormatter.ISO_LOCAL_DATE_TIME
        .format(Instant.EPOCH.plus(key, ChronoUnit.MICROS).atZone(zone))
        .replace('T', ' ');
  }

  private boolean isApproximate() {
    return type instanceof DoubleType || type instanceof FloatType || isLossy();
  }

  private int scale() {
    return ((DecimalType) type).scale();
  }

  private static boolean isTimestamp(DataType type) {
    return type instanceof TimestampType || type instanceof TimestampNTZType;
  }

  private static double number(long key) {
    return Double.longBitsToDouble(flipNegative(key));
  }

  /** The bits of negative doubles sort backwards. */
  private static long flipNegative(long bits) {
    return bits < 0 ? bits ^ Long.MAX_VALUE : bits;
  }
}
