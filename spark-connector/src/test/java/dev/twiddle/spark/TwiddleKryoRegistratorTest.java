package dev.twiddle.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twiddle.SignalStatistics;
import org.apache.spark.SparkConf;
import org.apache.spark.serializer.KryoSerializer;
import org.apache.spark.serializer.SerializerInstance;
import org.junit.jupiter.api.Test;
import scala.reflect.ClassTag;
import scala.reflect.ClassTag$;

class TwiddleKryoRegistratorTest {
  @Test
  void statisticsSurviveKryo() {
    SparkConf conf =
        new SparkConf()
            .set("spark.kryo.registrator", TwiddleKryoRegistrator.class.getName())
            .set("spark.kryo.registrationRequired", "true");
    SerializerInstance kryo = new KryoSerializer(conf).newInstance();
    ClassTag<SignalStatistics[]> tag = ClassTag$.MODULE$.apply(SignalStatistics[].class);
    SignalStatistics[] rows = {
      new SignalStatistics(1, 2, 3, 4, 5, 6, 7, 8, 9),
      new SignalStatistics(1, 0, 1, 1, 1, 1, 1, Double.NaN, Double.NaN)
    };

    assertThat(kryo.deserialize(kryo.serialize(rows, tag), tag)).isEqualTo(rows);
  }
}
