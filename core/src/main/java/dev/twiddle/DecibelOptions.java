package dev.twiddle;

import dev.twiddle.internal.library.audio.PowerToDb;
import java.io.Serializable;

/** The options of {@code power_to_db}. Each {@code with} method returns a changed copy. */
public final class DecibelOptions implements Serializable {
  private static final long serialVersionUID = 1;

  final PowerToDb function;

  private DecibelOptions(PowerToDb function) {
    this.function = function;
  }

  /** A {@code ref} of 1, an {@code amin} of 1e-10 and a {@code top_db} of 80. */
  public static DecibelOptions defaults() {
    return new DecibelOptions(PowerToDb.USUAL);
  }

  /** Sets the power of 0 dB. */
  public DecibelOptions withRef(double ref) {
    return new DecibelOptions(new PowerToDb(ref, function.amin(), function.topDb()));
  }

  /** Makes each row's greatest power its 0 dB. */
  public DecibelOptions withRefMax() {
    return new DecibelOptions(new PowerToDb(null, function.amin(), function.topDb()));
  }

  /** Sets the power that all smaller ones count as. */
  public DecibelOptions withAmin(double amin) {
    return new DecibelOptions(new PowerToDb(function.ref(), amin, function.topDb()));
  }

  /** Sets how far a result may lie below its row's greatest. It may be infinite. */
  public DecibelOptions withTopDb(double topDb) {
    return new DecibelOptions(new PowerToDb(function.ref(), function.amin(), topDb));
  }
}
