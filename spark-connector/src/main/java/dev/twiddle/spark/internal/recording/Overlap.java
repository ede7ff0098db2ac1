package dev.twiddle.spark.internal.recording;

import dev.twiddle.internal.function.Domain;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.IntegralType;

/** Gives each block some of its neighbours' samples. */
public record Overlap(int before, int after) implements Excerpts.Plan {
  public Overlap {
    if (before < 0 || after < 0) {
      throw new IllegalArgumentException(
          "overlap: before and after must be at least 0, but are " + before + " and " + after);
    }
  }

  public Dataset<Row> apply(Dataset<Row> blocks, List<String> by) {
    boolean holdsIntegers =
        blocks.select("x").schema().apply(0).dataType() instanceof ArrayType array
            && array.elementType() instanceof IntegralType;
    Domain domain = holdsIntegers ? Domain.INTEGER : Domain.COMPLEX;
    return Excerpts.cut(Recordings.of("overlap", blocks, by, domain, "before", "after"), this);
  }

  @Override
  public Stream<Excerpt> of(long length, int blockLength) {
    return LongStream.range(0, Excerpts.ceilDiv(length, blockLength))
        .mapToObj(
            number -> {
              long start = number * blockLength;
              long end = Math.min(start + blockLength, length);
              int earlier = (int) Math.min(before, start);
              int later = (int) Math.min(after, length - end);
              return new Excerpt(number, start - earlier, end + later, earlier, later);
            });
  }
}
