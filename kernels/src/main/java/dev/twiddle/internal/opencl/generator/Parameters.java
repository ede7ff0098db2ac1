package dev.twiddle.internal.opencl.generator;

import static java.util.stream.Collectors.joining;

import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Op;
import dev.twiddle.internal.graph.RaggedAxis;
import dev.twiddle.internal.graph.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Collects a kernel's parameters as its body asks for them. Each method returns a C name. */
final class Parameters {
  private record Parameter(String type, String name, Argument argument) {}

  private final Map<Object, Parameter> byKey = new LinkedHashMap<>();
  private final Map<String, Integer> uses = new HashMap<>();

  private final List<RaggedAxis> axes;
  private final List<RaggedRows> located = new ArrayList<>();

  Parameters(List<RaggedAxis> axes) {
    this.axes = axes;
  }

  RaggedRows along(RaggedAxis axis) {
    return new RaggedRows(this, axis, axes.indexOf(axis));
  }

  /** Notes that the kernel needs its row's place along an axis, and gives that axis a number. */
  int locate(RaggedRows rows) {
    if (!located.contains(rows)) {
      located.add(rows);
    }
    return located.indexOf(rows) + 1;
  }

  List<RaggedRows> located() {
    return List.copyOf(located);
  }

  String commonExtent(RaggedAxis axis) {
    Argument argument = new Argument.CommonExtent(axis);
    return numbered(argument, "const int", "common", argument);
  }

  String offsets() {
    return named("__global const int *restrict", "offsets", Argument.PerLaunch.ROW_OFFSETS);
  }

  String source(Node.Input buffer, String elementType) {
    Argument argument = new Argument.Buffer(buffer.slot());
    return numbered(argument, "__global const " + elementType + " *restrict", "source", argument);
  }

  String target(Node.Input buffer, String elementType) {
    Argument argument = new Argument.Buffer(buffer.slot());
    return named("__global " + elementType + " *restrict", "target", argument);
  }

  String table(Table table, String elementType) {
    return numbered(
        List.of(table, elementType),
        "__global const " + elementType + " *restrict",
        "table",
        new Argument.Constants(table));
  }

  /** A number in an index. */
  String number(long value) {
    Argument argument = new Argument.Value(Math.toIntExact(value), Integer.BYTES);
    return numbered(argument, "const int", "number", argument);
  }

  /** A number that an index is compared with. */
  String bound(long value) {
    return length(value, Math.toIntExact(value));
  }

  /** A length that the kernel is not specialised for. Equal keys share one parameter. */
  String length(Object key, int length) {
    return numbered(key, "const int", "length", new Argument.Value(length, Integer.BYTES));
  }

  String factor(Op.Scale scale, long bits, int bytes) {
    return numbered(scale, "const scalar", "factor", new Argument.Value(bits, bytes));
  }

  String rows() {
    return named("const int", "rows", Argument.PerLaunch.ROWS);
  }

  String offset() {
    return named("const long", "offset", Argument.PerLaunch.OFFSET);
  }

  String declarations() {
    return byKey.values().stream()
        .map(p -> "\n    " + p.type() + " " + p.name())
        .collect(joining(","));
  }

  List<Argument> arguments() {
    return byKey.values().stream().map(Parameter::argument).toList();
  }

  private String named(String type, String name, Argument argument) {
    return byKey.computeIfAbsent(name, k -> new Parameter(type, name, argument)).name();
  }

  private String numbered(Object key, String type, String stem, Argument argument) {
    return byKey
        .computeIfAbsent(
            key, k -> new Parameter(type, stem + uses.merge(stem, 1, Integer::sum), argument))
        .name();
  }
}
