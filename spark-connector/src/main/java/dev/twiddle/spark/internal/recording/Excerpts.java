package dev.twiddle.spark.internal.recording;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import dev.twiddle.BadRowException;
import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.value.ArrayValue;
import dev.twiddle.internal.value.RowLimit;
import dev.twiddle.spark.internal.codec.ResultWriter;
import dev.twiddle.spark.internal.codec.SparkTypes;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import scala.Tuple2;

/**
 * Cuts excerpts from recordings. Each is put together beside the block that holds its middle, and
 * the other blocks send only the samples that it takes from them.
 */
final class Excerpts {
  private Excerpts() {}

  /** Says which excerpts a recording gives, or throws {@link BadRowException} with the cause. */
  @FunctionalInterface
  interface Plan extends Serializable {
    Stream<Excerpt> of(long length, int blockLength);
  }

  /** A table of keys, {@code block}, {@code x}, {@code before} and {@code after}. */
  static Dataset<Row> cut(Recordings recordings, Plan plan) {
    Keys keys = recordings.keys;
    return cut(
        recordings,
        recordings
            .survey(recordings.blocks.mapToPair(block -> new Tuple2<>(block.info(), new double[0])))
            .map(recording -> recording.checked(keys)),
        plan);
  }

  /** The same after a survey of the caller's own, whose blocks may have any lengths. */
  static Dataset<Row> cut(Recordings recordings, JavaRDD<Recording> surveyed, Plan plan) {
    Keys keys = recordings.keys;
    ElementType type = recordings.type;
    JavaPairRDD<BlockInfo, Piece> wanted =
        surveyed.flatMapToPair(recording -> piecesOf(recording, plan, keys, type));
    JavaPairRDD<BlockInfo, Piece> cut =
        recordings
            .deliver(wanted)
            .mapPartitions(
                blocks -> {
                  Scratch scratch = new Scratch(type);
                  return Iterators.map(blocks, each -> cutOut(each._1(), each._2(), scratch));
                })
            .flatMap(List::iterator)
            .mapToPair(piece -> new Tuple2<>(piece.host, piece));
    JavaRDD<InternalRow> rows =
        recordings
            .deliver(cut)
            .mapPartitions(
                blocks -> {
                  Assembler assembler = new Assembler(type);
                  return Iterators.map(blocks, each -> assembler.rowsAt(each._1(), each._2()));
                })
            .flatMap(each -> each);
    return recordings.toTable(rows, Recordings.integer("before"), Recordings.integer("after"));
  }

  static long ceilDiv(long dividend, long divisor) {
    return -Math.floorDiv(-dividend, divisor);
  }

  /** Each piece of each excerpt, addressed to the block in which it lies. */
  private static Iterator<Tuple2<BlockInfo, Piece>> piecesOf(
      Recording recording, Plan plan, Keys keys, ElementType type) {
    try {
      List<Excerpt> excerpts = plan.of(recording.length(), recording.blockLength()).toList();
      excerpts.forEach(
          each ->
              RowLimit.check("a block with its neighbours' samples", type, each.end - each.start));
      return excerpts.stream().flatMap(excerpt -> piecesOf(recording, excerpt)).iterator();
    } catch (BadRowException cause) {
      throw keys.badRecording(recording.key(), cause);
    }
  }

  private static Stream<Tuple2<BlockInfo, Piece>> piecesOf(Recording recording, Excerpt excerpt) {
    BlockInfo host = recording.blocks.get(recording.indexAt((excerpt.start + excerpt.end - 1) / 2));
    return IntStream.rangeClosed(
            recording.indexAt(excerpt.start), recording.indexAt(excerpt.end - 1))
        .mapToObj(
            index -> {
              BlockInfo source = recording.blocks.get(index);
              return new Tuple2<>(
                  source, new Piece(excerpt, host, source, recording.startOf(index)));
            });
  }

  private static List<Piece> cutOut(Block block, List<Piece> pieces, Scratch scratch) {
    ArrayValue samples = scratch.copyOf(block.samples());
    pieces.stream()
        .filter(piece -> !piece.host.equals(block.info()))
        .forEach(piece -> piece.cutFrom(samples));
    return pieces;
  }

  /** Puts excerpts together in one task. Each row is valid until the next is made. */
  private static final class Assembler {
    private final Scratch forHost;
    private final Scratch forExcerpt;
    private final ResultWriter writer;

    Assembler(ElementType type) {
      writer = new ResultWriter(SparkTypes.ofVector(type));
      forHost = new Scratch(type);
      forExcerpt = new Scratch(type);
    }

    Iterator<InternalRow> rowsAt(Block host, List<Piece> pieces) {
      ArrayValue own = forHost.copyOf(host.samples());
      return Iterators.map(
          pieces.stream().collect(groupingBy(piece -> piece.excerpt.number)).values().iterator(),
          parts -> {
            Excerpt excerpt = parts.get(0).excerpt;
            ArrayValue samples = forExcerpt.take(excerpt.length());
            parts.forEach(piece -> piece.copyInto(samples, own));
            return Recordings.row(
                host.info().key,
                excerpt.number,
                requireNonNull(writer.write(samples)),
                excerpt.before,
                excerpt.after);
          });
    }
  }
}
