package dev.twiddle.examples.input;

import static dev.twiddle.spark.functions.decode_audio;
import static dev.twiddle.spark.functions.try_decode_audio;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;

import dev.twiddle.BadRowException;
import dev.twiddle.Wav;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** An audio file, or a folder of them. Each channel is a signal. */
final class AudioFiles {
  static final String ENDINGS = "wav,flac,ogg,oga,opus,mp3,aif,aiff,aifc,au,w64,rf64,caf";

  private static final int LONGEST_LIST = 400;

  /** A glob has no flag for ignoring case, so each letter stands in both. */
  private static final String GLOB =
      Pattern.compile("[a-z]")
          .matcher("*.{" + ENDINGS + "}")
          .replaceAll(letter -> "[$0" + letter.group().toUpperCase(Locale.ROOT) + "]");

  private AudioFiles() {}

  static boolean areAt(SparkSession spark, InputPath path) {
    return files(spark, path).inputFiles().length > 0;
  }

  static Dataset<Row> read(SparkSession spark, InputPath path) {
    Dataset<Row> files =
        files(spark, path)
            .select(
                expr("url_decode(replace(_metadata.file_name, '+', '%2B'))").as("file"),
                col("content"),
                try_decode_audio(col("content")).getField("channels").as("channels"));
    List<Row> found = files.select("file", "channels").collectAsList();
    if (found.stream().anyMatch(file -> file.isNullAt(1))) {
      explain(files.where("channels IS NULL").head());
    }
    reportUnread(path, found.stream().map(file -> file.getString(0)).collect(Collectors.toSet()));
    int mostChannels = found.stream().mapToInt(file -> file.getInt(1)).max().orElse(1);
    return IntStream.range(0, mostChannels)
        .mapToObj(
            channel ->
                files
                    .where(col("channels").gt(channel))
                    .select(
                        expr("file || IF(channels = 1, '', ' #" + (channel + 1) + "')")
                            .as("signal"),
                        decode_audio(col("content"), channel).as("audio")))
        .reduce(Dataset::union)
        .orElseThrow()
        .selectExpr("signal", "audio.fs", "CAST(audio.x AS array<double>) AS x");
  }

  private static Dataset<Row> files(SparkSession spark, InputPath path) {
    return spark.read().format("binaryFile").option("pathGlobFilter", GLOB).load(path.glob());
  }

  /** Spark leaves files out without a word, and a recording may be among them. */
  private static void reportUnread(InputPath path, Set<String> read) {
    List<String> unread = path.entries().stream().filter(name -> !read.contains(name)).toList();
    if (!unread.isEmpty()) {
      System.out.println(
          "Passing over what is empty, begins with _, or has no audio file's ending: "
              + StringUtils.abbreviate(String.join(", ", unread), LONGEST_LIST));
    }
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
