package dev.twiddle.spark.internal.recording;

import static org.apache.spark.sql.functions.call_function;
import static org.apache.spark.sql.functions.date_add;
import static org.apache.spark.sql.functions.datediff;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.round;
import static org.apache.spark.sql.functions.timestamp_micros;
import static org.apache.spark.sql.functions.unix_micros;

import dev.twiddle.spark.internal.aggregate.SparkTimeline;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;

/** Arithmetic on one type of time, in the unit that {@code fs} counts by. */
public record TimeAxis(DataType type) {
  private static final double MICROS_PER_SECOND = 1e6;
  private static final String EXACT_SECONDS = "decimal(18, 6)";

  public TimeAxis {
    if (!SparkTimeline.takes(type)) {
      throw new IllegalArgumentException(
          "to_blocks_by_time: t must be a number, a timestamp or a date, but is "
              + type.simpleString());
    }
  }

  /** The time from one stamp to another, as a double. */
  public Column between(Column from, Column to) {
    if (type instanceof TimestampType) {
      return unix_micros(to).minus(unix_micros(from)).divide(MICROS_PER_SECOND);
    }
    Column difference =
        type instanceof TimestampNTZType
            ? to.minus(from).cast(EXACT_SECONDS)
            : type instanceof DateType ? datediff(to, from) : widened(to).minus(widened(from));
    return difference.cast("double");
  }

  /** The nearest stamp to a time after another. */
  public Column plus(Column stamp, Column time) {
    if (type instanceof TimestampType) {
      return timestamp_micros(unix_micros(stamp).plus(whole(time.multiply(MICROS_PER_SECOND))));
    }
    if (type instanceof TimestampNTZType) {
      return stamp.plus(
          call_function("make_dt_interval", lit(0), lit(0), lit(0), time.cast(EXACT_SECONDS)));
    }
    if (type instanceof DateType) {
      return date_add(stamp, whole(time).cast("int"));
    }
    Column step =
        type instanceof IntegralType
            ? whole(time)
            : type instanceof DecimalType ? time.cast(type) : time;
    return stamp.plus(step).cast(type);
  }

  private Column widened(Column number) {
    return type instanceof DecimalType
        ? number
        : number.cast(type instanceof IntegralType ? "bigint" : "double");
  }

  private static Column whole(Column number) {
    return round(number).cast("bigint");
  }
}
