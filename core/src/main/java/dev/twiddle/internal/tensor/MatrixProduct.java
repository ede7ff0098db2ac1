package dev.twiddle.internal.tensor;

import java.util.List;

/** The operator {@code @}, as a sum of element-wise products. */
public final class MatrixProduct {
  private MatrixProduct() {}

  public static Tensor of(Tensor a, Tensor b) {
    if (a.rank() == 0 || b.rank() == 0) {
      throw new TypeMismatchException(
          "The operator @ takes arrays. A number is multiplied with *.");
    }
    int inner = a.rank() - 1;
    a.scope()
        .common(
            a.extent(inner),
            b.extent(0),
            () -> Broadcasting.describe(List.of(a, b)) + " have no matrix product");
    Tensor products = Arithmetic.multiply(b.rank() == 2 ? a.withAxisAt(a.rank()) : a, b);
    return Reductions.sum(products, inner).withoutAxis(inner);
  }
}
