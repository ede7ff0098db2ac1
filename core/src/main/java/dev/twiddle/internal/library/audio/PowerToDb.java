package dev.twiddle.internal.library.audio;

import static dev.twiddle.internal.graph.MathFunction.LOG10;
import static dev.twiddle.internal.graph.MathFunction.MAXIMUM;
import static dev.twiddle.internal.graph.Nodes.map;
import static dev.twiddle.internal.graph.Op.Basic.SUBTRACT;

import dev.twiddle.internal.function.Constants;
import dev.twiddle.internal.function.Declaration;
import dev.twiddle.internal.function.Invocation;
import dev.twiddle.internal.function.Lowered;
import dev.twiddle.internal.function.MatrixFunction;
import dev.twiddle.internal.function.Parameter;
import dev.twiddle.internal.function.RowFunction;
import dev.twiddle.internal.graph.Index;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Nodes;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.value.ValueType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Powers in decibels. It sees a matrix whole, since its floor follows the greatest of all elements.
 *
 * @param ref the power of 0 dB, or null for the greatest in the row
 */
public record PowerToDb(@Nullable Double ref, double amin, double topDb)
    implements AudioFunction, MatrixFunction {
  private static final String MAX = "max";

  private static final Parameter.Constant<Object> REF =
      Parameter.Constant.of("ref", Parameter.Form.REAL_OR_NAME, 1.0, PowerToDb::parseRef);
  private static final Parameter.Constant<Double> AMIN = Parameter.real("amin", 1e-10);
  private static final Parameter.Constant<Double> TOP_DB = Parameter.real("top_db", 80.0);

  public static final PowerToDb USUAL = of(Constants.NONE);

  public static final Declaration<RowFunction> POWER_TO_DB =
      Declaration.of("power_to_db", Parameter.signal("s"), REF, AMIN, TOP_DB)
          .summary("An array or a matrix of powers in decibels: 10 * log10(`s` / `ref`).")
          .details(
              """
              A power below `amin` counts as `amin`. `ref` may be `max`, for the greatest power in
              the row. No result lies more than `top_db` below the row's greatest, and `top_db` may
              be infinite.
              """)
          .example("power_to_db(array(0, 10, 1000), 'max')", "[-80.0, -20.0, 0.0]")
          .implementedBy(PowerToDb::of);

  public PowerToDb {
    if (ref != null && !Double.isFinite(ref)) {
      throw new IllegalArgumentException("ref must be finite, but is " + ref);
    }
    if (!(amin > 0 && Double.isFinite(amin))) {
      throw new IllegalArgumentException("amin must be finite and above zero, but is " + amin);
    }
    if (!(topDb >= 0)) {
      throw new IllegalArgumentException("top_db must be at least 0, but is " + topDb);
    }
  }

  private static PowerToDb of(Constants given) {
    return new PowerToDb(
        given.get(REF) instanceof Double power ? power : null, given.get(AMIN), given.get(TOP_DB));
  }

  private static Object parseRef(String name, Object given) {
    if (given instanceof Number power) {
      return power.doubleValue();
    }
    if (!MAX.equalsIgnoreCase(given.toString())) {
      throw new IllegalArgumentException(
          name + " must be a number or 'max', but is '" + given + "'");
    }
    return MAX;
  }

  @Override
  public String sqlName() {
    return POWER_TO_DB.name();
  }

  @Override
  public List<String> options() {
    return List.of(
        "ref => " + (ref == null ? "'max'" : ref),
        "amin => " + amin,
        "top_db => " + (Double.isFinite(topDb) ? topDb : "double('inf')"));
  }

  @Override
  public ValueType resultType(List<ValueType> operands) {
    return operands.get(0);
  }

  @Override
  public Lowered lower(Invocation call) {
    Lowered.Array s = call.operands().get(0);
    return new Lowered.Array(decibels(s.node()), s.lines(), null);
  }

  Node decibels(Node powers) {
    Real type = (Real) powers.type();
    int length = powers.length();
    Node peak = bels(Nodes.max(powers, length, 1));
    Node zero =
        ref == null ? peak : Nodes.filled(type, Math.log10(Math.max(amin, Math.abs(ref))), 1);
    Node levels = Nodes.scale(map(SUBTRACT, bels(powers), everywhere(zero, length)), 10);
    if (Double.isInfinite(topDb)) {
      return levels;
    }
    Node highest = Nodes.scale(map(SUBTRACT, peak, zero), 10);
    Node floor = map(SUBTRACT, highest, Nodes.filled(type, topDb, 1));
    return map(MAXIMUM, levels, everywhere(floor, length));
  }

  private Node bels(Node powers) {
    Real type = (Real) powers.type();
    // A smaller bound would be zero as a float, whose logarithm is infinite.
    double least = type == Real.FLOAT ? Math.max(amin, Float.MIN_VALUE) : amin;
    return map(LOG10, map(MAXIMUM, powers, Nodes.filled(type, least, powers.length())));
  }

  private static Node everywhere(Node number, int length) {
    return Nodes.gather(number, Index.of(0), length);
  }
}
