package dev.twiddle.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twiddle.spark.TwiddlePlugin;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

/** The spectrum example from its flags to its output. */
class SpectrumTest {
  @TempDir Path folder;

  /** What the example printed, its errors included. */
  private String run(String... flags) {
    List<String> arguments =
        new ArrayList<>(List.of("spectrum", "--output", folder.resolve("out.png").toString()));
    for (String setting :
        List.of(
            "spark.master=local[2]",
            "spark.ui.enabled=false",
            "spark.plugins=" + TwiddlePlugin.class.getName())) {
      arguments.addAll(List.of("--conf", setting));
    }
    arguments.addAll(List.of(flags));
    PrintStream console = System.out;
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    System.setOut(new PrintStream(printed, true, StandardCharsets.UTF_8));
    try {
      CommandLine command =
          Main.commandLine().setErr(new PrintWriter(printed, true, StandardCharsets.UTF_8));
      int status = command.execute(arguments.toArray(String[]::new));
      return printed.toString(StandardCharsets.UTF_8) + "status " + status;
    } finally {
      System.setOut(console);
    }
  }

  @Test
  void theFleetsFaultyBearingIsFoundOnTheDevice() {
    assertThat(run())
        .contains("1536 ran on an OpenCL device", "status 0")
        .containsPattern("machine 7 stands out most, at:\\s+1404.00 Hz");
    assertThat(folder.resolve("out.png")).isNotEmptyFile();
  }

  @Test
  void theEcgHasItsMainsHum() {
    Path ecg =
        Path.of(System.getProperty("twiddle.root"), "../shared/data/ecg/mitbih208_excerpt.csv");
    Assumptions.assumeTrue(Files.exists(ecg), "MIT-BIH record 208 is not beside the checkout");

    assertThat(
            run(
                "--input",
                ecg.normalize().toString(),
                "--fs",
                "360",
                "--fmin",
                "50",
                "--fmax",
                "70"))
        .containsPattern("frequencies:\\s+59.94 Hz");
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

    assertThat(run("--input", path, "--fs", "100", "--row-length", "500", "--column", "v"))
        .containsPattern("frequencies:\\s+25.00 Hz +amplitude 3.00");
  }

  @Test
  void aMissingSampleDeepInAFileIsOneLineOfError() throws IOException {
    Path csv = Files.writeString(folder.resolve("gap.csv"), "v\n" + "1\n".repeat(300) + "NaN\n");

    assertThat(run("--input", csv.toString(), "--fs", "1"))
        .endsWith("error: line 302, 'NaN', has no number in column 1\nstatus 1");
  }
}
