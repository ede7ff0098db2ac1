// Complex arithmetic. An element has the real part x and the imaginary part y.

element$ join$(scalar$ re, scalar$ im) {
  element$ z;
  z.x = re;
  z.y = im;
  return z;
}

element$ add$(element$ a, element$ b) { return join$(a.x + b.x, a.y + b.y); }

element$ subtract$(element$ a, element$ b) { return join$(a.x - b.x, a.y - b.y); }

element$ weigh$(element$ a, element w) {
  return join$(a.x * w.x - a.y * w.y, a.x * w.y + a.y * w.x);
}

element$ scale$(element$ a, scalar factor) { return join$(a.x * factor, a.y * factor); }

element$ conjugate$(element$ a) { return join$(a.x, -a.y); }

element$ times_i$(element$ a) { return join$(-a.y, a.x); }

// hypot without its branches: an exact power of two keeps the squares within range.
scalar$ magnitude$(element$ a) {
  const scalar$ re = fabs(a.x), im = fabs(a.y);
  const scalar$ size = re + im;
  const scalar$ one = 1, up = RESCALE, down = 1 / RESCALE;
  const scalar$ before = size > SQUARE_LIMIT ? down : size < 1 / SQUARE_LIMIT ? up : one;
  const scalar$ after = size > SQUARE_LIMIT ? up : size < 1 / SQUARE_LIMIT ? down : one;
  const scalar$ x = re * before, y = im * before;
  const scalar$ infinite = INFINITY;
  return (re == infinite) | (im == infinite) ? infinite : sqrt(x * x + y * y) * after;
}

scalar$ squared_magnitude$(element$ a) { return a.x * a.x + a.y * a.y; }
scalar$ angle$(element$ a) { return atan2(a.y, a.x); }
