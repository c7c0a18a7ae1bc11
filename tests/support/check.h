/* cmocka, with comparisons that fail on NaN and say what they saw. */
#ifndef BILLOW_TESTS_CHECK_H
#define BILLOW_TESTS_CHECK_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "billow/base.h"

#define TEST(name) static void name(void **state __attribute__((unused)))

#define assert_between(value, low, high) check_between(value, low, high, #value, __FILE__, __LINE__)
#define assert_near(value, expected, tolerance)                                                                        \
    assert_between(value, (double)(expected) - (tolerance), (double)(expected) + (tolerance))
#define assert_ok(status) assert_int_equal(status, BILLOW_OK)
#define assert_mentions(text, word) check_mentions(text, word, __FILE__, __LINE__)

void check_between(double value, double low, double high, const char *expression, const char *file, int line);
void check_mentions(const char *text, const char *word, const char *file, int line);

/* For tests that can be told to run for longer. */
long number_from_environment(const char *name, long usual);

#endif
