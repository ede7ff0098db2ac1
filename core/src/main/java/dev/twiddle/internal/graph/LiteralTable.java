package dev.twiddle.internal.graph;

import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.ring.Values;
import dev.twiddle.internal.value.Operand;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Constants that are given one by one. Copies are equal, so an executor keeps them between tasks.
 */
public final class LiteralTable implements Table, Serializable {
  private static final long serialVersionUID = 1;

  private final ElementType type;
  private final byte[] bytes;
  private final int hash;

  /** Throws {@link dev.twiddle.BadRowException} if the array is malformed. */
  public LiteralTable(ElementType type, Operand array) {
    this.type = type;
    this.bytes = array.toValue(type).row().array();
    this.hash = Arrays.hashCode(bytes);
  }

  public static LiteralTable of(Values values) {
    return new LiteralTable(values.type(), Operand.of(values::length, values::write));
  }

  @Override
  public ElementType type() {
    return type;
  }

  @Override
  public int length() {
    return bytes.length / type.bytes();
  }

  @Override
  public Values values(Evaluator evaluator) {
    return Values.read(type, row());
  }

  public ByteBuffer row() {
    return ByteBuffer.wrap(bytes).asReadOnlyBuffer().order(ByteOrder.nativeOrder());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof LiteralTable that
        && hash == that.hash
        && type.equals(that.type)
        && Arrays.equals(bytes, that.bytes);
  }

  @Override
  public int hashCode() {
    return hash;
  }
}
