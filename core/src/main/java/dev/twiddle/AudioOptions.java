package dev.twiddle;

import static dev.twiddle.internal.Preconditions.checkNotNull;

import dev.twiddle.internal.array.Facade;
import dev.twiddle.internal.function.Constants;
import dev.twiddle.internal.function.Parameter;
import dev.twiddle.internal.library.audio.AudioParameters;

/**
 * The options of {@code stft}, {@code istft}, {@code melspectrogram} and {@code mfcc}. Each {@code
 * with} method returns a changed copy. They are checked together when they are used, and one that
 * the function lacks is an error.
 */
public final class AudioOptions extends Facade<Constants> {
  private static final long serialVersionUID = 1;

  private AudioOptions(Constants given) {
    super(given);
  }

  /** librosa's defaults for whichever function takes them. */
  public static AudioOptions defaults() {
    return new AudioOptions(Constants.NONE);
  }

  /** Sets the samples in a frame, which is the length of its transform. */
  public AudioOptions withNFft(int nFft) {
    return with(AudioParameters.N_FFT, nFft);
  }

  /** Sets the samples from one frame's start to the next one's. */
  public AudioOptions withHopLength(int hopLength) {
    return with(AudioParameters.HOP_LENGTH, hopLength);
  }

  /** Sets the length of the window, which lies in the middle of its frame. */
  public AudioOptions withWinLength(int winLength) {
    return with(AudioParameters.WIN_LENGTH, winLength);
  }

  /** Sets a window by its name in SQL, such as {@code hann} or {@code kaiser(8)}. */
  public AudioOptions withWindow(String name) {
    checkNotNull(name, "name");
    return with(AudioParameters.WINDOW, name);
  }

  /** Sets a window of your own, whose length is the default {@code win_length}. */
  public AudioOptions withWindow(double[] weights) {
    checkNotNull(weights, "weights");
    return with(AudioParameters.WINDOW, weights.clone());
  }

  /** Sets whether half a frame is added at each end of the signal. */
  public AudioOptions withCenter(boolean center) {
    return with(AudioParameters.CENTER, center);
  }

  public AudioOptions withPadMode(PadMode padMode) {
    checkNotNull(padMode, "padMode");
    return with(AudioParameters.PAD_MODE, padMode);
  }

  /** Sets the exponent of the magnitudes that a mel bank sums. */
  public AudioOptions withPower(double power) {
    return with(AudioParameters.POWER, power);
  }

  /** Sets the count of mel bands. */
  public AudioOptions withNMels(int nMels) {
    return with(AudioParameters.N_MELS, nMels);
  }

  /** Sets whether the mel scale is HTK's, or else Slaney's. */
  public AudioOptions withHtk(boolean htk) {
    return with(AudioParameters.HTK, htk);
  }

  /** Sets the frequency at which the lowest mel band starts. */
  public AudioOptions withFmin(double fmin) {
    return with(AudioParameters.CONSTANT_FMIN, fmin);
  }

  /** Sets the frequency at which the highest mel band ends. */
  public AudioOptions withFmax(double fmax) {
    return with(AudioParameters.CONSTANT_FMAX, fmax);
  }

  public AudioOptions withNorm(MelNorm norm) {
    return with(AudioParameters.NORM, norm);
  }

  /** Sets the count of cepstral coefficients. */
  public AudioOptions withNMfcc(int nMfcc) {
    return with(AudioParameters.N_MFCC, nMfcc);
  }

  /** Sets the length of the sine that weighs the cepstral coefficients, or 0 for none. */
  public AudioOptions withLifter(double lifter) {
    return with(AudioParameters.LIFTER, lifter);
  }

  /** Sets the length that {@code istft} cuts or pads its result to. */
  public AudioOptions withLength(int length) {
    return with(AudioParameters.CONSTANT_LENGTH, length);
  }

  private AudioOptions with(Parameter.Constant<?> option, Object value) {
    return new AudioOptions(insideOf(this).with(option, value));
  }
}
