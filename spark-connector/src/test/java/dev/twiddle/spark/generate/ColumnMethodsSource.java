package dev.twiddle.spark.generate;

import static java.util.stream.Collectors.joining;

import dev.twiddle.internal.function.Declaration;
import dev.twiddle.internal.function.Parameter;
import dev.twiddle.spark.internal.expression.SqlFunction;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Writes {@code dev.twiddle.spark.functions}, with a method for each way to leave options out. */
final class ColumnMethodsSource {
  @SuppressWarnings("InlineFormatString")
  private static final String FILE =
      """
      package dev.twiddle.spark;

      import static dev.twiddle.spark.internal.registry.ColumnCalls.call;
      import static dev.twiddle.spark.internal.registry.ColumnCalls.callWithOperands;
      import static dev.twiddle.spark.internal.registry.ColumnCalls.callWithOptions;
      import static org.apache.spark.sql.functions.lit;

      %simport org.apache.spark.sql.Column;

      /**
       * Twiddle's SQL functions for DataFrames. The session must have the plugin or the extension, or
       * have been passed to {@link Twiddle#register}.
       *
       * <p>An option that is a {@code Column} may differ from row to row, and {@code lit(null)} asks
       * for its default, as a null string does.
       *
       * <p>{@code dev/generate} writes this file from the functions' declarations.
       */
      public final class functions {
        private functions() {}
      %s}
      """;

  /** One parameter of a method. A class of options stands for all the parameters that it holds. */
  private record JavaParameter(String type, String name) {
    /** Whether it stands for several arguments, and so goes ahead of the single ones in a call. */
    boolean isMany() {
      return type.endsWith("Options") || type.endsWith("...");
    }

    String argument() {
      return type.equals("Column") ? name : "lit(" + name + ")";
    }
  }

  private ColumnMethodsSource() {}

  static String of(List<SqlFunction> functions) {
    String imports =
        functions.stream()
            .flatMap(function -> function.declaration().parameters().stream())
            .map(ColumnMethodsSource::groupOf)
            .filter(group -> !group.isEmpty())
            .distinct()
            .sorted()
            .map(group -> "import dev.twiddle." + group + ";\n")
            .collect(joining());
    return String.format(
        FILE, imports, functions.stream().map(ColumnMethodsSource::methods).collect(joining()));
  }

  private static String methods(SqlFunction function) {
    Declaration<?> declaration = function.declaration();
    String comment =
        function.lenient()
            ? "As `" + declaration.name() + "`, but a bad row gives NULL."
            : (declaration.summary() + " " + declaration.details()).replace('\n', ' ').strip();
    return overloads(declaration.parameters()).stream()
        .map(parameters -> method(function.name(), parameters))
        .collect(joining("", "\n/** " + comment.replaceAll("`([^`]*)`", "{@code $1}") + " */", ""));
  }

  private static List<List<JavaParameter>> overloads(List<Parameter> parameters) {
    List<List<JavaParameter>> overloads = new ArrayList<>();
    List<List<JavaParameter>> sofar = List.of(List.of());
    for (Parameter parameter : parameters) {
      if (!parameter.isRequired()) {
        overloads.addAll(sofar);
      }
      sofar =
          sofar.stream()
              .flatMap(before -> inJava(parameter).map(next -> append(before, next)))
              .toList();
      if (!groupOf(parameter).isEmpty()) {
        break;
      }
    }
    overloads.addAll(sofar);
    return overloads;
  }

  private static Stream<JavaParameter> inJava(Parameter parameter) {
    if (!groupOf(parameter).isEmpty()) {
      return Stream.of(new JavaParameter(groupOf(parameter), "options"));
    }
    if (parameter instanceof Parameter.Operands) {
      return Stream.of(new JavaParameter("Column...", parameter.name()));
    }
    List<String> types =
        switch (parameter.form()) {
          case INTEGER -> List.of("int");
          case REAL -> List.of("double");
          case REAL_OR_NAME -> List.of("double", "String");
          case BIG_INTEGER -> List.of("long", "String");
          // Were an optional modulus also a Column, a null for it would be ambiguous.
          case MODULUS ->
              parameter.isRequired()
                  ? List.of("long", "String", "Column")
                  : List.of("long", "String");
          case FLAG -> List.of("boolean");
          case CHOICE, WINDOW, FORMULA -> List.of("String");
          case SIGNAL,
              SPECTRUM,
              RESIDUES,
              BINARY,
              COLUMN,
              LENGTH,
              SHAPE,
              NUMBER,
              GRAPH_NUMBER,
              GRAPH_BOUND,
              NUMBERS,
              MATRIX,
              LOWER_BOUND,
              UPPER_BOUND ->
              List.of("Column");
        };
    return types.stream().map(type -> new JavaParameter(type, parameter.name()));
  }

  private static String method(String name, List<JavaParameter> parameters) {
    Optional<String> many =
        parameters.stream().filter(JavaParameter::isMany).map(JavaParameter::name).findAny();
    return String.format(
        "\npublic static Column %s(%s) {\nreturn %s(\"%1$s\", %s%s);\n}\n",
        name,
        parameters.stream().map(each -> each.type() + " " + each.name()).collect(joining(", ")),
        many.map(each -> each.equals("options") ? "callWithOptions" : "callWithOperands")
            .orElse("call"),
        many.map(each -> each + ", ").orElse(""),
        parameters.stream()
            .filter(each -> !each.isMany())
            .map(JavaParameter::argument)
            .collect(joining(", ")));
  }

  private static String groupOf(Parameter parameter) {
    return parameter instanceof Parameter.Constant<?> constant ? constant.javaGroup() : "";
  }

  private static List<JavaParameter> append(List<JavaParameter> before, JavaParameter next) {
    return Stream.concat(before.stream(), Stream.of(next)).toList();
  }
}
