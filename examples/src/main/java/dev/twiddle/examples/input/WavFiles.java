package dev.twiddle.examples.input;

import static dev.twiddle.spark.functions.decode_wav;
import static dev.twiddle.spark.functions.try_decode_wav;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.max;

import dev.twiddle.BadRowException;
import dev.twiddle.Wav;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** A WAV file, or a folder of them. Each channel is a signal. */
final class WavFiles {
  private WavFiles() {}

  static boolean areAt(SparkSession spark, String path) {
    return files(spark, path).inputFiles().length > 0;
  }

  static Dataset<Row> read(SparkSession spark, String path) {
    Dataset<Row> files =
        files(spark, path)
            .select(
                col("_metadata.file_name").as("file"),
                col("content"),
                try_decode_wav(col("content")).getField("channels").as("channels"));
    files.where("channels IS NULL").takeAsList(1).forEach(WavFiles::explain);
    return IntStream.range(0, files.agg(max("channels")).head().getInt(0))
        .mapToObj(
            channel ->
                files
                    .where(col("channels").gt(channel))
                    .select(
                        expr("url_decode(replace(file, '+', '%2B')) || IF(channels = 1, '', ' #"
                                + (channel + 1)
                                + "')")
                            .as("signal"),
                        decode_wav(col("content"), channel).as("wav")))
        .reduce(Dataset::union)
        .orElseThrow()
        .selectExpr("signal", "wav.fs", "CAST(wav.x AS array<double>) AS x");
  }

  private static Dataset<Row> files(SparkSession spark, String path) {
    return spark.read().format("binaryFile").option("pathGlobFilter", "*.[wW][aA][vV]").load(path);
  }

  /** {@code decode_wav} would name the cause, but it cannot know the file. */
  private static void explain(Row file) {
    try {
      Wav.decode(file.getAs("content"), 0);
    } catch (BadRowException cause) {
      throw new IllegalArgumentException(file.getAs("file") + ": " + cause.getMessage(), cause);
    }
  }
}
