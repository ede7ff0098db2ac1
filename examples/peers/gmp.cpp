// GMP on one thread: the product of two random integers.
// usage: gmp BITS...      Prints "BITS MILLISECONDS" for each size.

#include <gmp.h>

#include "timing.h"

int main(int argc, char **argv) {
  gmp_randstate_t random;
  gmp_randinit_default(random);
  mpz_t a, b, product;
  mpz_inits(a, b, product, NULL);
  for (int i = 1; i < argc; i++) {
    int bits = atoi(argv[i]);
    mpz_urandomb(a, random, bits);
    mpz_urandomb(b, random, bits);
    printf("%d %f\n", bits, medianMs([&] { mpz_mul(product, a, b); }));
  }
}
