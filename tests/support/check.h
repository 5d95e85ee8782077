/* cmocka, and assertions on results, numbers and vectors. */
#ifndef TEST_CHECK_H
#define TEST_CHECK_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "detent/detent.h"

#define assert_ok(call) assert_int_equal(call, DETENT_OK)
#define assert_near(actual, expected, tolerance) check_near(actual, expected, tolerance, __FILE__, __LINE__)
#define assert_near3(actual, expected, tolerance) check_near3(actual, expected, tolerance, __FILE__, __LINE__)

void check_near(double actual, double expected, double tolerance, const char *file, int line);
void check_near3(detent_vec3 actual, detent_vec3 expected, double tolerance, const char *file, int line);

#endif
