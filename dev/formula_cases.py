"""Writes random formulas with numpy's answers, for the tests of array_eval.

usage: formula_cases.py [COUNT SEED]

The file starts with the operands of three rows. Each line after those has a formula and its result
for each row, which is "bad" where numpy raises an error.
"""

import random
import re
import sys
import warnings
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

TARGET = Path(__file__).parents[1] / "core/src/test/resources/dev/twiddle/testing/formula-cases.txt"
LENGTHS = (5, 1, 8)

# Capitals stand for any formula of a type: S, V and M for a real scalar, vector and matrix, K and P
# for an integer and a vector of them, B and Q for conditions of one and two axes, Z for a complex
# vector, and A for a vector of any length. The first list of each type has no capitals.
GRAMMAR = {
    "S": (
        "g; 0.75; pi; x[0]; y[-1]; 1e-3",
        """sum(A); mean(A); var(A); std(A, ddof=1); min(A); max(A); median(A); percentile(A, 30);
        nansum(A); nanmean(A); nanstd(A); nanmin(A); nanmax(A); nanmedian(A); mean(M); max(M);
        median(M); (V @ V); A[K]; M[K, K]; M[0][-1]; (S + S); (S * K); (S / S); (K / 4);
        sqrt(abs(S)); mean(B); real(sum(Z)); var(Z); abs(mean(Z)); (S ** 2); sum(M * M);
        imag(Z @ Z)""",
    ),
    "V": (
        "x; y; m[:, 1]",
        """(V + V); (V - S); (V * V); (V / V); (S / V); (V * K); (V + P); (V * B); (V % S);
        (V // 0.3); (V ** 2); (V ** -3); (abs(V) ** S); (abs(V) ** 0.5); (2 ** V); (-V); abs(V);
        sqrt(V); exp(V); log(abs(V)); log2(V); log10(V * V); log1p(abs(V)); sin(V); cos(V); tan(V);
        tanh(V); sign(V); arctan2(V, V); floor(V); ceil(V); round(V); round(V, 1); minimum(V, V);
        maximum(V, S); clip(V, -0.5, S); clip(V, None, 0.5); where(B, V, S); where(B, nan, V);
        where(B, V, -inf); real(Z); imag(Z); abs(Z); (abs(Z) ** 2); angle(Z); angle(V);
        unwrap(4 * V); cumsum(V); flip(V); roll(V, K); sort(V); V[::-1]; V[P]; sum(M, axis=1);
        std(M, axis=-1); min(M, axis=1); median(M, axis=1); nanmedian(M, 1);
        percentile(M, 80, axis=1); (M @ w); M[:, K]; (P / 2); M[arange(len(x)), P % 3];
        (arange(len(x)) / S); (V - mean(V, keepdims=True)); transpose(M)[1]""",
    ),
    "A": (
        "x; w; y[1:]",
        """V; V; V; A[1:]; A[:-2]; A[K:]; A[:K]; A[1:9:2]; A[-3:]; A[-2::-2]; A[:len(x) // 2];
        A[7:2:-1]; V[B]; M[Q]; diff(A); diff(V, 2); concatenate((A, A)); concatenate([V, [S], w]);
        stack((S, S, S)); ravel(M); cumsum(M); mean(M, axis=0); var(M, axis=0); max(M, axis=0);
        nanmax(M, axis=0); median(M, axis=0); (V @ M); M[K]; (A * A); (2 * A); sort(A); roll(A, -2);
        percentile(A, [5, 50]); V[flatnonzero(B)]; (V[1:] - S * V[:-1]); arange(0.5, 3, 0.75);
        A[[0, -1]]; ravel(M[::2, 1:]); ravel(transpose(M) @ M); ravel(stack((V, V))); ravel(M[B]);
        ravel(concatenate((M, M[:1]))); ravel(diff(M, axis=0));
        ravel(percentile(M, [25, 100], axis=0)); ravel(M[:, w > 0]); unwrap(A)""",
    ),
    "M": (
        "m",
        """(M + w); (M * V[:, None]); (V[:, None] - w[None, :]); (M / S); (M - mean(M, axis=0));
        (M / max(abs(M), axis=1, keepdims=True)); stack((V, V, V), axis=1); cumsum(M, axis=0);
        cumsum(M, axis=1); sort(M); sort(M, axis=0); flip(M); flip(M, 1); roll(M, K);
        roll(M, K, axis=0); roll(M, 1, 1); M[P]; M[:, [2, 0, 0]]; M[::-1, :]; where(Q, M, nan);
        unwrap(5 * M, axis=0); concatenate((M[:, :1], diff(M)), axis=1); (M @ (w[:, None] * w));
        exp(M); x[P[:, None] * [0, 1, 1]]""",
    ),
    "K": (
        "k; 0; 1; -1; 2; len(x)",
        """(K + K); (K - 1); (K * K); (K % 3); (K // 2); len(A); argmax(A); argmin(A); argmax(M);
        sum(B); sum(P); min(P); max(P); argmin(P); P[0]; int(3 * tanh(g))""",
    ),
    "P": (
        "p; arange(len(x))",
        """(P + K); (P * P); (P % K); (P // 2); (-P); abs(P); sign(P); argsort(V); P[argsort(P)];
        sort(P); cumsum(B); cumsum(P); where(B, P, 0); clip(P, 0, 2); argmax(M, axis=1);
        sum(Q, axis=1); roll(P, 1); (1 * B); argsort(M, axis=0)[:, 0];
        (P * 3000000000 // 1000000000)""",
    ),
    "B": (
        "(x > 0); (x <= y)",
        """(V < V); (V >= S); (P == K); (P != 0); (P > V); (B & B); (B | B); (~B); isnan(V);
        isfinite(V); any(Q, axis=1); all(Q, axis=1); (Z == conj(Z)); (B & any(B)); (B | all(B));
        flip(B); sort(B)""",
    ),
    "Q": ("(m > 0)", "(M < w); (Q & B[:, None]); isnan(M); (~Q)"),
    "Z": (
        "z; (x + 2j)",
        """(Z + V); (Z - Z); (Z * Z); (V * Z); (Z / Z); (V / Z); (Z / S); (-Z); conj(Z); sqrt(Z);
        exp(Z); exp(1j * V); log(Z); log2(Z); log10(Z); log1p(Z); sin(Z); cos(Z); tan(Z); tanh(Z);
        sign(Z); round(Z); (Z ** 3); (Z ** -2); (Z ** S); (Z ** Z); where(B, Z, V); cumsum(Z); Z[P];
        roll(Z, K); (Z - mean(Z)); concatenate((Z[:1], V[1:]))""",
    ),
}


def formula(kind: str, depth: int, dice: random.Random) -> str:
    leaves, branches = GRAMMAR[kind]
    template = dice.choice((branches if depth > 0 else leaves).split(";")).strip()
    return re.sub(
        r"\b[A-Z]\b", lambda hole: formula(hole[0], dice.randrange(max(1, depth)), dice), template
    )


def operands(length: int) -> dict[str, Any]:
    """Every real is a float, so that both precisions start from the same values."""
    rng = np.random.default_rng(length)

    def noise(*shape: int) -> Any:
        return rng.standard_normal(shape, np.float32).astype(float)

    return {
        "x": noise(length),
        "y": noise(length),
        "z": noise(length) + 1j * noise(length),
        "w": noise(3),
        "m": noise(length, 3),
        "p": rng.integers(-length, length, length),
        "k": length % 3,
        "g": float(noise(1)[0]),
    }


def percentile(a: Any, q: Any, axis: int | None = None) -> Any:
    """That of an empty array is NaN, as its median is."""
    return np.percentile(a if np.size(a) else [np.nan], q, axis)


NAMES = vars(np) | {"percentile": percentile, "argsort": partial(np.argsort, kind="stable")}


def answer(text: str, row: dict[str, Any]) -> Any:
    try:
        return np.asarray(eval(text, NAMES, row))
    except (ValueError, IndexError):
        return None


def is_well_conditioned(text: str, row: dict[str, Any]) -> bool:
    """Whether floats, and operands that are a little off, give nearly the same answer."""
    rng = np.random.default_rng(0)
    exact = answer(text, row)
    for off in (0, 2e-7, 2e-7, 2e-7):
        floats = {
            name: (value * (1 + off * rng.uniform(-1, 1, value.shape))).astype(
                "f4" if value.dtype == float else "c8"
            )
            for name, value in row.items()
            if name in "xyzwm"
        }
        rough = answer(text, row | floats)
        if exact is None or rough is None or exact.shape != rough.shape:
            return exact is rough
        scale = np.abs(exact[np.isfinite(exact)] * 1.0).max(initial=0)
        if scale > 1e30 or not np.allclose(rough, exact, rtol=0, atol=3e-6 * scale, equal_nan=True):
            return False
    return exact.dtype != complex or bool(np.isfinite(exact).all())


def printed(value: Any, digits: int) -> str:
    """Its kind, its shape and its numbers, with the two parts of a complex one side by side."""
    if value is None:
        return "bad"
    array = np.asarray(value)
    flat = np.ascontiguousarray(array).ravel()
    numbers = flat.view(float) if array.dtype == complex else flat.astype(float)
    text = " ".join(f"{number:.{digits}g}" for number in numbers)
    shape = " ".join(map(str, array.shape))
    return f"{array.dtype.kind}:{shape}:{text.replace('nan', 'NaN').replace('inf', 'Infinity')}"


def main(count: int = 500, seed: int = 1) -> None:
    warnings.simplefilter("ignore")
    dice = random.Random(seed)
    rows = [operands(length) for length in LENGTHS]
    lines = [";".join([name, *(printed(row[name], 17) for row in rows)]) for name in rows[0]]
    cases: dict[str, str] = {}
    while len(cases) < count:
        body = formula(dice.choice("SSVVVAAAMMKPBZZ"), dice.randint(1, 4), dice)
        names = [name for name in rows[0] if name == "x" or re.search(rf"\b{name}\b", body)]
        try:
            answers = [answer(body, row) for row in rows]
            if answers[0] is not None and all(is_well_conditioned(body, row) for row in rows):
                text = f"({', '.join(names)}) -> {body}"
                cases[text] = ";".join([text, *(printed(each, 15) for each in answers)])
        except ZeroDivisionError:
            # Python's own numbers have no IEEE quotient, and numpy's have.
            continue
    TARGET.write_text("\n".join([*lines, *cases.values(), ""]))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
