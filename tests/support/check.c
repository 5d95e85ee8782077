#include "support/check.h"

#include "base/math.h"

void check_near(double actual, double expected, double tolerance, const char *file, int line) {
    if (!(fabs(actual - expected) <= tolerance)) {
        print_error("%.17g is not within %g of %.17g\n", actual, tolerance, expected);
        _fail(file, line);
    }
}

void check_near3(detent_vec3 actual, detent_vec3 expected, double tolerance, const char *file, int line) {
    if (!(dt_distance(actual, expected) <= tolerance)) {
        print_error("(%.17g, %.17g, %.17g) is not within %g of (%.17g, %.17g, %.17g)\n", actual.x, actual.y,
                    actual.z, tolerance, expected.x, expected.y, expected.z);
        _fail(file, line);
    }
}
