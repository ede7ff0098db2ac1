package dev.twiddle.spark.generate;

import static java.util.stream.Collectors.joining;

import dev.twiddle.internal.function.Declaration;
import dev.twiddle.internal.function.Parameter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** Writes the reference page. */
final class ReferenceSource {
  private static final String HEAD =
      """
      <!-- dev/generate writes this page from the functions' declarations. -->

      # Reference

      Every function, with its defaults and an example. [Functions](functions.md) has the rules that they
      share, and [Exact arithmetic](exact.md) those of the integer functions. A parameter in *italics* may
      differ from row to row, and the others are constants.
      """;

  private static final Map<String, String> HEADINGS =
      Map.of(
          "audio",
          "Audio features",
          "exact",
          "Exact arithmetic",
          "design",
          "Filter design",
          "filter",
          "Filters and resampling",
          "fourier",
          "Fourier transforms and convolution",
          "numpy",
          "Formulas",
          "statistics",
          "Frames and statistics",
          "recording",
          "Recordings",
          "spectral",
          "Spectra",
          "aggregate",
          "Aggregates");

  private ReferenceSource() {}

  static String of(List<Declared> functions) {
    Map<String, List<Declared>> byTopic =
        functions.stream()
            .collect(
                Collectors.groupingBy(Declared::topic, LinkedHashMap::new, Collectors.toList()));
    StringBuilder index = new StringBuilder("\n| Topic | Functions |\n|---|---|\n");
    StringBuilder entries = new StringBuilder();
    byTopic.forEach(
        (topic, members) -> {
          String heading = HEADINGS.getOrDefault(topic, topic);
          index.append(
              members.stream()
                  .map(each -> String.format("[`%s`](#%1$s)", each.declaration().name()))
                  .collect(joining(", ", "| " + heading + " | ", " |\n")));
          entries.append("\n## ").append(heading).append('\n');
          members.forEach(each -> entries.append(entry(each.declaration())));
        });
    return HEAD + index + entries;
  }

  private static String entry(Declaration<?> function) {
    return String.format(
        "\n### %s\n\n**%1$s**(%s)\n\n%s\n\n```sql\nSELECT %s;\n-- %s\n```\n",
        function.name(),
        function.parameters().stream().map(ReferenceSource::parameter).collect(joining(", ")),
        (function.summary() + "\n" + function.details()).strip(),
        function.example().query(),
        function.example().result());
  }

  private static String parameter(Parameter parameter) {
    String name =
        parameter instanceof Parameter.Constant && parameter.form() != Parameter.Form.MODULUS
            ? parameter.name()
            : "*" + parameter.name() + "*";
    if (parameter instanceof Parameter.Operands) {
      return name + "…";
    }
    Object value = parameter.defaultValue();
    return parameter.isRequired()
        ? name
        : name
            + "="
            + (value instanceof String ? "'" + value + "'" : Objects.toString(value, "NULL"));
  }
}
