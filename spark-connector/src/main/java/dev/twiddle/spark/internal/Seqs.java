package dev.twiddle.spark.internal;

import java.util.ArrayList;
import java.util.List;
import scala.collection.Seq;
import scala.collection.immutable.List$;

/**
 * Scala's sequences from Java. Accepting {@code collection.Seq} and returning {@code
 * immutable.List} suits both Scala 2.12 and 2.13.
 */
public final class Seqs {
  private Seqs() {}

  public static <T> List<T> toJava(Seq<T> seq) {
    List<T> list = new ArrayList<>();
    seq.foreach(list::add);
    return list;
  }

  public static <T> scala.collection.immutable.List<T> of(List<? extends T> list) {
    scala.collection.immutable.List<T> seq = List$.MODULE$.empty();
    for (int i = list.size() - 1; i >= 0; i--) {
      seq = seq.$colon$colon(list.get(i));
    }
    return seq;
  }
}
