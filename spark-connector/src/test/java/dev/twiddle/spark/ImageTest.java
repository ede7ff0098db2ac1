package dev.twiddle.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twiddle.Image;
import dev.twiddle.Operation;
import dev.twiddle.Region;
import dev.twiddle.Sampler;
import dev.twiddle.Transforms;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Regions and images as a kernel's input and output. */
class ImageTest extends SparkSuite {
  private static final String COPY =
      """
    #pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable
    __kernel void copy(__read_only image%1$dd_t in, __write_only image%1$dd_t out, uint inLength, uint outLength, sampler_t sampler) {
      int4 at = (int4) (get_global_id(0), get_global_id(1), get_global_id(2), 0);
      write_imagef(out, at%2$s, read_imagef(in, sampler, at%2$s));
    }
    """;
  private static final Sampler NEAREST =
      Sampler.inPixels(Sampler.Filter.NEAREST, Sampler.Addressing.CLAMP_TO_EDGE);

  private static UserKernel copy(int dimensions, Image from, Image to) {
    return UserKernel.of(COPY.formatted(dimensions, dimensions == 2 ? ".xy" : ""), "copy")
        .arg(NEAREST)
        .input(from)
        .output(to);
  }

  private static Image floats(Region region) {
    return Image.of(Image.Order.RGBA, Image.Type.FLOAT, region);
  }

  /** Each element is its own place, counting from a first number. */
  private static float[] counting(int first, int length) {
    float[] row = new float[length];
    IntStream.range(0, length).forEach(i -> row[i] = first + i);
    return row;
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void paddedImagesMakeTheRoundTrip(int depth) {
    Region padded = Region.of(5, 2, depth).withOrigin(1, 2, 1).withRowPitch(28).withSlicePitch(140);
    Transforms transforms = Transforms.create();
    UserKernel kernel = copy(depth == 1 ? 2 : 3, floats(padded), floats(padded));

    List<float[]> results =
        transforms.applyAll(
            Operation.onFloats().apply(kernel), List.of(counting(0, 600), counting(1000, 600)));

    for (int row = 0; row < 2; row++) {
      float[] expected = new float[depth * 140 + 3 * 28 + 24];
      for (int i = 140; i < expected.length; i++) {
        boolean inside = i % 140 / 28 >= 2 && i % 140 / 28 < 4 && i % 28 >= 4 && i % 28 < 24;
        expected[i] = inside ? 1000 * row + i : 0;
      }
      assertThat(results.get(row)).isEqualTo(expected);
    }
    assertThat(transforms.metrics()).containsEntry("deviceRows", 2L);
  }

  @Test
  void aBinaryColumnIsAnImageOfBytes() {
    copy(
            2,
            Image.of(Image.Order.BGRA, Image.Type.UNORM_INT8, Region.of(1, 2).withRowPitch(8)),
            Image.of(Image.Order.RGBA, Image.Type.UNORM_INT8, Region.of(1, 2)))
        .register(spark, "to_rgba");
    Dataset<Row> rows = table(2, 1, "IF(id = 0, X'010203FF99999999A4A5A607', X'0102') AS x");

    assertThat(rows.selectExpr("hex(try_to_rgba(x))").collectAsList())
        .extracting(row -> row.get(0))
        .containsExactly("030201FFA6A5A407", null);
    assertThatThrownBy(() -> rows.selectExpr("to_rgba(x)").collectAsList())
        .hasMessageContaining("needs 12 elements, and the row has 2");
  }

  @Test
  void aRegionIsReadAndWrittenDense() {
    UserKernel negate =
        UserKernel.of(
                """
    __kernel void negate(__global const float *in, __global float *out, uint inLength, uint outLength) {
      size_t at = get_global_id(1) * outLength + get_global_id(0);
      out[at] = -in[at];
    }
    """,
                "negate")
            .input(Region.of(2, 1, 2).withOrigin(1, 1, 0).withRowPitch(4).withSlicePitch(12))
            .output(Region.of(2, 2).withOrigin(1, 1, 0).withRowPitch(4));

    assertThat(Transforms.create().apply(Operation.onFloats().apply(negate), counting(0, 19)))
        .containsExactly(0, 0, 0, 0, 0, -5, -6, 0, 0, -17, -18);
  }

  @Test
  void whatTheDeviceLacksIsNamed() {
    Image wide = floats(Region.of(1 << 17, 1));
    Image packed = Image.of(Image.Order.LUMINANCE, Image.Type.SIGNED_INT32, Region.of(1, 1));

    assertThatThrownBy(
            () ->
                Transforms.create()
                    .apply(Operation.onFloats().apply(copy(2, wide, wide)), new float[1 << 19]))
        .hasMessageContainingAll("images of at most", "131072");
    assertThatThrownBy(
            () ->
                table(1, 1, "X'01020304' AS x")
                    .select(copy(2, packed, packed).apply(new Column("x")))
                    .head())
        .hasMessageContaining("images of LUMINANCE and SIGNED_INT32");
  }
}
