package dev.twiddle.internal.opencl.generator;

import static dev.twiddle.internal.graph.Index.Variable.POSITION;

import dev.twiddle.internal.graph.Index;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Op;
import dev.twiddle.internal.plan.Pass;
import dev.twiddle.internal.plan.ResidentPlan;
import dev.twiddle.internal.ring.Complex;
import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.ring.Real;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Prints the loads and stores of a pass, one element at a time, with all that is fused into them.
 * The kernel around it declares {@code row} and whichever index variables the pass uses.
 */
final class Memory {
  /** How a store reads its own pass's result. */
  @FunctionalInterface
  interface Transformed {
    String at(String position);
  }

  private final Code code;
  private final Parameters parameters;
  private final ResidentPlan plan;
  private final Dialect dialect;
  private int temporaries;

  Memory(Code code, Parameters parameters, ResidentPlan plan, Dialect dialect) {
    this.code = code;
    this.parameters = parameters;
    this.plan = plan;
    this.dialect = dialect;
  }

  /** Prints the steps to one element of a node, and returns the name of its value. */
  String load(Node node, Index position) {
    return evaluate(
        node,
        position,
        at -> {
          throw new IllegalStateException("a load reads the result of its own pass");
        });
  }

  /** The same for a node that reads the result of this pass. */
  String evaluate(Node node, Index position, Transformed transformed) {
    return new Scope(transformed).value(node, position);
  }

  void store(Node.Input target, Index position, String value) {
    String buffer = parameters.target(target, pointee(target));
    if (isSplit(target)) {
      code.line("%s = %s.x;", cell(buffer, target, position, 0), value);
      code.line("%s = %s.y;", cell(buffer, target, position, 1), value);
    } else {
      code.line("%s = %s;", cell(buffer, target, position, 0), value);
    }
  }

  private String read(Node.Input source, Index position) {
    String buffer = parameters.source(source, pointee(source));
    String first = cell(buffer, source, position, 0);
    return isSplit(source)
        ? "join(" + first + ", " + cell(buffer, source, position, 1) + ")"
        : first;
  }

  /** The offset of a row is 64-bit, since {@code row} is; offsets within it fit an int. */
  private String cell(String buffer, Node.Input input, Index position, int plane) {
    String line = !isSplit(input) ? "row" : plane == 0 ? "2 * row" : "(2 * row + 1)";
    String length = parameters.length(input, input.length());
    return Code.format("(%s + %s * %s)[%s]", buffer, line, length, print(position));
  }

  private boolean isSplit(Node.Input buffer) {
    return buffer.type().planes() == 2 && !plan.buffers().get(buffer.slot()).interleaved();
  }

  private String pointee(Node.Input buffer) {
    return isSplit(buffer) ? "scalar" : typeName(buffer.type());
  }

  /** Residues of another field are plain integers here. */
  private String typeName(ElementType type) {
    if (type.equals(dialect.ring())) {
      return "element";
    }
    return type instanceof Real ? "scalar" : type.scalarBytes() == Integer.BYTES ? "int" : "long";
  }

  private String print(Index index) {
    if (index instanceof Index.Literal literal) {
      return Long.toString(literal.value());
    }
    if (index instanceof Index.Variable variable) {
      return variable == Index.Variable.OFFSET
          ? parameters.offset()
          : variable.name().toLowerCase(Locale.ROOT);
    }
    Index.Binary binary = (Index.Binary) index;
    String left = operand(binary.left());
    String right = operand(binary.right());
    return switch (binary.operator()) {
      case PLUS -> left + " + " + right;
      case MINUS -> left + " - " + right;
      case TIMES -> left + " * " + right;
      case DIVIDED_BY -> left + " / " + right;
      case MODULO -> left + " % " + right;
      case MIN -> "min(" + left + ", " + right + ")";
      case BELOW -> left + " < " + right;
    };
  }

  private String operand(Index index) {
    return index instanceof Index.Binary ? "(" + print(index) + ")" : print(index);
  }

  /** One C block, in which each node is computed once for each position. */
  private final class Scope {
    private final Transformed transformed;
    private final IdentityHashMap<Node, Map<Index, String>> names = new IdentityHashMap<>();

    Scope(Transformed transformed) {
      this.transformed = transformed;
    }

    String value(Node node, Index position) {
      Map<Index, String> known = names.computeIfAbsent(node, n -> new HashMap<>());
      String name = known.get(position);
      if (name == null) {
        name =
            node instanceof Node.Gather gather
                ? gather(gather, gather.from().with(POSITION, position))
                : declare("const ", node, expression(node, position));
        known.put(position, name);
      }
      return name;
    }

    private String gather(Node.Gather gather, Index from) {
      Node source = gather.source();
      if (!gather.padded()) {
        return value(source, from);
      }
      String name = declare("", gather, "0");
      String end = parameters.length(source, source.length());
      code.when(
          List.of(print(from) + " < " + end),
          () -> code.line("%s = %s;", name, evaluate(source, from, transformed)));
      return name;
    }

    private String expression(Node node, Index position) {
      if (node instanceof Node.Input input) {
        return input.slot() == Pass.TRANSFORMED
            ? transformed.at(operand(position))
            : read(input, position);
      }
      if (node instanceof Node.Constant constant) {
        return parameters.table(constant.table()) + "[" + print(position) + "]";
      }
      List<String> operands = node.operands().stream().map(n -> value(n, position)).toList();
      if (node instanceof Node.Select select) {
        String condition = operand(select.condition().with(POSITION, position));
        return condition + " ? " + operands.get(0) + " : " + operands.get(1);
      }
      return step((Node.Elementwise) node, String.join(", ", operands));
    }

    private String step(Node.Elementwise step, String operands) {
      if (step.op() instanceof Op.Scale scale) {
        String factor = parameters.factor(scale, dialect);
        return step.type() instanceof Real
            ? operands + " * " + factor
            : (step.type() instanceof Complex ? "scale(" : "weigh(")
                + operands
                + ", "
                + factor
                + ")";
      }
      if (step.op() instanceof Op.Reduce) {
        return "reduce_" + typeName(step.operands().get(0).type()) + "(" + operands + ")";
      }
      Op.Basic op = (Op.Basic) step.op();
      return switch (op) {
        case COMPLEX -> "join(" + operands + ")";
        case FROM_REAL -> "join(" + operands + ", 0)";
        case REAL_PART -> operands + ".x";
        case IMAGINARY_PART -> operands + ".y";
        case ADD, SUBTRACT, WEIGH, CONJUGATE, TIMES_I, MAGNITUDE ->
            op.name().toLowerCase(Locale.ROOT) + "(" + operands + ")";
      };
    }

    private String declare(String qualifier, Node node, String expression) {
      String name = "x" + temporaries++;
      code.line("%s%s %s = %s;", qualifier, typeName(node.type()), name, expression);
      return name;
    }
  }
}
