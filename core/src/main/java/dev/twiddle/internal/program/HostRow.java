package dev.twiddle.internal.program;

import static java.util.Objects.requireNonNull;

import dev.twiddle.internal.function.PerRow;
import dev.twiddle.internal.function.RowOptions;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.ring.Values;
import dev.twiddle.internal.value.Frequencies;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the host keeps of a row until its epilogues have run. */
record HostRow(
    List<@Nullable RowOptions> options,
    Map<Integer, Frequencies> storedFrequencies,
    Program.Host host)
    implements PerRow.Row {
  @Override
  public RowOptions options(int slot) {
    return requireNonNull(options.get(slot));
  }

  @Override
  public Frequencies frequencies(int slot) {
    return requireNonNull(storedFrequencies.get(slot));
  }

  @Override
  public Values evaluate(Node node, List<ByteBuffer> inputs) {
    return host.evaluate(node, inputs::get);
  }
}
