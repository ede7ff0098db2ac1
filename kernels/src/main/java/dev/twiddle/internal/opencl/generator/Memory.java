package dev.twiddle.internal.opencl.generator;

import static dev.twiddle.internal.graph.Index.Variable.POSITION;

import dev.twiddle.internal.graph.Bands;
import dev.twiddle.internal.graph.Bounds;
import dev.twiddle.internal.graph.Index;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.NodeVisitor;
import dev.twiddle.internal.graph.Nodes;
import dev.twiddle.internal.graph.RaggedAxis;
import dev.twiddle.internal.graph.Shape;
import dev.twiddle.internal.plan.Access;
import dev.twiddle.internal.plan.KernelShape;
import dev.twiddle.internal.plan.Pass;
import dev.twiddle.internal.plan.ResidentPlan;
import dev.twiddle.internal.ring.Complex;
import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.ring.Real;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Prints the loads and stores of a pass, one element at a time, with all that is fused into them.
 * The kernel around it declares {@code row} and whichever index variables the pass uses.
 */
final class Memory {
  private final Code code;
  private final Parameters parameters;
  private final ResidentPlan plan;
  private final Dialect dialect;
  private final Consumer<String> includes;
  private final Steps steps;
  private int temporaries;

  Memory(
      Code code,
      Parameters parameters,
      ResidentPlan plan,
      Dialect dialect,
      Consumer<String> includes) {
    this.code = code;
    this.parameters = parameters;
    this.plan = plan;
    this.dialect = dialect;
    this.includes = includes;
    this.steps = new Steps(parameters, plan.shape(), dialect, includes);
  }

  /** Prints the steps to one element of a load, and returns the name of its value. */
  String load(Access load) {
    return evaluate(
        load,
        at -> {
          throw new IllegalStateException("a load reads the result of its own pass");
        });
  }

  /**
   * The same for a store.
   *
   * @param transformed gives the result of this pass at a position in the row
   */
  String evaluate(Access access, Function<Index, String> transformed) {
    Indices indices = indices(access);
    return new Scope(indices, transformed)
        .value(access.value(), indices.simplify(access.position()));
  }

  void store(Node.Input target, Access store, String value) {
    Indices indices = indices(store);
    String buffer = parameters.target(target, pointee(target));
    String position = indices.print(indices.simplify(store.position()));
    if (isSplit(target)) {
      code.line("%s = %s.x;", cell(buffer, target, position, 0), value);
      code.line("%s = %s.y;", cell(buffer, target, position, 1), value);
    } else if (isNarrow(target.type()) && target.type() instanceof Complex) {
      code.line("%s = convert_float2(%s);", cell(buffer, target, position, 0), value);
    } else {
      code.line("%s = %s;", cell(buffer, target, position, 0), value);
    }
  }

  /** The address at which the kernel's {@code row} of a real source starts. */
  String currentRow(Node.Input source) {
    return "&" + read(source, "0");
  }

  String print(Index index) {
    return new Indices(parameters, Bounds.NONE).print(index);
  }

  /** The address at which a row of a source starts. */
  String sourceRow(Node.Input source, String row) {
    return rowStart(parameters.source(source, pointee(source)), source, row);
  }

  String targetRow(Node.Input target, String row) {
    return rowStart(parameters.target(target, pointee(target)), target, row);
  }

  /** Runs the body only for the elements of an access that exist. */
  void ifExists(Access access, Runnable body) {
    Indices indices =
        new Indices(parameters, access.bounds().with(Index.Variable.POINT, access.points()));
    code.when(indices.conditions(indices.simplify(access.when())), body);
  }

  /** A position in the row as one in the current line, whose block has this many points. */
  String withinLine(Access access, Index position, int points) {
    Indices indices = indices(access);
    return indices.operand(indices.simplify(position.minus(Index.Variable.BLOCK.times(points))));
  }

  private Indices indices(Access access) {
    return new Indices(parameters, access.bounds());
  }

  private String read(Node.Input source, String position) {
    String buffer = parameters.source(source, pointee(source));
    String first = cell(buffer, source, position, 0);
    if (isSplit(source)) {
      return "join(" + first + ", " + cell(buffer, source, position, 1) + ")";
    }
    return widened(source.type(), first);
  }

  private String read(Node.Constant constant, String position) {
    if (constant.type() instanceof Complex complex && plan.shape() instanceof KernelShape.Lanes) {
      // A CPU's compiler does not vectorise a loop that loads a vector.
      String parts = parameters.table(constant.table(), storedName(complex.real()));
      return Code.format("join(%1$s[2 * (%2$s)], %1$s[2 * (%2$s) + 1])", parts, position);
    }
    String table = parameters.table(constant.table(), storedName(constant.type()));
    return widened(constant.type(), table + "[" + position + "]");
  }

  /** A kernel of doubles computes its steps on floats in double too. C widens a real by itself. */
  private String widened(ElementType type, String value) {
    return isNarrow(type) && type instanceof Complex ? "convert_double2(" + value + ")" : value;
  }

  /** The offset of a row is 64-bit, since {@code row} is; offsets within it fit an int. */
  private String cell(String buffer, Node.Input input, String position, int plane) {
    RaggedAxis axis = input.axis();
    if (axis != null) {
      RaggedRows rows = parameters.along(axis);
      String width = parameters.length(input, axis.widthOf(input));
      String start = (isSplit(input) ? "2 * " : "") + rows.start(width);
      String skipped = plane == 0 ? "" : " + " + rows.extent() + " * " + width;
      return Code.format("(%s + %s%s)[%s]", buffer, start, skipped, position);
    }
    String line = !isSplit(input) ? "row" : plane == 0 ? "2 * row" : "(2 * row + 1)";
    String length = parameters.length(input, input.length());
    return Code.format("(%s + %s * %s)[%s]", buffer, line, length, position);
  }

  private String rowStart(String buffer, Node.Input input, String row) {
    return Code.format(
        "%s + %s(%s) * %s",
        buffer, isSplit(input) ? "2 * " : "", row, parameters.length(input, input.length()));
  }

  private boolean isSplit(Node.Input buffer) {
    return buffer.type().planes() == 2 && !plan.buffers().get(buffer.slot()).interleaved();
  }

  private boolean isNarrow(ElementType type) {
    return type.isFloating() && type.scalarBytes() < dialect.ring().scalarBytes();
  }

  private String pointee(Node.Input buffer) {
    return storedName(isSplit(buffer) ? Real.precisionOf(buffer.type()) : buffer.type());
  }

  private String storedName(ElementType type) {
    return !isNarrow(type) ? typeName(type) : type instanceof Real ? "float" : "float2";
  }

  /** Residues of another field are plain integers here. */
  private String typeName(ElementType type) {
    if (type instanceof Complex || type.equals(dialect.ring())) {
      return "element";
    }
    return type instanceof Real ? "scalar" : integerName(type);
  }

  static String integerName(ElementType type) {
    return type.words() > 1 ? "uint8" : type.scalarBytes() == Integer.BYTES ? "int" : "long";
  }

  /** One C block, in which each node is computed once for each position. */
  private final class Scope {
    private final Indices indices;
    private final Function<Index, String> transformed;
    private final IdentityHashMap<Node, Map<Index, String>> names = new IdentityHashMap<>();

    Scope(Indices indices, Function<Index, String> transformed) {
      this.indices = indices;
      this.transformed = transformed;
    }

    String value(Node node, Index position) {
      Map<Index, String> known = names.computeIfAbsent(node, n -> new HashMap<>());
      String name = known.get(position);
      if (name == null) {
        name = node.accept(new Element(position));
        known.put(position, name);
      }
      return name;
    }

    private Index at(Index index, Index position) {
      return indices.simplify(index.with(POSITION, position));
    }

    private String gathered(Node.Gather gather, Index from, Index when) {
      if (when.equals(Index.always())) {
        return value(gather.source(), from);
      }
      String name = declare("", gather, "0");
      Scope inner = new Scope(indices, transformed);
      code.when(
          indices.conditions(when),
          () -> code.line("%s = %s;", name, inner.value(gather.source(), from)));
      return name;
    }

    /** Prints the steps to a node's element at one position, and gives the name of its value. */
    private final class Element implements NodeVisitor.Pointwise<String> {
      private final Index position;

      Element(Index position) {
        this.position = position;
      }

      @Override
      public String input(Node.Input input) {
        return define(
            input,
            input.slot() == Pass.TRANSFORMED
                ? transformed.apply(position)
                : read(input, indices.print(position)));
      }

      @Override
      public String constant(Node.Constant constant) {
        return define(constant, read(constant, indices.print(position)));
      }

      @Override
      public String tabulated(Node.Tabulated tabulated) {
        return define(tabulated, print(tabulated.index()));
      }

      @Override
      public String elementwise(Node.Elementwise node) {
        return define(
            node,
            steps.print(node, node.operands().stream().map(n -> value(n, position)).toList()));
      }

      @Override
      public String gather(Node.Gather gather) {
        return gathered(
            gather,
            at(gather.from(), position),
            indices.simplifyGuard(gather.when().with(POSITION, position)));
      }

      /** The planner has left the source in a buffer or a table. */
      @Override
      public String take(Node.Take take) {
        String place = value(take.positions(), position);
        return define(
            take,
            take.source() instanceof Node.Input buffer
                ? read(buffer, place)
                : read((Node.Constant) take.source(), place));
      }

      /** The planner has left the source in a buffer. */
      @Override
      public String banded(Node.Banded product) {
        if (Polyphase.serves(product, plan.shape())) {
          return define(product, Polyphase.RESULT);
        }
        includes.accept("banded.cl");
        Bands bands = product.bands();
        Shape blocks = new Shape(product.blocks(), product.resultBlock());
        Index size =
            product.isAlongRaggedAxis()
                ? Nodes.lengthOf(product.source())
                : Index.of(product.sourceBlock());
        return define(
            product,
            Code.format(
                "band_product(&%s, %s, %s, %s, %s, %s, %s)",
                read(
                    (Node.Input) product.source(),
                    print(blocks.line().times(product.sourceBlock()))),
                print(size),
                print(blocks.point().dividedBy(bands.count()).times(bands.step())),
                print(blocks.point().modulo(bands.count())),
                parameters.table(bands.starts(), "int"),
                parameters.table(bands.offsets(), "int"),
                parameters.table(bands.weights(), "scalar")));
      }

      private String print(Index index) {
        return indices.print(at(index, position));
      }

      @Override
      public String collective(Node node) {
        throw new IllegalArgumentException(
            node.getClass().getSimpleName() + " needs a pass of its own");
      }

      private String define(Node node, String expression) {
        return declare("const ", node, expression);
      }
    }

    private String declare(String qualifier, Node node, String expression) {
      String name = "x" + temporaries++;
      code.line("%s%s %s = %s;", qualifier, typeName(node.type()), name, expression);
      return name;
    }
  }
}
