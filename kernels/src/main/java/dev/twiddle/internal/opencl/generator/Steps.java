package dev.twiddle.internal.opencl.generator;

import dev.twiddle.internal.graph.FieldPower;
import dev.twiddle.internal.graph.IntegerFunction;
import dev.twiddle.internal.graph.Integral;
import dev.twiddle.internal.graph.MathFunction;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Op;
import dev.twiddle.internal.plan.KernelShape;
import dev.twiddle.internal.ring.Complex;
import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.ring.Real;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Prints element-wise steps as expressions. */
final class Steps {
  private final Parameters parameters;
  private final KernelShape shape;
  private final Dialect dialect;
  private final Consumer<String> includes;

  /** A step that needs the functions of a resource gives its name to {@code includes}. */
  Steps(Parameters parameters, KernelShape shape, Dialect dialect, Consumer<String> includes) {
    this.parameters = parameters;
    this.shape = shape;
    this.dialect = dialect;
    this.includes = includes;
  }

  String print(Node.Elementwise step, List<String> operands) {
    String all = String.join(", ", operands);
    boolean real = step.type() instanceof Real;
    if (step.op() instanceof Op.Scale scale) {
      String factor = dialect.factor(scale, parameters);
      String function = step.type() instanceof Complex ? "scale" : "weigh";
      return real ? all + " * " + factor : function + "(" + all + ", " + factor + ")";
    }
    if (step.op() instanceof MathFunction function) {
      return nameOf(function) + "(" + all + ")";
    }
    if (step.op() instanceof IntegerFunction function) {
      includes.accept("longs.cl");
      return "long_" + function.name().toLowerCase(Locale.ROOT) + "(" + all + ")";
    }
    if (step.op() instanceof Op.ToReal) {
      return "(scalar)" + all;
    }
    if (step.op() instanceof Op.Reduce) {
      return "reduce_" + Memory.integerName(step.operands().get(0).type()) + "(" + all + ")";
    }
    if (step.op() instanceof FieldPower power) {
      return FieldDialect.power(all, power.exponent());
    }
    if (step.op() instanceof Integral integral) {
      Stream<String> constants =
          integral.constants().stream().map(constant -> Code.format("0x%xul", constant));
      return "integer_"
          + integral.kind().name().toLowerCase(Locale.ROOT)
          + Stream.concat(operands.stream(), constants).collect(Collectors.joining(", ", "(", ")"));
    }
    Op.Basic op = (Op.Basic) step.op();
    String call = op.name().toLowerCase(Locale.ROOT) + "(" + all + ")";
    return switch (op) {
      case ADD -> real ? String.join(" + ", operands) : call;
      case SUBTRACT -> real ? String.join(" - ", operands) : call;
      case WEIGH, MULTIPLY ->
          real
              ? String.join(" * ", operands)
              : step.type() instanceof Complex ? "weigh(" + all + ")" : call;
      case DIVIDE -> String.join(" / ", operands);
      case COMPLEX -> "join(" + all + ")";
      case FROM_REAL -> "join(" + all + ", 0)";
      case REAL_PART -> all + ".x";
      case IMAGINARY_PART -> all + ".y";
      case WIDEN -> all;
      case NARROW -> "(float)" + all;
      case TO_INTEGER -> "convert_long_sat(" + all + ")";
      case EQUAL -> String.join(" == ", operands);
      case LESS -> String.join(" < ", operands);
      case AT_MOST -> String.join(" <= ", operands);
      case CHOOSE -> choose(step.type(), operands.get(2), operands.get(0), operands.get(1));
      case CONJUGATE, TIMES_I, MAGNITUDE, SQUARED_MAGNITUDE, ANGLE -> call;
    };
  }

  /** A choice between two vectors would keep a CPU's compiler from vectorising the loop. */
  private String choose(ElementType type, String condition, String chosen, String other) {
    return type instanceof Complex && shape instanceof KernelShape.Lanes
        ? Code.format(
            "join(%1$s ? %2$s.x : %3$s.x, %1$s ? %2$s.y : %3$s.y)", condition, chosen, other)
        : condition + " ? " + chosen + " : " + other;
  }

  private String nameOf(MathFunction function) {
    String name = function.name().toLowerCase(Locale.ROOT);
    return switch (function) {
      case ABS -> "fabs";
      case MINIMUM, MAXIMUM, MODULO -> {
        includes.accept("math.cl");
        yield "real_" + name;
      }
      case LOG, LOG2, LOG10 -> {
        if (shape instanceof KernelShape.Registers) {
          yield name;
        }
        includes.accept("logarithm.cl");
        yield "real_" + name;
      }
      default -> name;
    };
  }
}
