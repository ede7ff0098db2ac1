package dev.twiddle.spark;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.serializers.JavaSerializer;
import dev.twiddle.ComplexArray;
import dev.twiddle.SignalStatistics;
import dev.twiddle.Spectrogram;
import dev.twiddle.Spectrum;
import dev.twiddle.Wav;
import dev.twiddle.spark.internal.distributed.Tile;
import dev.twiddle.spark.internal.recording.BlockInfo;
import dev.twiddle.spark.internal.recording.CarriedState;
import dev.twiddle.spark.internal.recording.Excerpt;
import dev.twiddle.spark.internal.recording.Piece;
import java.util.List;
import org.apache.spark.serializer.KryoRegistrator;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;

/** For {@code spark.kryo.registrator}: the rows of {@link TwiddleRDD}, and arrays of them. */
public final class TwiddleKryoRegistrator implements KryoRegistrator {
  @Override
  public void registerClasses(Kryo kryo) {
    for (Class<?> row :
        List.of(
            float[].class,
            double[].class,
            int[].class,
            long[].class,
            byte[].class,
            ComplexArray.class,
            Spectrum.class,
            Spectrogram.class,
            Wav.class,
            Double.class,
            Object.class)) {
      kryo.register(row);
      kryo.register(row.arrayType());
    }
    // Kryo's own serializer cannot take a record.
    kryo.register(SignalStatistics.class, new JavaSerializer());
    kryo.register(SignalStatistics[].class);
    kryo.register(Tile.class);
    // Spark's Parquet reader sends a file's schema through Kryo, but does not register these.
    kryo.register(ArrayType.class);
    for (DataType element :
        List.of(
            DataTypes.FloatType,
            DataTypes.DoubleType,
            DataTypes.ByteType,
            DataTypes.ShortType,
            DataTypes.IntegerType,
            DataTypes.LongType)) {
      kryo.register(element.getClass());
    }
    List.of(BlockInfo.class, Excerpt.class, Piece.class, CarriedState.class)
        .forEach(kryo::register);
  }
}
