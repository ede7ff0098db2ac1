package dev.twiddle.spark.internal.recording;

import dev.twiddle.internal.memory.HostMemory;
import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.value.ArrayValue;
import dev.twiddle.internal.value.Operand;

/** A task's room for one array at a time, which serves again for the next. */
final class Scratch {
  private ArrayValue room;

  Scratch(ElementType type) {
    room = ArrayValue.onHeap(type, 0);
  }

  ArrayValue take(int length) {
    if (room.length() < length) {
      room = ArrayValue.onHeap(room.type(), length);
    }
    return new ArrayValue(
        room.type(), HostMemory.slice(room.row(), 0, (long) length * room.type().bytes()));
  }

  ArrayValue copyOf(Operand samples) {
    ArrayValue copy = take(samples.length());
    samples.copyTo(copy.row());
    return copy;
  }
}
