package dev.twiddle.spark.internal.recording;

import static org.apache.spark.sql.functions.col;

import dev.twiddle.internal.function.Domain;
import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.spark.internal.codec.SparkTypes;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.Partitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.JoinedRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * A table of the blocks of any number of recordings. A method surveys them, sends messages to the
 * blocks that the survey found, and reads each block again beside its messages. No block moves, so
 * every read must find the same blocks in each partition, though in any order.
 */
final class Recordings {
  final Keys keys;
  final ElementType type;
  final JavaRDD<Block> blocks;
  private final Dataset<Row> table;

  /** {@code results} names the columns that the method gives beside {@code block} and {@code x}. */
  static Recordings of(
      String method, Dataset<Row> table, List<String> by, Domain domain, String... results) {
    String[] reserved =
        Stream.concat(Stream.of("block", "x"), Stream.of(results)).toArray(String[]::new);
    return new Recordings(
        Keys.of(method, table, by, reserved),
        Keys.select(table, by, col("block"), col("x")),
        domain);
  }

  /** The table's first columns are the keys, {@code block} and {@code x}. */
  Recordings(Keys keys, Dataset<Row> table, Domain domain) {
    this.keys = keys;
    this.table = table;
    BlockReader reader = BlockReader.of(keys, table.schema(), domain);
    type = reader.operands().type().element();
    blocks =
        table
            .queryExecution()
            .toRdd()
            .toJavaRDD()
            .mapPartitionsWithIndex(reader::read, /* preservesPartitioning= */ false);
  }

  SparkSession session() {
    return table.sparkSession();
  }

  /** One shuffle, which gathers a few numbers from each block by recording. */
  JavaRDD<Recording> survey(JavaPairRDD<BlockInfo, double[]> summaries) {
    return summaries
        .mapToPair(summary -> new Tuple2<>(summary._1().key, summary))
        .groupByKey(blocks.getNumPartitions())
        .map(recording -> new Recording(recording._2()));
  }

  /** One shuffle, which brings each message to the partition of its block. */
  <M extends Message> JavaRDD<Tuple2<Block, List<M>>> deliver(JavaPairRDD<BlockInfo, M> messages) {
    Keys names = keys;
    return blocks.zipPartitions(
        messages.partitionBy(new ToBlocks(blocks.getNumPartitions())).rdd().toJavaRDD(),
        (own, arriving) -> new Inbox<>(own, arriving, names));
  }

  /** Rows of keys, {@code block}, {@code x} and the further fields, as a table. */
  Dataset<Row> toTable(JavaRDD<InternalRow> rows, StructField... more) {
    StructType schema =
        keys.schema()
            .add("block", DataTypes.LongType, false)
            .add("x", SparkTypes.ofVector(type), false);
    for (StructField field : more) {
      schema = schema.add(field);
    }
    return table.queryExecution().sparkSession().internalCreateDataFrame(rows.rdd(), schema, false);
  }

  static StructField integer(String name) {
    return DataTypes.createStructField(name, DataTypes.IntegerType, false);
  }

  static InternalRow row(UnsafeRow key, @Nullable Object... others) {
    return new JoinedRow(key, new GenericInternalRow(others));
  }

  private static final class ToBlocks extends Partitioner {
    private static final long serialVersionUID = 1;

    private final int partitions;

    ToBlocks(int partitions) {
      this.partitions = partitions;
    }

    @Override
    public int numPartitions() {
      return partitions;
    }

    @Override
    public int getPartition(Object block) {
      return ((BlockInfo) block).partition;
    }
  }
}
