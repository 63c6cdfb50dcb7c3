/* Clinger's fast path: when the digits and the power of ten are both exact as doubles, one
 * multiplication or division rounds correctly. */
#include "compiler/base/number.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

enum {
    MAX_DIGITS = 19, /* that cannot overflow 64 bits */
    MAX_POWER = 22,  /* of ten that a double holds exactly */
    MAX_EXPONENT_DIGITS = 4
};

static const double powers_of_ten[MAX_POWER + 1] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                    1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                                    1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

static bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

static bool is_sign(char character) {
    return character == '-' || character == '+';
}

/* Appends digits to `value`, which may wrap, and gives how many there were. */
static inline long read_digits(const char **at, uint64_t *value) {
    const char *start = *at;
    for (uint64_t digit = 0; (digit = (unsigned char)**at - (uint64_t)'0') <= 9; ++*at) {
        *value = *value * 10 + digit;
    }
    return *at - start;
}

double number_read(const char *text, const char **end) {
    const char *at = text + is_sign(*text);
    uint64_t mantissa = 0;
    long digits = read_digits(&at, &mantissa);
    long power = 0;
    if (*at == '.') {
        at++;
        power = -read_digits(&at, &mantissa);
        digits -= power;
    }
    bool exact = digits <= MAX_DIGITS && mantissa <= UINT64_C(1) << 53;
    if ((*at == 'e' || *at == 'E') && is_digit(at[1 + is_sign(at[1])])) {
        long sign = at[1] == '-' ? -1 : 1;
        uint64_t exponent = 0;
        at += 1 + is_sign(at[1]);
        exact &= read_digits(&at, &exponent) <= MAX_EXPONENT_DIGITS;
        power += exact ? sign * (long)exponent : 0;
    }
    if (end != NULL) {
        *end = at;
    }
    if (!exact || labs(power) > MAX_POWER) {
        return strtod(text, NULL);
    }
    double whole = (double)(int64_t)mantissa;
    double value = power < 0 ? whole / powers_of_ten[-power] : whole * powers_of_ten[power];
    return *text == '-' ? -value : value;
}
