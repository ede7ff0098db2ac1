package dev.twiddle.spark.internal.expression;

import dev.twiddle.Mode;
import dev.twiddle.Wav;
import dev.twiddle.internal.function.Axes;
import dev.twiddle.internal.function.RowFunction;
import dev.twiddle.spark.internal.codec.OptionReader;
import dev.twiddle.spark.internal.codec.ResultWriter;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeArrayData;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** A function that needs no batch, with its constant options. */
public sealed interface PlainFunction extends Serializable {
  String sqlName();

  default DataType type() {
    return ResultWriter.arrayOf(DataTypes.DoubleType);
  }

  /**
   * The result for arguments that are not NULL.
   *
   * @throws BadRowException with the bare cause
   */
  Object apply(List<Object> values);

  /** All its arguments as SQL, given those that come with each row. */
  default List<String> withConstants(List<String> children) {
    return children;
  }

  private static long length(Object value) {
    return ((Number) value).longValue();
  }

  record FftFreq(boolean real) implements PlainFunction {
    @Override
    public String sqlName() {
      return real ? "rfftfreq" : "fftfreq";
    }

    @Override
    public Object apply(List<Object> values) {
      long n = length(values.get(0));
      double d = OptionReader.toDouble(values.get(1));
      return UnsafeArrayData.fromPrimitiveArray(real ? Axes.rfftfreq(n, d) : Axes.fftfreq(n, d));
    }
  }

  record GetWindow(dev.twiddle.internal.function.Window window) implements PlainFunction {
    @Override
    public String sqlName() {
      return "get_window";
    }

    @Override
    public Object apply(List<Object> values) {
      return UnsafeArrayData.fromPrimitiveArray(Axes.window(window, length(values.get(0))));
    }

    @Override
    public List<String> withConstants(List<String> children) {
      return List.of("'" + window + "'", children.get(0));
    }
  }

  record Lags(Mode mode) implements PlainFunction {
    @Override
    public String sqlName() {
      return "correlation_lags";
    }

    @Override
    public DataType type() {
      return ResultWriter.arrayOf(DataTypes.IntegerType);
    }

    @Override
    public Object apply(List<Object> values) {
      return UnsafeArrayData.fromPrimitiveArray(
          Axes.lags(length(values.get(0)), length(values.get(1)), mode));
    }

    @Override
    public List<String> withConstants(List<String> children) {
      return Stream.concat(children.stream(), RowFunction.choice("mode", mode, Mode.FULL).stream())
          .toList();
    }
  }

  record DecodeWav(int channel) implements PlainFunction {
    public DecodeWav {
      if (channel < 0) {
        throw new IllegalArgumentException("channel counts from 0, but is " + channel);
      }
    }

    @Override
    public String sqlName() {
      return "decode_wav";
    }

    @Override
    public DataType type() {
      return new StructType()
          .add("fs", DataTypes.DoubleType, false)
          .add("channels", DataTypes.IntegerType, false)
          .add("x", ResultWriter.arrayOf(DataTypes.FloatType), false);
    }

    @Override
    public Object apply(List<Object> values) {
      Wav wav = Wav.decode((byte[]) values.get(0), channel);
      return new GenericInternalRow(
          new Object[] {wav.fs(), wav.channels(), UnsafeArrayData.fromPrimitiveArray(wav.x())});
    }

    @Override
    public List<String> withConstants(List<String> children) {
      return List.of(children.get(0), Integer.toString(channel));
    }
  }
}
