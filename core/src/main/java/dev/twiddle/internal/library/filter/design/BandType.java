package dev.twiddle.internal.library.filter.design;

import java.util.Arrays;
import java.util.Locale;

/** Which frequencies a filter passes. */
public enum BandType {
  LOWPASS("low|lp|l"),
  HIGHPASS("high|hp|h"),
  BANDPASS("band|pass|bp"),
  BANDSTOP("stop|bands|bs");

  /** A regular expression for scipy's abbreviations. */
  private final String abbreviations;

  BandType(String abbreviations) {
    this.abbreviations = abbreviations;
  }

  /** Reads a name or an abbreviation, in any letter case. */
  public static BandType parse(String text) {
    for (BandType type : values()) {
      if (text.toLowerCase(Locale.ROOT).matches(type + "|" + type.abbreviations)) {
        return type;
      }
    }
    throw new IllegalArgumentException(
        "btype must be one of " + Arrays.toString(values()) + ", but is '" + text + "'");
  }

  /** The count of its critical frequencies. */
  int edges() {
    return this == LOWPASS || this == HIGHPASS ? 1 : 2;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
