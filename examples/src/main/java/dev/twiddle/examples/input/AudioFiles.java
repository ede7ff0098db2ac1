package dev.twiddle.examples.input;

import static dev.twiddle.spark.functions.decode_audio;
import static dev.twiddle.spark.functions.try_decode_audio;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.max;

import dev.twiddle.BadRowException;
import dev.twiddle.Wav;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** An audio file, or a folder of them. Each channel is a signal. */
final class AudioFiles {
  private static final String ENDINGS = "wav,flac,ogg,oga,opus,mp3,aif,aiff,w64,caf";

  /** A glob has no flag for ignoring case, so each letter stands in both. */
  private static final String GLOB =
      Pattern.compile("[a-z]")
          .matcher("*.{" + ENDINGS + "}")
          .replaceAll(letter -> "[$0" + letter.group().toUpperCase(Locale.ROOT) + "]");

  private AudioFiles() {}

  static boolean areAt(SparkSession spark, String path) {
    return files(spark, path).inputFiles().length > 0;
  }

  static Dataset<Row> read(SparkSession spark, String path) {
    Dataset<Row> files =
        files(spark, path)
            .select(
                col("_metadata.file_name").as("file"),
                col("content"),
                try_decode_audio(col("content")).getField("channels").as("channels"));
    files.where("channels IS NULL").takeAsList(1).forEach(AudioFiles::explain);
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
                        decode_audio(col("content"), channel).as("audio")))
        .reduce(Dataset::union)
        .orElseThrow()
        .selectExpr("signal", "audio.fs", "CAST(audio.x AS array<double>) AS x");
  }

  private static Dataset<Row> files(SparkSession spark, String path) {
    return spark.read().format("binaryFile").option("pathGlobFilter", GLOB).load(path);
  }

  /** {@code decode_audio} would name the cause, but it cannot know the file. */
  private static void explain(Row file) {
    try {
      Wav.decodeAudio(file.getAs("content"), 0);
    } catch (BadRowException cause) {
      throw new IllegalArgumentException(file.getAs("file") + ": " + cause.getMessage(), cause);
    }
  }
}
