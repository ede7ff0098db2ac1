package dev.twiddle.internal.graph;

/** One method for each primitive, so that a new one does not compile until every backend has it. */
public interface NodeVisitor<R> {
  R input(Node.Input node);

  R constant(Node.Constant node);

  R tabulated(Node.Tabulated node);

  R elementwise(Node.Elementwise node);

  R gather(Node.Gather node);

  R take(Node.Take node);

  R dft(Node.Dft node);

  R realDft(Node.RealDft node);

  R inverseRealDft(Node.InverseRealDft node);

  R reduction(Node.Reduction node);

  R recurrence(Node.Recurrence node);

  R banded(Node.Banded node);

  R largest(Node.Largest node);

  R kept(Node.Kept node);

  R carried(Node.Carried node);

  R deciders(Node.Deciders node);

  R opaque(Node.Opaque node);

  R shortcut(Node.Shortcut node);

  /** For code that computes one element at a time, to which all other nodes look alike. */
  interface Pointwise<R> extends NodeVisitor<R> {
    /** A node whose elements cannot be computed one by one. */
    R collective(Node node);

    @Override
    default R dft(Node.Dft node) {
      return collective(node);
    }

    @Override
    default R realDft(Node.RealDft node) {
      return collective(node);
    }

    @Override
    default R inverseRealDft(Node.InverseRealDft node) {
      return collective(node);
    }

    @Override
    default R reduction(Node.Reduction node) {
      return collective(node);
    }

    @Override
    default R recurrence(Node.Recurrence node) {
      return collective(node);
    }

    @Override
    default R banded(Node.Banded node) {
      return collective(node);
    }

    @Override
    default R largest(Node.Largest node) {
      return collective(node);
    }

    @Override
    default R kept(Node.Kept node) {
      return collective(node);
    }

    @Override
    default R carried(Node.Carried node) {
      return collective(node);
    }

    @Override
    default R deciders(Node.Deciders node) {
      return collective(node);
    }

    @Override
    default R opaque(Node.Opaque node) {
      return collective(node);
    }

    @Override
    default R shortcut(Node.Shortcut node) {
      return collective(node);
    }
  }
}
