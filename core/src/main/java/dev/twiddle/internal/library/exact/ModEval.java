package dev.twiddle.internal.library.exact;

import dev.twiddle.internal.formula.Formula;
import dev.twiddle.internal.function.Declaration;
import dev.twiddle.internal.function.Domain;
import dev.twiddle.internal.function.FormulaFunction;
import dev.twiddle.internal.function.Invocation;
import dev.twiddle.internal.function.Lowered;
import dev.twiddle.internal.function.Parameter;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.ring.Modulo;
import dev.twiddle.internal.ring.Word;
import dev.twiddle.internal.value.RowLimit;
import dev.twiddle.internal.value.ValueType;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A formula over residues.
 *
 * @param modulus null if each row brings its own
 * @param operands the type of each of the formula's parameters
 * @param sizes the places of the numbers among them that shape the graph, as an exponent does
 */
public record ModEval(
    Formula formula,
    @Nullable Modulo modulus,
    List<ValueType> operands,
    Set<Integer> sizes,
    boolean givesArray)
    implements FormulaFunction {
  public static final Declaration<Untyped> MOD_EVAL =
      Declaration.of(
              "mod_eval",
              Parameter.FORMULA,
              Ntt.MODULUS,
              new Parameter.Operands(Parameter.Form.RESIDUES))
          .summary("Computes a formula in numpy's notation over the residues of any modulus.")
          .details(
              """
              It has `+ - * / **`, slices, `sum`, `prod`, `cumsum`, `cumprod`, `roll`, `flip`,
              `concatenate`, `len`, `arange` and `polyval`. A divisor with no inverse makes a bad row.
              """)
          .example("mod_eval('(a, k) -> a * a + 1 / k', 17, array(1, 2, 3), 2)", "[10, 13, 1]")
          .implementedBy(
              given ->
                  untyped(
                      given.get(Parameter.FORMULA),
                      given.isByRow(Ntt.MODULUS) ? null : given.get(Ntt.MODULUS)));

  /** Throws {@link dev.twiddle.internal.formula.FormulaException} at a mistake in the formula. */
  public static ModEval of(Formula formula, @Nullable Modulo modulus, List<ValueType> operands) {
    ResidueCompiler compiler = new ResidueCompiler(formula, operands);
    boolean givesArray = compiler.compile(formula.body()).isArray();
    return new ModEval(
        formula, modulus, List.copyOf(operands), compiler.integers.sizes(), givesArray);
  }

  private static Untyped untyped(Formula formula, @Nullable Modulo modulus) {
    return new Untyped(
        formula, PolyMul.domainOf(modulus), operands -> of(formula, modulus, operands));
  }

  @Override
  public String sqlName() {
    return MOD_EVAL.name();
  }

  @Override
  public Domain domain() {
    return PolyMul.domainOf(modulus);
  }

  @Override
  public List<String> options() {
    return Stream.ofNullable(modulus).map(Modulo::toString).toList();
  }

  @Override
  public ValueType type() {
    Word word = modulus == null ? Word.LONG : modulus.word();
    return givesArray ? ValueType.vector(word) : new ValueType.Scalar(word);
  }

  /** The host reduces each number, since one may be wider than any residue. */
  @Override
  public Optional<Parameter.Form> asOption(int operand) {
    return operands.get(operand) instanceof ValueType.Scalar
        ? Optional.of(sizes.contains(operand) ? Parameter.Form.LENGTH : Parameter.Form.BIG_INTEGER)
        : Optional.empty();
  }

  @Override
  public boolean takesEmptyArrays() {
    return true;
  }

  @Override
  public Lowered lower(Invocation call) {
    List<Long> given = call.sizes();
    ResidueRows rows =
        modulus == null
            ? new ResidueRows(
                this, call, ModulusByRow.of(given, each -> each), given.subList(1, given.size()))
            : new ResidueRows(this, call, modulus, given);
    Node result = new ResidueCompiler(formula, operands).compile(formula.body()).of(rows);
    RowLimit.check("a result", result.type(), result.length());
    return Lowered.vector(modulus == null ? ModulusByRow.asLongs(result) : result);
  }

  @Override
  public void checkValues(ElementType type, ByteBuffer operand) {
    Ntt.checkSigns(modulus == null ? null : modulus.fieldIfPrime(), type, operand);
  }
}
