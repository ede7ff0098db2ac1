package dev.twiddle.internal.user;

import dev.twiddle.Sampler;
import dev.twiddle.internal.array.ArrayForm;
import dev.twiddle.internal.batch.Operand;
import dev.twiddle.internal.graph.Table;
import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.ring.Values;
import dev.twiddle.internal.ring.Word;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One of the arguments that follow a user kernel's first four. */
public sealed interface KernelArgument extends Serializable {
  /** Its type in OpenCL C. */
  String typeName();

  /** An {@code Integer}, a {@code Long}, a {@code Float} or a {@code Double}. */
  record Scalar(Number value) implements KernelArgument {
    @Override
    public String typeName() {
      return value instanceof Integer
          ? "int"
          : value.getClass().getSimpleName().toLowerCase(Locale.ROOT);
    }

    public int bytes() {
      return value instanceof Long || value instanceof Double ? Long.BYTES : Integer.BYTES;
    }

    public long bits() {
      if (value instanceof Float single) {
        return Float.floatToRawIntBits(single);
      }
      return value instanceof Double wide ? Double.doubleToRawLongBits(wide) : value.longValue();
    }

    Scalar narrowed() {
      if (value instanceof Long integer && integer == integer.intValue()) {
        return new Scalar(integer.intValue());
      }
      if (value instanceof Double real
          && Double.isFinite(real) == Float.isFinite(real.floatValue())) {
        return new Scalar(real.floatValue());
      }
      if (bytes() == Long.BYTES) {
        throw new IllegalArgumentException(
            "force32BitArgs is on, and the " + typeName() + " " + value + " does not fit 32 bits");
      }
      return this;
    }
  }

  /**
   * A constant array. Its copies on every executor are equal, so a device keeps it between tasks.
   */
  final class Constants implements KernelArgument, Table {
    private static final long serialVersionUID = 1;

    private final UUID identity = UUID.randomUUID();
    private final ElementType type;
    private final byte[] bytes;

    public <A> Constants(ArrayForm<A> form, A array) {
      Operand operand = form.operand(array);
      if (operand.length() == 0) {
        throw new IllegalArgumentException("a constant array must not be empty");
      }
      type = form.type();
      bytes = new byte[Math.multiplyExact(operand.length(), type.bytes())];
      operand.copyTo(row());
    }

    @Override
    public String typeName() {
      return (type.isFloating()
              ? (type == Real.FLOAT ? "float" : "double")
              : (type == Word.INT ? "int" : "long"))
          + "*";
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
    public Values values() {
      return Values.read(type, row());
    }

    private ByteBuffer row() {
      return ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder());
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Constants that && identity.equals(that.identity);
    }

    @Override
    public int hashCode() {
      return identity.hashCode();
    }
  }

  record Sampling(Sampler.Filter filter, Sampler.Addressing addressing, boolean normalized)
      implements KernelArgument {
    public Sampling {
      if (!normalized
          && (addressing == Sampler.Addressing.REPEAT
              || addressing == Sampler.Addressing.MIRRORED_REPEAT)) {
        throw new IllegalArgumentException(addressing + " needs normalized coordinates");
      }
    }

    @Override
    public String typeName() {
      return "sampler_t";
    }
  }
}
