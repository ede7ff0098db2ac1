package dev.twiddle.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.twiddle.Wav;
import dev.twiddle.spark.TwiddlePlugin;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import javax.sound.sampled.AudioFileFormat;
import javax.sound.sampled.AudioFormat;
import javax.sound.sampled.AudioInputStream;
import javax.sound.sampled.AudioSystem;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

/** The examples, from their flags to their output. */
class ExamplesTest {
  @TempDir Path folder;

  /** What the example printed, its errors included. */
  private String run(String example, Object... flags) {
    List<String> arguments = new ArrayList<>(List.of(example));
    if (List.of(
            "spectrum", "spectrogram", "matched-filter", "bearing", "audio-features", "heart-rate")
        .contains(example)) {
      arguments.add("--output=" + folder.resolve("out.png"));
    }
    for (String setting :
        List.of(
            "spark.master=local[2]",
            "spark.ui.enabled=false",
            "spark.plugins=" + TwiddlePlugin.class.getName())) {
      arguments.addAll(List.of("--conf", setting));
    }
    Stream.of(flags).map(Object::toString).forEach(arguments::add);
    PrintStream console = System.out;
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    System.setOut(new PrintStream(printed, true, UTF_8));
    try {
      CommandLine command = Main.commandLine().setErr(new PrintWriter(printed, true, UTF_8));
      int status = command.execute(arguments.toArray(String[]::new));
      return printed.toString(UTF_8) + "status " + status;
    } finally {
      System.setOut(console);
    }
  }

  @Test
  void theFleetsFaultyBearingIsFoundOnTheDevice() {
    assertThat(run("spectrum"))
        .contains(
            "12 rows on an OpenCL device",
            "machine 07 stands out most from the median, at: 1404.00 Hz",
            "status 0");
    assertThat(folder.resolve("out.png")).isNotEmptyFile();
  }

  @Test
  void theGearsWhineRisesWithTheMachine() {
    assertThat(run("spectrogram"))
        .contains(
            "1023 frames, strongest at 80.00 Hz (4.00 s), 240.0 Hz (12.0 s), 416.0 Hz (20.0 s)",
            "status 0");
  }

  @Test
  @Tag("slow")
  void theBuriedChirpGivesTheDelay() {
    assertThat(run("matched-filter"))
        .contains("starts at 20.0000 s", "microphone 2 follows microphone 1 by 7.32 ms");
  }

  @Test
  @Tag("slow")
  void theEnvelopeTellsWhichPartOfWhichBearingHasAPit() {
    assertThat(run("bearing", "--conf=spark.twiddle.backend=jvm"))
        .contains("simulation", "outer race 108.0 Hz, inner race 162.0 Hz, ball 144.0 Hz")
        .contains("spectrum: machine 07 (outer race).", "status 0");
    assertThat(run("bearing", "--fmin=1300", "--fmax=1500"))
        .contains("must be 324.0 Hz wide", "status 1");
  }

  @Test
  @Tag("slow")
  void eachVowelIsMostLikeItselfInTheOtherVoice() throws IOException {
    String report = run("audio-features", "--conf=spark.twiddle.backend=jvm");
    assertThat(report).contains("simulation", "status 0");
    for (String vowel : List.of("ah", "ee", "oo")) {
      assertThat(report)
          .containsPattern(vowel + ", low: .* most like " + vowel + ", high")
          .containsPattern(vowel + ", high: .* most like " + vowel + ", low");
    }
    assertThat(folder.resolve("out.png")).isNotEmptyFile();

    Path click =
        Files.write(folder.resolve("click.wav"), Wav.encode(new double[1][9], 8000, "pcm_16"));
    assertThat(run("audio-features", "--input", click))
        .contains("click.wav must last 25 ms", "status 1");
  }

  @Test
  @Tag("slow")
  void theSimulatedHeartBeatsSeventyTimesAMinute() {
    assertThat(run("heart-rate")).contains("simulation", "350 beats, 70.0 a minute", "status 0");
    assertThat(folder.resolve("out.png")).isNotEmptyFile();
  }

  @Test
  @Tag("slow")
  void aRecordingInBlocksHasItsBeatsAcrossTheirEdgesAndAFlatLeadHasNone() throws IOException {
    // Every other beat is on the first sample of a block.
    Path csv =
        Files.write(
            folder.resolve("leads.csv"),
            IntStream.range(50, 2000)
                .mapToObj(i -> "flat,0\npulse," + (i % 75 == 50 && i > 50 ? -1 : 0))
                .toList());
    assertThat(run("heart-rate", "--input", csv, "--key=1", "--fs=100", "--longest-row=150"))
        .contains(
            "blocks of 150 samples",
            "flat: no heartbeat",
            "pulse: 25 beats, 80.0 a minute. The intervals are 750 to 750 ms",
            "needs 64 s of beats");
  }

  /** The figures are scipy's, from heart_rate_in_scipy in test_filter_examples.py. */
  @Test
  @Tag("slow")
  @Tag("external-data")
  void aRealEcgHasScipysBeats() {
    Path ecg =
        Path.of(System.getProperty("twiddle.root"), "../shared/data/ecg/mitbih208_excerpt.csv");
    assumeTrue(Files.exists(ecg), "the ECG is not in ../shared/data");
    assertThat(run("heart-rate", "--input", ecg, "--fs=360"))
        .contains("500 beats", "100.0 a minute", "245.4 ms", "80292.7 ms^2", "24889.9 ms^2");
  }

  @Test
  @Tag("slow")
  void aFilteredPictureKeepsItsColoursAndLosesItsFinestRings() throws IOException {
    assertThat(run("image-filter", "--output", folder)).contains("320 x 240", "status 0");
    BufferedImage picture = ImageIO.read(folder.resolve("card.png.filtered.png").toFile());

    assertThat(IntStream.of(50, 160, 270).map(x -> picture.getRGB(x, 220)))
        .containsExactly(0xFFFF0000, 0xFF00FF00, 0xFF0000FF);
    assertThat(picture.getRGB(160, 100) & 0xFF).as("the centre").isGreaterThan(250);
    assertThat(IntStream.range(10, 30).map(x -> picture.getRGB(x, 100) & 0xFF))
        .allMatch(grey -> Math.abs(grey - 128) < 5);
  }

  @Test
  void aParquetFolderIsReadInTheOrderOfItsParts() throws IOException {
    String path = folder.resolve("a tone.parquet").toString();
    try (SparkSession spark =
        SparkSession.builder().master("local[2]").config("spark.ui.enabled", false).getOrCreate()) {
      spark
          .range(0, 1000, 1, 7)
          .selectExpr("id", "3 * sin(2 * pi() * id * 25 / 100) AS v")
          .write()
          .parquet(path);
    }
    assertThat(run("spectrum", "--input", path, "--fs", 100, "--nperseg", 500, "--column", "v"))
        .contains(": 25.00 Hz (amplitude 3.00)");
  }

  @Test
  void aLongTableIsSortedByItsTimesAndItsGapsAreFilledOnRequest() throws IOException {
    List<String> lines = new ArrayList<>(List.of("when;sensor;volts"));
    for (int i = 399; i >= 0; i--) {
      Instant time = Instant.EPOCH.plusMillis(10L * i);
      lines.add(time + ";a;" + (i == 200 ? "" : Math.sin(Math.PI * i / 2)));
      lines.add(time + ";b;" + 2 * Math.sin(Math.PI * i / 5));
    }
    Path csv = Files.write(folder.resolve("long.csv"), lines);

    assertThat(run("spectrum", "--input", csv, "--time=when", "--key=sensor"))
        .contains("a gap", "00:00:01.99", "status 1");
    assertThat(
            run(
                "spectrum",
                "--input",
                csv,
                "--time=when",
                "--key=sensor",
                "--gaps=zero",
                "--nperseg=100"))
        .contains("a: 25.00 Hz (amplitude 1.00)", "b: 10.00 Hz (amplitude 2.00)");
  }

  @Test
  void eachChannelOfAFoldersAudioFilesIsASignalAndABadFileIsNamed() throws IOException {
    ByteBuffer frames = ByteBuffer.allocate(4 * 4096);
    for (int i = 0; i < 4096; i++) {
      frames
          .putShort((short) (16_384 * Math.sin(Math.PI * i / 4)))
          .putShort((short) (8192 * Math.sin(Math.PI * i / 2)));
    }
    AudioSystem.write(
        new AudioInputStream(
            new ByteArrayInputStream(frames.array()),
            new AudioFormat(8000, 16, 2, true, true),
            4096),
        AudioFileFormat.Type.WAVE,
        folder.resolve("a + b.WAV").toFile());
    AudioSystem.write(
        new AudioInputStream(
            new ByteArrayInputStream(frames.array()),
            new AudioFormat(16_000, 16, 2, true, true),
            4096),
        AudioFileFormat.Type.AIFF,
        folder.resolve("10:30.Aiff").toFile());
    Files.copy(folder.resolve("a + b.WAV"), folder.resolve("_hidden.wav"));
    Files.createFile(folder.resolve("empty.wav"));
    assertThat(run("spectrum", "--input", folder))
        .contains(
            "a + b.WAV #1: 1000.00 Hz (amplitude 0.500)",
            "a + b.WAV #2: 2000.00 Hz (amplitude 0.250)",
            "10:30.Aiff #2: 4000.00 Hz (amplitude 0.250)",
            "ending: _hidden.wav, empty.wav\n");

    Files.write(folder.resolve("cut.wav"), Wav.encode(new double[1][9], 8000, "pcm_16"));
    assertThat(run("spectrum", "--input", folder))
        .contains("error: cut.wav has 9 samples, fewer than --nperseg");

    Files.writeString(folder.resolve("cut.wav"), "RIFF");
    assertThat(run("spectrum", "--input", folder))
        .contains("error: cut.wav: the content is damaged");
  }

  @Test
  void timesMayCountMillisecondsInAFileWithBracketsInItsName() throws IOException {
    List<String> lines =
        IntStream.range(0, 100)
            .mapToObj(i -> (1_700_000_000_000L + 10L * i) + "," + Math.sin(Math.PI * i / 2))
            .toList();
    Path csv = Files.write(folder.resolve("watch [1].csv"), lines);
    assertThat(
            run(
                "spectrum",
                "--input",
                csv,
                "--time=1",
                "--time-unit=milliseconds",
                "--nperseg=100"))
        .contains("watch [1].csv: 25.00 Hz (amplitude 1.00)");
  }

  @Test
  void aMissingSampleDeepInAFileIsOneLineOfError() throws IOException {
    Path csv = Files.writeString(folder.resolve("gap.csv"), "v\n" + "1\n".repeat(300) + "NaN\n");
    assertThat(run("spectrum", "--input", csv, "--fs", 1))
        .endsWith("error: line 302, 'NaN', has no number in column 1\nstatus 1");
  }

  @Test
  void aFactorialHasBigIntegersDigits() {
    String digits =
        LongStream.rangeClosed(1, 3000)
            .mapToObj(BigInteger::valueOf)
            .reduce(BigInteger.ONE, BigInteger::multiply)
            .toString();
    String head = digits.replaceAll("0+$", "");
    assertThat(run("factorial", 3000))
        .contains(
            "has "
                + digits.length()
                + " digits: they end in "
                + head.substring(head.length() - 12)
                + " and then "
                + (digits.length() - head.length())
                + " zeros");
  }

  @Test
  @Tag("slow")
  void onlyTheWholeSignalShowsItsTone() {
    assertThat(run("long-signal", "--blocks=80", "--conf=spark.twiddle.backend=jvm"))
        .containsPattern("All 80 blocks: the highest bin is at 641.928")
        .doesNotContain("One block: the highest bin is at 641.9");
  }
}
