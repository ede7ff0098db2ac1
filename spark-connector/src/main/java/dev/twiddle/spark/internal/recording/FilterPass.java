package dev.twiddle.spark.internal.recording;

import static java.util.Objects.requireNonNull;
import static org.apache.spark.sql.functions.call_function;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;

import dev.twiddle.BadRowException;
import dev.twiddle.Initial;
import dev.twiddle.internal.function.Domain;
import dev.twiddle.internal.jvm.CascadeFilter;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.value.ArrayValue;
import dev.twiddle.spark.internal.codec.ResultWriter;
import dev.twiddle.spark.internal.codec.SparkTypes;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import scala.Tuple2;

/**
 * One pass of a recursive filter along whole recordings.
 *
 * <ol>
 *   <li>Each block finds the state that it leaves when it starts at rest.
 *   <li>One task for each recording carries the true state from block to block. By linearity, the
 *       next is that final state plus what the transition matrix leaves of the one before.
 *   <li>The row function filters each block from rest. Its first results are replaced by those from
 *       the true state, for as long as that state makes a difference.
 * </ol>
 *
 * @param padlen the samples of odd extension at each end. A forward pass adds them and keeps the
 *     results of the later ones in its last block, and the backward pass that follows drops those.
 */
record FilterPass(Sections sections, Initial initial, boolean isBackward, int padlen)
    implements Serializable {
  /**
   * The samples that are filtered at a time, between two looks at what is left of a carried state.
   */
  private static final int STRIDE = 256;

  /** A share of a double that is well below its rounding error. */
  private static final double NEGLIGIBLE = 0x1p-60;

  /** Refuses a key that has the name of one of the columns that a pass adds. */
  static Recordings recordingsOf(String method, Dataset<Row> blocks, List<String> by) {
    return Recordings.of(method, blocks, by, Domain.REAL, "_head", "_replaced");
  }

  Dataset<Row> apply(Recordings recordings) {
    Keys keys = recordings.keys;
    Real type = (Real) recordings.type;
    JavaPairRDD<BlockInfo, double[]> summaries =
        recordings.blocks.mapPartitionsToPair(
            blocks -> {
              Scratch scratch = new Scratch(type);
              CascadeFilter filter = sections.filter();
              return Iterators.map(
                  blocks,
                  block -> new Tuple2<>(block.info(), summarize(read(block, scratch), filter)));
            });
    JavaPairRDD<BlockInfo, CarriedState> states =
        recordings
            .survey(summaries)
            .map(recording -> isBackward ? recording : recording.checked(keys))
            .mapPartitions(
                each -> {
                  Transition transition = new Transition(sections);
                  return Iterators.map(each, recording -> carry(recording, transition, keys, type));
                })
            .flatMapToPair(List::iterator);
    JavaRDD<InternalRow> rows =
        recordings
            .deliver(states)
            .mapPartitions(
                blocks -> {
                  Corrector corrector = new Corrector(keys, type);
                  return Iterators.map(blocks, each -> corrector.rowOf(each._1(), each._2()));
                });
    StructField head = DataTypes.createStructField("_head", SparkTypes.ofVector(type), false);
    String joined = "concat(_head, slice(x, _replaced + 1, size(x) - _replaced))";
    return recordings
        .toTable(rows, head, Recordings.integer("_replaced"))
        .withColumn("x", call_function("sosfilt", sections.asLiteral(), col("x")))
        .select(
            keys.followedBy(
                col("block"), expr(isBackward ? "reverse(" + joined + ")" : joined).as("x")));
  }

  /** A block's samples in the order of this pass. */
  private ArrayValue read(Block block, Scratch scratch) {
    ArrayValue x = scratch.copyOf(block.samples());
    for (int i = 0, j = x.length() - 1; isBackward && i < j; i++, j--) {
      double first = x.real(i);
      x.setReal(i, x.real(j));
      x.setReal(j, first);
    }
    return x;
  }

  /** The final state from rest, and then as many samples from each end as padding may need. */
  private double[] summarize(ArrayValue x, CascadeFilter filter) {
    double[] state = sections.atRest();
    int length = x.length();
    double[] stretch = new double[STRIDE];
    for (int done = 0; done < length; done += STRIDE) {
      filter.run(state, stretch, 0, widen(x, done, stretch));
    }
    int edge = Math.min(length, padlen + 1);
    IntStream ends =
        IntStream.concat(IntStream.range(0, edge), IntStream.range(length - edge, length));
    return DoubleStream.concat(Arrays.stream(state), ends.mapToDouble(x::real)).toArray();
  }

  private List<Tuple2<BlockInfo, CarriedState>> carry(
      Recording recording, Transition transition, Keys keys, Real type) {
    if (recording.length() <= padlen) {
      throw keys.badRecording(
          recording.key(),
          new BadRowException(
              "there are "
                  + recording.length()
                  + " samples, but it needs more than the padding of "
                  + padlen));
    }
    int count = recording.blocks.size();
    boolean pads = padlen > 0 && !isBackward;
    double[] state =
        pads
            ? afterPadding(recording, type)
            : startAt(
                recording.summaries.get(isBackward ? count - 1 : 0)[sections.atRest().length]);
    List<Tuple2<BlockInfo, CarriedState>> states = new ArrayList<>();
    for (int done = 0; done < count; done++) {
      int index = isBackward ? count - 1 - done : done;
      BlockInfo block = recording.blocks.get(index);
      boolean isLast = index == count - 1;
      double[] padding =
          isLast && pads ? padding(recording, recording.length() - 1, -1, type) : new double[0];
      states.add(
          new Tuple2<>(block, new CarriedState(state, padding, isLast && isBackward ? padlen : 0)));
      double[] left = transition.after(state, block.length);
      double[] fromRest = recording.summaries.get(index);
      state = IntStream.range(0, left.length).mapToDouble(i -> left[i] + fromRest[i]).toArray();
    }
    return states;
  }

  private double[] startAt(double sample) {
    return initial == Initial.STEADY ? sections.steadyAt(sample) : sections.atRest();
  }

  private double[] afterPadding(Recording recording, Real type) {
    double[] outward = padding(recording, 0, 1, type);
    double[] state = startAt(outward[padlen - 1]);
    double[] inward =
        IntStream.range(0, padlen).mapToDouble(i -> outward[padlen - 1 - i]).toArray();
    sections.filter().run(state, inward, 0, padlen);
    return state;
  }

  /** The odd extension from one end outward, rounded as the row function rounds it. */
  private double[] padding(Recording recording, long end, int inward, Real type) {
    return IntStream.rangeClosed(1, padlen)
        .mapToDouble(
            i -> 2 * sampleAt(recording, end) - sampleAt(recording, end + (long) i * inward))
        .map(sample -> type == Real.FLOAT ? (float) sample : sample)
        .toArray();
  }

  /** A sample near an end of its block, from that block's summary. */
  private double sampleAt(Recording recording, long position) {
    int index = recording.indexAt(position);
    double[] summary = recording.summaries.get(index);
    int offset = (int) (position - recording.startOf(index));
    return offset <= padlen
        ? summary[sections.atRest().length + offset]
        : summary[summary.length - (recording.blocks.get(index).length - offset)];
  }

  /** Makes the rows for the row function in one task. Each is valid until the next is made. */
  private final class Corrector {
    private final Keys keys;
    private final Transition transition = new Transition(sections);
    private final CascadeFilter filter = sections.filter();
    private final double[] stretch = new double[STRIDE];
    private final Scratch forBlock;
    private final Scratch forHead;
    private final ResultWriter blockWriter;
    private final ResultWriter headWriter;

    Corrector(Keys keys, Real type) {
      blockWriter = new ResultWriter(SparkTypes.ofVector(type));
      headWriter = new ResultWriter(SparkTypes.ofVector(type));
      this.keys = keys;
      forBlock = new Scratch(type);
      forHead = new Scratch(type);
    }

    InternalRow rowOf(Block block, List<CarriedState> messages) {
      if (messages.isEmpty()) {
        throw Inbox.changed(block.info(), keys);
      }
      CarriedState carried = messages.get(0);
      ArrayValue x = followedBy(read(block, forBlock), carried.padding);
      ArrayValue y = forHead.take(x.length());
      int replaced = filterHead(x, y, carried);
      ArrayValue head = ArrayValue.onHeap(x.type(), replaced - carried.dropped);
      head.copy(0, y, carried.dropped, head.length());
      return Recordings.row(
          block.info().key,
          block.info().number,
          requireNonNull(blockWriter.write(x)),
          requireNonNull(headWriter.write(head)),
          replaced);
    }

    /**
     * Filters from the true state until what is left of the carried one is lost in rounding, and
     * returns the count of results. A NaN never is, and so fills the block.
     */
    private int filterHead(ArrayValue x, ArrayValue y, CarriedState carried) {
      double[] state = carried.state.clone();
      double[] left = carried.state;
      int done = 0;
      while (done < x.length() && (done < carried.dropped || !isLostIn(state, left))) {
        int count = widen(x, done, stretch);
        filter.run(state, stretch, 0, count);
        for (int i = 0; i < count; i++) {
          y.setReal(done + i, stretch[i]);
        }
        done += count;
        left = transition.after(left, STRIDE);
      }
      return done;
    }
  }

  /**
   * Fills a stretch with the samples from a position on, or with all that are left, and counts
   * them.
   */
  private static int widen(ArrayValue x, int from, double[] stretch) {
    int count = Math.min(stretch.length, x.length() - from);
    for (int i = 0; i < count; i++) {
      stretch[i] = x.real(from + i);
    }
    return count;
  }

  private static boolean isLostIn(double[] state, double[] part) {
    return IntStream.range(0, state.length)
        .allMatch(
            i -> Double.isFinite(state[i]) && Math.abs(part[i]) <= NEGLIGIBLE * Math.abs(state[i]));
  }

  private static ArrayValue followedBy(ArrayValue x, double[] more) {
    return more.length == 0
        ? x
        : ArrayValue.tabulate(
            (Real) x.type(),
            x.length() + more.length,
            i -> i < x.length() ? x.real(i) : more[i - x.length()]);
  }
}
