package dev.twiddle.internal.settings;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsTest {
  @ParameterizedTest
  @CsvSource({"65536, 65536", "512k, 524288", "24M, 25165824", "1 GiB, 1073741824", "4mb, 4194304"})
  void sizesAreReadAsSparkWritesThem(String text, long bytes) {
    assertThat(Settings.of(Map.of(Setting.BATCH_BYTES.key(), text)).batchBytes()).isEqualTo(bytes);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "0", "-1", "1.5g", "999999999999999999t", "lots"})
  void aBadSizeNamesItsKeyAndItself(String text) {
    assertThatThrownBy(() -> Settings.of(Map.of(Setting.BATCH_BYTES.key(), text)))
        .hasMessageContainingAll("spark.twiddle.batchBytes", "'" + text + "'");
  }

  @Test
  void theDocsHoldTheCurrentTable() throws IOException {
    String table =
        Setting.ALL.stream()
            .map(
                s ->
                    "| `"
                        + s.key()
                        + "` | "
                        + (s.defaultText().isEmpty() ? "any" : "`" + s.defaultText() + "`")
                        + " | "
                        + s.meaning()
                        + " |\n")
            .collect(joining());

    assertThat(Files.readString(Path.of(System.getProperty("twiddle.root"), "docs", "settings.md")))
        .contains(table);
  }
}
