package dev.twiddle.internal.library.recording;

import dev.twiddle.BadRowException;
import dev.twiddle.internal.function.Declaration;
import dev.twiddle.internal.function.Parameter;
import dev.twiddle.internal.function.PlainFunction;
import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.value.ArrayValue;
import dev.twiddle.internal.value.RowLimit;
import dev.twiddle.internal.value.Value;
import dev.twiddle.internal.value.ValueType;
import java.nio.ByteBuffer;
import java.util.List;

/** The numbers in a binary that has no header. */
public record DecodeSamples(Dtype dtype, boolean iq) implements PlainFunction {
  private static final Parameter.Constant<Dtype> DTYPE =
      Parameter.Constant.of(
              "dtype", Parameter.Form.CHOICE, null, (name, given) -> Dtype.parse(given.toString()))
          .required();
  private static final Parameter.Constant<Boolean> IQ = Parameter.flag("iq");

  public static final Declaration<PlainFunction> DECODE_SAMPLES =
      Declaration.of("decode_samples", DecodeWav.CONTENT, DTYPE, IQ)
          .summary("Raw samples, unscaled, as `numpy.frombuffer` reads them.")
          .details(
              """
              `dtype` is numpy's name with its size, such as `int16`, `uint8`, `float32`, `complex64` or `>i4`,
              and is little-endian unless it says otherwise. With `iq`, pairs become a complex value.
              """)
          .example("decode_samples(X'0100FEFF', 'int16')", "[1.0, -2.0]")
          .implementedBy(given -> new DecodeSamples(given.get(DTYPE), given.get(IQ)));

  @Override
  public String sqlName() {
    return DECODE_SAMPLES.name();
  }

  @Override
  public ValueType type() {
    return ValueType.vector(
        iq || dtype.isComplex() ? dtype.precision().complex() : dtype.precision());
  }

  @Override
  public Value apply(List<Object> arguments) {
    ByteBuffer content = dtype.wrap((byte[]) arguments.get(0));
    ElementType element = type().element();
    int parts = element.planes();
    int sampleBytes = parts * dtype.width();
    if (content.capacity() % sampleBytes != 0) {
      throw new BadRowException(
          "the content has "
              + content.capacity()
              + " bytes, which is no whole number of samples of "
              + sampleBytes);
    }
    int length = content.capacity() / sampleBytes;
    RowLimit.check("a result", element, length);
    ArrayValue samples = ArrayValue.onHeap(element, length);
    for (int part = 0; part < parts; part++) {
      ArrayValue numbers = samples.part(part);
      for (int i = 0; i < length; i++) {
        numbers.setReal(i, dtype.number(content, i * parts + part));
      }
    }
    return samples;
  }

  @Override
  public List<String> withConstants(List<String> arguments) {
    return List.of(arguments.get(0), "'" + dtype + "'", Boolean.toString(iq));
  }
}
