package dev.twiddle.internal.graph;

import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.ring.Values;
import dev.twiddle.internal.ring.Word;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A banded matrix whose rows repeat. Row {@code period · count() + band} has that band's weights
 * from column {@code period · step + start} on, and zeros elsewhere. A FIR filter has one band, a
 * polyphase filter one for each phase, and a mel bank one for each of its filters.
 *
 * @param starts the first column of each band, which may be negative
 * @param offsets where each band's weights begin, and then where the last band's end
 */
public record Bands(int step, LiteralTable starts, LiteralTable offsets, LiteralTable weights) {
  public static Bands of(Real type, int step, int[] starts, List<double[]> weights) {
    long[] offsets = new long[starts.length + 1];
    for (int band = 0; band < starts.length; band++) {
      offsets[band + 1] = offsets[band] + weights.get(band).length;
    }
    double[] all = weights.stream().flatMapToDouble(Arrays::stream).toArray();
    return new Bands(
        step,
        LiteralTable.of(Values.of(Word.INT, Arrays.stream(starts).asLongStream().toArray())),
        LiteralTable.of(Values.of(Word.INT, offsets)),
        // A device has no empty buffers.
        LiteralTable.of(Values.of(type, all.length == 0 ? new double[1] : all)));
  }

  /** The bands in one period. */
  public int count() {
    return starts.length();
  }

  /** The first column that the first period reaches. */
  public long firstColumn() {
    return Arrays.stream(integersOf(starts)).min().orElseThrow();
  }

  /** The column after the last that it reaches. */
  public long endColumn() {
    long[] first = integersOf(starts);
    long[] ends = integersOf(offsets);
    return IntStream.range(0, count())
        .mapToLong(band -> first[band] + ends[band + 1] - ends[band])
        .max()
        .orElseThrow();
  }

  public List<Table> tables() {
    return List.of(starts, offsets, weights);
  }

  private static long[] integersOf(LiteralTable table) {
    return Values.read(table.type(), table.row()).words();
  }
}
