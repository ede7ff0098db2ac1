package dev.twiddle.spark.internal.expression;

/** The examples that {@code DESCRIBE FUNCTION EXTENDED} shows. */
final class SqlExamples {
  /** A call, and its result as a string. */
  private static final String TABLE =
      """
    fft(array(1, 2)) -> {[3.0, -1.0], [0.0, 0.0]}
    ifft(array(3, -1)) -> {[1.0, 2.0], [0.0, 0.0]}
    rfft(array(1, 2, 3, 4)).re -> [10.0, -2.0, -2.0]
    irfft(array(3, -1)) -> [1.0, 2.0]
    fftn(array(1, 2, 3, 4), array(2, 2)).re -> [10.0, -2.0, -4.0, 0.0]
    ifftn(array(10, -2, -4, 0), array(2, 2)).re -> [1.0, 2.0, 3.0, 4.0]
    dct(array(1, 2, 3), type => 1) -> [8.0, -2.0, 0.0]
    idct(array(8, -2, 0), type => 1) -> [1.0, 2.0, 3.0]
    dst(array(3), type => 1) -> [6.0]
    idst(array(6), type => 1) -> [3.0]
    fftfreq(4, d => 0.5) -> [0.0, 0.5, -1.0, -0.5]
    rfftfreq(4, d => 0.5) -> [0.0, 0.5, 1.0]
    fftshift(array(0, 1, -1)) -> [-1.0, 0.0, 1.0]
    ifftshift(array(-1, 0, 1)) -> [0.0, 1.0, -1.0]
    complex_abs(named_struct('re', array(3), 'im', array(4))) -> [5.0]
    complex_angle(array(1, -1)) -> [0.0, 3.141592653589793]
    complex_conj(named_struct('re', array(3), 'im', array(4))) -> {[3.0], [-4.0]}
    complex_mul(named_struct('re', array(3), 'im', array(4)), array(2)) -> {[6.0], [8.0]}
    welch(array(1, -1, 1, -1), fs => 8, window => 'boxcar', nperseg => 4) -> {[0.0, 2.0, 4.0], [0.0, 0.0, 0.5]}
    spectrogram(array(1, -1, 2, -2), 8, 'boxcar', 2, scaling => 'spectrum').frames -> [{0.125, [0.0, 1.0]}, {0.375, [0.0, 4.0]}]
    get_window('hann', 2) -> [0.0, 1.0]
    spectral_peaks(named_struct('freq', array(0, 1, 2), 'power', array(0, 5, 1))) -> [{1.0, 5.0}]
    band_power(named_struct('freq', array(0, 1, 2), 'power', array(9, 5, 1)), 1, 2) -> 6.0
    fftconvolve(array(1, 2), array(1, 3)) -> [1.0, 5.0, 6.0]
    correlate(array(1, 2), array(3, 4)) -> [4.0, 11.0, 6.0]
    correlation_lags(3, 2) -> [-1, 0, 1, 2]
    hilbert(array(1, 1, -1, -1)).im -> [-1.0, 1.0, 1.0, -1.0]
    collect_signal(t, v) FROM VALUES (2, 6), (0, 5) AS readings(t, v) -> {0, 0.5, [5.0, 6.0], 0}
    decode_wav(unbase64('UklGRiYAAABXQVZFZm10IBAAAAABAAEAQB8AAIA+AAACABAAZGF0YQIAAAAAQA==')) -> {8000.0, 1, [0.5]}
    ntt(array(1, 2, 3, 4), 17) -> [10, 6, 15, 7]
    intt(array(10, 6, 15, 7), 17) -> [1, 2, 3, 4]
    poly_mul(array(1, 2), array(3, 4), modulus => 7) -> [3, 3, 1]
    bigint_mul(X'0100', X'03') = X'0300' -> true
    """;

  private SqlExamples() {}

  /** In Spark's layout, or empty for a user's own function. */
  static String of(String function, boolean lenient) {
    String prefix = SqlFunction.nameOf("", lenient);
    return TABLE
        .lines()
        .map(line -> prefix + line)
        .filter(line -> line.startsWith(function + "("))
        .map(
            line ->
                "\n    Examples:\n      > SELECT " + line.replace(" -> ", ";\n       ") + "\n  ")
        .findFirst()
        .orElse("");
  }
}
