package dev.twiddle.spark;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import dev.twiddle.ComplexArray;
import dev.twiddle.Spectrum;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Packages point one way. */
class LayersTest {
  /** Each may use those before it. */
  private static final List<String> LAYERS =
      List.of(
          "formula",
          "settings",
          "memory",
          "ring",
          "value",
          "series",
          "wav",
          "audio",
          "graph",
          "function",
          "tensor",
          "user",
          "library",
          "program",
          "plan",
          "backend",
          "jvm",
          "batch",
          "array",
          "opencl");

  /** The public types that every layer speaks in. They use no layer. */
  private static final DescribedPredicate<JavaClass> VOCABULARY =
      resideInAnyPackage("dev.twiddle")
          .and(
              DescribedPredicate.describe(
                  "enums, interfaces and exceptions",
                  type ->
                      type.isEnum() || type.isInterface() || type.isAssignableTo(Exception.class)));

  /** The public classes that hold arrays, which the codec for Java makes. */
  private static final DescribedPredicate<JavaClass> ROWS =
      belongToAnyOf(ComplexArray.class, Spectrum.class);

  @Test
  void noLayerUsesALaterOne() {
    for (int layer = 0; layer < LAYERS.size() - 1; layer++) {
      noClasses()
          .that()
          .resideInAPackage(packagesOf(LAYERS.get(layer)))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(
              LAYERS.stream().skip(layer + 1).map(LayersTest::packagesOf).toArray(String[]::new))
          .check(ProductClasses.ALL);
    }
  }

  @Test
  void everyInternalPackageIsInALayer() {
    noClasses()
        .that()
        .resideInAPackage("dev.twiddle.internal.*..")
        .should()
        .resideOutsideOfPackages(LAYERS.stream().map(LayersTest::packagesOf).toArray(String[]::new))
        .check(ProductClasses.ALL);
  }

  @Test
  void theApiIsAboveEveryLayer() {
    noClasses()
        .that()
        .resideInAnyPackage("dev.twiddle.internal..")
        .should()
        .dependOnClassesThat(
            resideInAnyPackage("dev.twiddle", "dev.twiddle.spark..").and(not(VOCABULARY.or(ROWS))))
        .check(ProductClasses.ALL);
    noClasses()
        .that(VOCABULARY.or(ROWS))
        .should()
        .dependOnClassesThat()
        .resideInAPackage("..internal.*..")
        .check(ProductClasses.ALL);
  }

  @Test
  void noPackagesFormACycle() {
    slices()
        .matching("dev.twiddle.internal.(**)")
        .should()
        .beFreeOfCycles()
        .check(ProductClasses.ALL);
    slices().matching("dev.twiddle.spark.(**)").should().beFreeOfCycles().check(ProductClasses.ALL);
  }

  private static String packagesOf(String layer) {
    return "dev.twiddle.internal." + layer + "..";
  }
}
