package dev.twiddle.examples;

import static dev.twiddle.spark.functions.complex_abs;
import static dev.twiddle.spark.functions.fftn;
import static dev.twiddle.spark.functions.ifftn;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.lit;

import dev.twiddle.Image;
import dev.twiddle.Region;
import dev.twiddle.Sampler;
import dev.twiddle.spark.UserKernel;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.concurrent.Callable;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF2;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Two kernels of a user's own in one chain with the built-in transforms. */
@Command(
    name = "image-filter",
    description = "Blurs pictures in the frequency domain, and resamples them.")
final class ImageFilter implements Callable<Integer> {
  private static final String KERNELS =
      """
    __kernel void blur(__global const float2 *in, __global float2 *out, uint inLength,
                       uint outLength, uint width, uint height, float sigma) {
      uint i = get_global_id(0), x = i % width, y = i / width;
      size_t at = get_global_id(1) * outLength + i;
      float2 cycles = (float2) (min(x, width - x), min(y, height - y)) / (float2) (width, height);
      out[at] = in[at] * exp(-2 * M_PI_F * M_PI_F * sigma * sigma * dot(cycles, cycles));
    }

    __kernel void resample(__read_only image2d_t in, __write_only image2d_t out, uint inLength,
                           uint outLength, sampler_t sampler) {
      int2 at = (int2) (get_global_id(0), get_global_id(1));
      float2 centre = (convert_float2(at) + 0.5f) / convert_float2(get_image_dim(out));
      write_imagef(out, at, read_imagef(in, sampler, centre));
    }
    """;

  @Option(
      names = "--input",
      paramLabel = "PATH",
      description = "A picture or a folder of them (default: a test card).")
  private @Nullable Path input;

  @Option(
      names = "--output",
      paramLabel = "FOLDER",
      description = "Where the PNGs go (default: ${DEFAULT-VALUE}).")
  private Path output = Path.of("filtered");

  @Option(
      names = "--blur",
      paramLabel = "PIXELS",
      description = "The Gaussian's standard deviation (default: ${DEFAULT-VALUE}).")
  private float sigma = 1.5f;

  @Option(
      names = "--scale",
      description = "The result's size over the picture's (default: ${DEFAULT-VALUE}).")
  private double scale = 0.5;

  @Override
  public Integer call() throws IOException {
    if (!(sigma >= 0 && sigma <= 1e6 && scale > 0 && scale <= 16)) {
      throw new IllegalArgumentException(
          "--blur must be from 0 to 1000000, and --scale above 0 and at most 16");
    }
    if (Files.isRegularFile(output)) {
      throw new IllegalArgumentException("--output " + output + " is a file, not a folder");
    }
    Files.createDirectories(output);
    Path source = input == null ? Pictures.writeTestCard(output.resolve("card.png")) : input;
    try (SparkSession spark =
        SparkSession.builder().appName("Twiddle image filter").getOrCreate()) {
      spark
          .udf()
          .register(
              "planes",
              (UDF2<byte[], Integer, float[][]>) Pictures::planes,
              DataType.fromDDL("array<array<float>>"));
      Dataset<Row> pictures =
          spark.read().format("image").load(source.toString()).select("image.*").localCheckpoint();
      for (Row broken : pictures.where("width < 1").select("origin").takeAsList(1)) {
        throw new IllegalArgumentException(broken.get(0) + " is not a picture that Java can read");
      }
      if (pictures.isEmpty()) {
        throw new IllegalArgumentException("--input has no pictures");
      }
      // An image's size is part of its kernel, so each size is a query.
      for (Row size : pictures.select("width", "height").distinct().collectAsList()) {
        filter(pictures, size.getInt(0), size.getInt(1));
      }
    }
    return 0;
  }

  private void filter(Dataset<Row> pictures, int width, int height) throws IOException {
    int newWidth = (int) Math.max(1, Math.round(width * scale));
    int newHeight = (int) Math.max(1, Math.round(height * scale));
    UserKernel blur = UserKernel.of(KERNELS, "blur").arg(width).arg(height).arg(sigma);
    UserKernel resample =
        UserKernel.of(KERNELS, "resample")
            .arg(Sampler.normalized(Sampler.Filter.LINEAR, Sampler.Addressing.CLAMP_TO_EDGE))
            .input(Image.of(Image.Order.R, Image.Type.FLOAT, Region.of(width, height)))
            .output(Image.of(Image.Order.R, Image.Type.FLOAT, Region.of(newWidth, newHeight)));
    Column shape = lit(new int[] {height, width});
    Column filtered =
        resample.apply(complex_abs(ifftn(blur.apply(fftn(col("plane"), shape)), shape)));

    Dataset<Row> results =
        pictures
            .where(col("width").equalTo(width).and(col("height").equalTo(height)))
            .selectExpr("origin", "posexplode(planes(data, nChannels)) AS (channel, plane)")
            .select(col("origin"), col("channel"), filtered.as("plane"))
            .groupBy("origin")
            .agg(expr("sort_array(collect_list(struct(channel, plane))).plane"));
    for (Iterator<Row> each = results.toLocalIterator(); each.hasNext(); ) {
      Row picture = each.next();
      // The whole name is kept, so that a.jpg and a.png do not meet, and no input is overwritten.
      Path file =
          output.resolve(
              Path.of(URI.create(picture.getString(0)).getPath()).getFileName() + ".filtered.png");
      Pictures.write(picture.getList(1), newWidth, newHeight, file);
      System.out.println("Wrote " + file + ", " + newWidth + " x " + newHeight);
    }
  }
}
