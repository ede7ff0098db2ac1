package dev.twiddle.examples;

import dev.twiddle.examples.bench.Bench;
import dev.twiddle.examples.signal.AudioFeaturesExample;
import dev.twiddle.examples.signal.BearingExample;
import dev.twiddle.examples.signal.HeartRateExample;
import dev.twiddle.examples.signal.MatchedFilterExample;
import dev.twiddle.examples.signal.SpectrogramExample;
import dev.twiddle.examples.signal.SpectrumExample;
import dev.twiddle.internal.backend.DeviceException;
import java.time.DateTimeException;
import java.util.Map;
import org.apache.spark.sql.AnalysisException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The entry point of every example. */
@Command(
    name = "examples/run",
    subcommands = {
      SpectrumExample.class,
      SpectrogramExample.class,
      MatchedFilterExample.class,
      BearingExample.class,
      AudioFeaturesExample.class,
      HeartRateExample.class,
      Factorial.class,
      LongSignal.class,
      ImageFilter.class,
      Devices.class,
      Bench.class
    })
public final class Main {
  @Option(
      names = "--help",
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Shows this help.")
  boolean help;

  @Option(
      names = "--conf",
      paramLabel = "KEY=VALUE",
      scope = ScopeType.INHERIT,
      description = "A Spark or Twiddle setting, such as spark.twiddle.backend=jvm.")
  void configure(Map<String, String> settings) {
    // That is how spark-submit hands over its own settings.
    settings.forEach(System::setProperty);
  }

  public static void main(String[] arguments) {
    System.exit(commandLine().execute(arguments));
  }

  static CommandLine commandLine() {
    return new CommandLine(new Main())
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExecutionExceptionHandler(Main::report);
  }

  /** A mistake in the input needs one line, even if a task found it. A bug needs its stack. */
  private static int report(Exception failure, CommandLine command, CommandLine.ParseResult parsed)
      throws Exception {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof IllegalArgumentException
          || cause instanceof DateTimeException
          || cause instanceof DeviceException
          || cause instanceof AnalysisException) {
        command.getErr().println("error: " + cause.getMessage());
        return 1;
      }
    }
    throw failure;
  }
}
