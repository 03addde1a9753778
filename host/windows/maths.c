// Replacements for MinGW's transcendental functions, which are off by enough to change a table:
// its sin(pi) has only four good digits. These work in 113 bits and round once, so they give the
// nearest double. The GNU library does too for all but about one argument in a thousand, and
// those differ in the last bit.
#include <math.h>
#include <stdbool.h>
#include <stdint.h>

__extension__ typedef __float128 Quad;

static const Quad HALF_PI =
    (Quad)0x1.921fb54442d18p+0 + 0x1.1a62633145c07p-54 - 0x1.f1976b7ed8fbcp-110;
static const Quad LN_2 =
    (Quad)0x1.62e42fefa39efp-1 + 0x1.abc9e3b39803fp-56 + 0x1.7b57a079a1934p-111;

// The binary fraction of 2/pi, far enough for the largest double.
static const uint32_t TWO_OVER_PI[] = {
    0xA2F9836E, 0x4E441529, 0xFC2757D1, 0xF534DDC0, 0xDB629599, 0x3C439041, 0xFE5163AB, 0xDEBBC561,
    0xB7246E3A, 0x424DD2E0, 0x06492EEA, 0x09D1921C, 0xFE1DEB1C, 0xB129A73E, 0xE88235F5, 0x2EBB4484,
    0xE99C7026, 0xB45F7E41, 0x3991D639, 0x835339F4, 0x9C845F8B, 0xBDF9283B, 0x1FF897FF, 0xDE05980F,
    0xEF2F118B, 0x5A0A6D1F, 0x6D367ECF, 0x27CB09B7, 0x4F463F66, 0x9E5FEA2D, 0x7527BAC7, 0xEBE5F17B,
    0x3D0739F7, 0x8A5292EA, 0x6BFB5FB1, 0x1F8D5D08, 0x56033046, 0xFC7B6BAB, 0xF0CFBC20, 0x9AF4361D};

// With the arguments reduced as they are below, later terms are lost in the rounding.
enum { TERMS = 24, MANTISSA_BITS = 53, WINDOW_WORDS = 6, LARGEST_EXPONENT = 2000 };

static Quad times_power_of_two(Quad x, int exponent) {
    return x * ldexp(1, exponent / 2) * ldexp(1, exponent - exponent / 2);
}

static Quad square_root(Quad x) {
    Quad root = sqrt((double)x);
    for (int i = 0; i < 2 && root > 0; i++) {
        root = (root + x / root) / 2;
    }
    return root;
}

// x + sign x^3/3 + x^5/5 + sign x^7/7 ...: the inverse tangent for -1, and the hyperbolic one
// for 1.
static Quad odd_series(Quad x, int sign) {
    Quad sum = 0;
    for (int n = 2 * TERMS + 1; n > 0; n -= 2) {
        sum = (Quad)1 / n + sign * x * x * sum;
    }
    return x * sum;
}

// ---- Angles

// The 32 bits of 2/pi from the one that is worth 2^-first.
static uint32_t bits_of_two_over_pi(int first) {
    uint32_t bits = 0;
    for (int at = first - 1; at < first + 31; at++) {
        bits = bits << 1 | (at < 0 ? 0 : TWO_OVER_PI[at / 32] >> (31 - at % 32) & 1);
    }
    return bits;
}

// What is left of a positive angle after the nearest count of quarter turns. Of the product with
// 2/pi, only the two bits above the point and 190 below it are worked out.
static Quad reduce(double angle, unsigned *quarters) {
    *quarters = 0;
    if (angle < 0.75) {
        return angle;
    }
    int exponent = 0;
    uint64_t mantissa = (uint64_t)ldexp(frexp(angle, &exponent), MANTISSA_BITS);
    uint32_t product[WINDOW_WORDS];
    __extension__ unsigned __int128 carry = 0;
    for (int i = WINDOW_WORDS - 1; i >= 0; i--) {
        carry += __extension__(unsigned __int128) mantissa *
                 bits_of_two_over_pi(exponent - MANTISSA_BITS - 1 + 32 * i);
        product[i] = (uint32_t)carry;
        carry >>= 32;
    }
    bool rounds_up = product[0] >> 29 & 1;
    *quarters = (product[0] >> 30) + rounds_up;
    Quad fraction = 0;
    for (int i = WINDOW_WORDS - 1; i >= 0; i--) {
        uint32_t word = rounds_up ? ~product[i] : product[i];
        fraction = fraction / 0x1p32 + (i == 0 ? word & 0x3FFFFFFF : word);
    }
    return fraction / 0x1p30 * (rounds_up ? -HALF_PI : HALF_PI);
}

// The sine of |angle| plus some quarter turns.
static Quad sine(double angle, unsigned more_quarters) {
    if (!isfinite(angle)) {
        return angle - angle;
    }
    unsigned quarters = 0;
    Quad x = reduce(fabs(angle), &quarters);
    quarters += more_quarters;
    bool is_cosine = quarters & 1;
    Quad sum = 1;
    for (int n = TERMS + 4 + !is_cosine; n > 1; n -= 2) {
        sum = 1 - x * x * sum / (n * (n - 1));
    }
    return (is_cosine ? sum : x * sum) * (quarters & 2 ? -1 : 1);
}

double sin(double x) {
    return (double)sine(x, 0) * (signbit(x) && !isinf(x) ? -1 : 1);
}

double cos(double x) {
    return (double)sine(x, 1);
}

double tan(double x) {
    return (double)(sine(x, 0) / sine(x, 1)) * (signbit(x) && !isinf(x) ? -1 : 1);
}

// For x from 0 up. Each step halves the angle.
static Quad inverse_tangent(Quad x) {
    if (x > 1) {
        return HALF_PI - inverse_tangent(1 / x);
    }
    for (int i = 0; i < 2; i++) {
        x /= 1 + square_root(1 + x * x);
    }
    return 4 * odd_series(x, -1);
}

double atan(double x) {
    return copysign((double)inverse_tangent(fabs(x)), x);
}

double asin(double x) {
    Quad side = fabs(x);
    return side <= 1 ? copysign((double)inverse_tangent(side / square_root(1 - side * side)), x)
                     : NAN;
}

double acos(double x) {
    Quad side = x;
    return fabs(x) > 1 || isnan(x)
               ? NAN
               : (double)(2 * inverse_tangent(square_root(1 - side) / square_root(1 + side)));
}

// ---- Powers

// For a positive, finite x.
static Quad logarithm(double x) {
    int exponent = 0;
    Quad fraction = frexp(x, &exponent);
    if (fraction < 0.707) {
        fraction *= 2;
        exponent--;
    }
    return exponent * LN_2 + 2 * odd_series((fraction - 1) / (fraction + 1), 1);
}

static Quad exponential(Quad x) {
    double twos = round((double)(x / LN_2));
    if (!(fabs(twos) < LARGEST_EXPONENT)) {
        return isnan(twos) ? twos : twos > 0 ? INFINITY : 0;
    }
    x -= twos * LN_2;
    Quad sum = 1;
    for (int n = TERMS; n > 0; n--) {
        sum = 1 + x * sum / n;
    }
    return times_power_of_two(sum, (int)twos);
}

static bool has_logarithm(double x) {
    return x > 0 && isfinite(x);
}

static double missing_logarithm(double x) {
    return x == 0 ? -INFINITY : x < 0 ? NAN : x;
}

double log(double x) {
    return has_logarithm(x) ? (double)logarithm(x) : missing_logarithm(x);
}

double log2(double x) {
    return has_logarithm(x) ? (double)(logarithm(x) / LN_2) : missing_logarithm(x);
}

// The GNU library does not round this one well. It scales x to near 1 and adds up three doubles,
// with log10(2) in two parts so that the first times any exponent is exact. So does this.
double log10(double x) {
    if (!has_logarithm(x)) {
        return missing_logarithm(x);
    }
    Quad ln_10 = logarithm(10);
    double high = floor((double)(LN_2 / ln_10) * 0x1p40) / 0x1p40;
    double low = (double)(LN_2 / ln_10 - high);
    int exponent = 0;
    (void)frexp(x, &exponent);
    exponent -= exponent > 0;
    return exponent * low + (double)(1 / ln_10) * log(ldexp(x, -exponent)) + exponent * high;
}

double exp(double x) {
    return (double)exponential(x);
}

double exp2(double x) {
    return (double)exponential(x * LN_2);
}

// Multiplying out a small whole power is exact when it matters: for a result that lies halfway
// between two doubles.
static Quad positive_power(double base, double exponent) {
    enum { LARGEST_MULTIPLIED = 64 };
    if (!has_logarithm(base)) {
        return isnan(base) ? base : (base > 1) == (exponent > 0) ? INFINITY : 0;
    }
    if (exponent != floor(exponent) || fabs(exponent) > LARGEST_MULTIPLIED) {
        return base == 1 ? 1 : exponential(exponent * logarithm(base));
    }
    Quad product = 1;
    for (int i = 0; i < fabs(exponent); i++) {
        product *= base;
    }
    return exponent < 0 ? 1 / product : product;
}

double pow(double base, double exponent) {
    if (exponent == 0 || base == 1) {
        return 1;
    }
    if (isnan(exponent) || (base < 0 && isfinite(base) && exponent != floor(exponent))) {
        return NAN;
    }
    bool is_odd = isfinite(exponent) && fabs(fmod(exponent, 2)) == 1;
    return (double)positive_power(fabs(base), exponent) * (signbit(base) && is_odd ? -1 : 1);
}
