package dev.twiddle.spark;

import static dev.twiddle.internal.Preconditions.checkNotNull;

import dev.twiddle.FftOptions;
import dev.twiddle.Initial;
import dev.twiddle.Mode;
import dev.twiddle.NttOptions;
import dev.twiddle.Operation;
import dev.twiddle.SegmentOptions;
import dev.twiddle.Wrap;
import dev.twiddle.internal.array.ArrayChain;
import dev.twiddle.internal.array.Facade;
import dev.twiddle.internal.function.ArrayFunction;
import dev.twiddle.internal.function.RowFunction;
import dev.twiddle.internal.function.RowOptions;
import dev.twiddle.internal.library.exact.Ntt;
import dev.twiddle.internal.library.exact.PolyMul;
import dev.twiddle.internal.library.fourier.Convolution;
import dev.twiddle.internal.library.fourier.Fourier;
import dev.twiddle.internal.program.CallGraph;
import dev.twiddle.internal.program.Term;
import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.ring.FiniteField;
import dev.twiddle.internal.ring.Modulo;
import dev.twiddle.spark.internal.distributed.BlockTables;
import dev.twiddle.spark.internal.distributed.Blocks;
import dev.twiddle.spark.internal.distributed.Transposes;
import dev.twiddle.spark.internal.recording.LongFilters;
import dev.twiddle.spark.internal.recording.LongResampling;
import dev.twiddle.spark.internal.recording.LongTables;
import dev.twiddle.spark.internal.recording.LongWelch;
import dev.twiddle.spark.internal.recording.Overlap;
import dev.twiddle.spark.internal.recording.TimedBlocks;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.internal.SQLConf;

/**
 * Transforms, filters and spectra of signals that no row, device or executor can hold.
 *
 * <p>A signal is a Dataset with the columns {@code block}, an integer from 0 to B - 1, and {@code
 * x}, equally long pieces of any type that the SQL function of the same name takes. The blocks may
 * come in any order and partitioning. Each method gives what that function would give on the whole
 * signal.
 *
 * <p>A method with the parameter {@code by} takes many recordings at once. It names the columns
 * that tell them apart, which the result keeps. A recording's last block may be short. The
 * transforms take one signal in equal blocks, and first run a job that counts and checks them.
 *
 * <p>Every method reads its input more than once, so cache one that is costly to compute. A
 * missing, duplicate, NULL or unequal block fails with its key and number.
 */
public final class Distributed {
  private Distributed() {}

  public static Dataset<Row> fft(Dataset<Row> blocks) {
    return fft(blocks, FftOptions.defaults());
  }

  /** An {@code n} must be a multiple of the blocks' length. */
  public static Dataset<Row> fft(Dataset<Row> blocks, FftOptions options) {
    checkNotNull(blocks, "blocks");
    checkNotNull(options, "options");
    return fourier(blocks, Operation.onDoubles().fft(options));
  }

  public static Dataset<Row> ifft(Dataset<Row> blocks) {
    return ifft(blocks, FftOptions.defaults());
  }

  public static Dataset<Row> ifft(Dataset<Row> blocks, FftOptions options) {
    checkNotNull(blocks, "blocks");
    checkNotNull(options, "options");
    return fourier(blocks, Operation.onDoubles().ifft(options));
  }

  /** The modulus is a field's name, or an odd prime in decimal. */
  public static Dataset<Row> ntt(Dataset<Row> blocks, String modulus) {
    return ntt(blocks, modulus, NttOptions.defaults());
  }

  public static Dataset<Row> ntt(Dataset<Row> blocks, String modulus, NttOptions options) {
    checkNotNull(blocks, "blocks");
    checkNotNull(modulus, "modulus");
    checkNotNull(options, "options");
    return transform(
        blocks,
        Ntt.of(Modulo.parse(modulus), false, Facade.insideOf(options)),
        Ntt.rowOptions(Facade.insideOf(options)));
  }

  public static Dataset<Row> intt(Dataset<Row> blocks, String modulus) {
    return intt(blocks, modulus, NttOptions.defaults());
  }

  public static Dataset<Row> intt(Dataset<Row> blocks, String modulus, NttOptions options) {
    checkNotNull(blocks, "blocks");
    checkNotNull(modulus, "modulus");
    checkNotNull(options, "options");
    return transform(
        blocks,
        Ntt.of(Modulo.parse(modulus), true, Facade.insideOf(options)),
        Ntt.rowOptions(Facade.insideOf(options)));
  }

  /**
   * The same on an RDD of numbered blocks.
   *
   * @param operation one {@code fft}, {@code ifft}, {@code ntt} or {@code intt}, and no other step
   */
  public static <I, O> JavaPairRDD<Long, O> transform(
      JavaPairRDD<Long, I> blocks, Operation<I, O> operation) {
    checkNotNull(blocks, "blocks");
    checkNotNull(operation, "operation");
    ArrayChain<I, O> chain = Facade.insideOf(operation);
    if (!(chain.term() instanceof Term.Call call
        && CallGraph.of(call).calls().size() == 1
        && isDistributed(call.function()))) {
      throw new IllegalArgumentException(
          "a distributed operation is one fft, ifft, ntt or intt, and no other step");
    }
    Blocks surveyed =
        Blocks.survey(
            blocks.mapValues(chain::firstOperand),
            call.operands().get(0).type().element(),
            call.function());
    return new Transposes(blocks.context(), SQLConf.get())
        .transform(surveyed, chain.options().get(0), chain.output());
  }

  /**
   * The full linear convolution, which is real if both signals are. Its blocks are as long as a's,
   * with zeros after its last element.
   */
  public static Dataset<Row> convolve(Dataset<Row> a, Dataset<Row> b) {
    checkNotNull(a, "a");
    checkNotNull(b, "b");
    ArrayFunction function = new Convolution(false, Mode.FULL);
    Blocks left = BlockTables.read(a, function);
    Blocks right = BlockTables.read(b, function);
    return convolve(
        a.sparkSession(), left, right, function.resultType(List.of(left.type(), right.type())));
  }

  /** The same modulo a prime, which must allow a transform as long as the result. */
  public static Dataset<Row> convolve(Dataset<Row> a, Dataset<Row> b, String modulus) {
    checkNotNull(a, "a");
    checkNotNull(b, "b");
    checkNotNull(modulus, "modulus");
    FiniteField field = Modulo.parse(modulus).field();
    RowFunction function = new PolyMul(Modulo.of(field), Wrap.NONE);
    return convolve(
        a.sparkSession(), BlockTables.read(a, function), BlockTables.read(b, function), field);
  }

  /** Blocks of one signal, as {@link #toBlocks(Dataset, int, String...)} makes them. */
  public static Dataset<Row> toBlocks(Dataset<Row> table, int blockLength) {
    return toBlocks(table, blockLength, new String[0]);
  }

  /**
   * Blocks from a table with the columns {@code index}, counting from 0, and {@code value}: a
   * number, a {@code struct<re, im>} or a curve's 32 bytes. Each block must have all its indices
   * once, but a recording's last block may end early.
   */
  public static Dataset<Row> toBlocks(Dataset<Row> table, int blockLength, String... by) {
    checkNotNull(table, "table");
    checkNotNull(by, "by");
    checkBlockLength(blockLength);
    return LongTables.toBlocks(table, blockLength, Arrays.asList(by));
  }

  /** Blocks from timed readings, among which a gap or a duplicate is an error. */
  public static Dataset<Row> toBlocksByTime(
      Dataset<Row> table, Column t, Column v, Column fs, int blockLength, String... by) {
    return toBlocksByTime(table, t, v, fs, blockLength, ReadingOptions.defaults(), by);
  }

  /**
   * The samples that {@code collect_signal} makes of each recording's readings, in blocks. The
   * column {@code t0} has the time of each block's first sample, counted at {@code fs} from the
   * first reading.
   *
   * @param fs a literal, or a column that has one value for each recording
   */
  public static Dataset<Row> toBlocksByTime(
      Dataset<Row> table,
      Column t,
      Column v,
      Column fs,
      int blockLength,
      ReadingOptions options,
      String... by) {
    checkNotNull(table, "table");
    checkNotNull(t, "t");
    checkNotNull(v, "v");
    checkNotNull(fs, "fs");
    checkNotNull(options, "options");
    checkNotNull(by, "by");
    checkBlockLength(blockLength);
    return TimedBlocks.DEFAULT.apply(
        table, t, v, fs, blockLength, options.values, Arrays.asList(by));
  }

  public static Dataset<Row> toLongTable(Dataset<Row> blocks) {
    return toLongTable(blocks, new String[0]);
  }

  /** The reverse of {@link #toBlocks}. A recording's longest block gives the length of them all. */
  public static Dataset<Row> toLongTable(Dataset<Row> blocks, String... by) {
    checkNotNull(blocks, "blocks");
    checkNotNull(by, "by");
    return LongTables.toLongTable(blocks, Arrays.asList(by));
  }

  /**
   * Each block with up to this many of its neighbours' samples. The columns {@code before} and
   * {@code after} count those that it got, which are fewer near a recording's ends.
   */
  public static Dataset<Row> overlap(Dataset<Row> blocks, int before, int after, String... by) {
    checkNotNull(blocks, "blocks");
    checkNotNull(by, "by");
    return new Overlap(before, after).apply(blocks, Arrays.asList(by));
  }

  public static Dataset<Row> welch(Dataset<Row> blocks, Column fs, String... by) {
    return welch(blocks, fs, SegmentOptions.defaults(), by);
  }

  /**
   * One row for each recording, with its power spectrum in the column {@code spectrum}.
   *
   * @param fs a literal, or a column that has one value for each recording
   * @param options their average must be the mean
   */
  public static Dataset<Row> welch(
      Dataset<Row> blocks, Column fs, SegmentOptions options, String... by) {
    checkNotNull(blocks, "blocks");
    checkNotNull(fs, "fs");
    checkNotNull(options, "options");
    checkNotNull(by, "by");
    return LongWelch.apply(blocks, fs, options, Arrays.asList(by));
  }

  public static Dataset<Row> sosfilt(double[][] sos, Dataset<Row> blocks, String... by) {
    return sosfilt(sos, blocks, Initial.ZERO, by);
  }

  /** Filters each recording with second-order sections, in blocks as long as the input's. */
  public static Dataset<Row> sosfilt(
      double[][] sos, Dataset<Row> blocks, Initial initial, String... by) {
    checkNotNull(sos, "sos");
    checkNotNull(blocks, "blocks");
    checkNotNull(initial, "initial");
    checkNotNull(by, "by");
    return LongFilters.sosfilt(sos, blocks, initial, Arrays.asList(by));
  }

  /** The same forward and then backward, for no delay, with the row function's default padding. */
  public static Dataset<Row> sosfiltfilt(double[][] sos, Dataset<Row> blocks, String... by) {
    checkNotNull(sos, "sos");
    checkNotNull(blocks, "blocks");
    checkNotNull(by, "by");
    return LongFilters.sosfiltfilt(sos, blocks, Arrays.asList(by));
  }

  /**
   * Changes each recording's sample rate by the factor {@code up / down}. The length of its blocks
   * changes by that factor too, and is rounded up.
   */
  public static Dataset<Row> resamplePoly(Dataset<Row> blocks, int up, int down, String... by) {
    checkNotNull(blocks, "blocks");
    checkNotNull(by, "by");
    return LongResampling.of(up, down).apply(blocks, Arrays.asList(by));
  }

  private static void checkBlockLength(int blockLength) {
    if (blockLength < 1) {
      throw new IllegalArgumentException("blockLength must be at least 1, but is " + blockLength);
    }
  }

  private static boolean isDistributed(RowFunction function) {
    return function instanceof Ntt
        || (function instanceof Fourier fourier
            && Set.of(Fourier.Kind.FFT, Fourier.Kind.IFFT).contains(fourier.kind()));
  }

  private static Dataset<Row> fourier(Dataset<Row> blocks, Operation<?, ?> operation) {
    ArrayChain<?, ?> chain = Facade.insideOf(operation);
    return transform(blocks, ((Term.Call) chain.term()).function(), chain.options().get(0));
  }

  private static Dataset<Row> transform(
      Dataset<Row> table, RowFunction function, RowOptions options) {
    Blocks blocks = BlockTables.read(table, function);
    ElementType type = function.type(List.of(blocks.type())).element();
    return BlockTables.write(
        table.sparkSession(),
        Transposes.of(table.sparkSession()).transform(blocks, options, BlockTables.valueOf(type)),
        type);
  }

  private static Dataset<Row> convolve(SparkSession spark, Blocks a, Blocks b, ElementType type) {
    return BlockTables.write(
        spark, Transposes.of(spark).convolve(a, b, type, BlockTables.valueOf(type)), type);
  }
}
