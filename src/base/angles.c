/* Trigonometry from additions, products and quotients alone, because libm's last bit differs by platform. */
#include "base/math.h"

/* Taylor series, exact to a rounding error within 45 degrees of zero. */
static void sincos_near_zero(double degrees, double *sine, double *cosine) {
    double x = degrees * (DT_PI / 180);
    double s = 1;
    double c = 1;
    for (int n = 18; n > 0; n -= 2) {
        s = 1 - s * x * x / (n * (n + 1));
        c = 1 - c * x * x / (n * (n - 1));
    }
    *sine = s * x;
    *cosine = c;
    if (fabs(degrees) == 30) {
        *sine = copysign(0.5, degrees);
    } else if (fabs(degrees) == 45) {
        *cosine = sqrt(0.5);
        *sine = copysign(*cosine, degrees);
    }
}

void detent__sincos_degrees(double degrees, double *sine, double *cosine) {
    if (!isfinite(degrees)) {
        *sine = *cosine = (double)NAN;
        return;
    }
    double wrapped = fmod(degrees, 360);
    double quarters = round(wrapped / 90);
    double s;
    double c;
    sincos_near_zero(wrapped - 90 * quarters, &s, &c);
    const double cycle[4] = {s, c, 0 - s, 0 - c};
    int quarter = ((int)quarters + 4) % 4;
    *sine = cycle[quarter];
    *cosine = cycle[(quarter + 1) % 4];
}

/* For a tangent from 0 to 1. Halving the angle twice makes the series short. */
static double atan_degrees_in_octant(double tangent) {
    if (tangent == 1) {
        return 45;
    }
    double t = tangent / (1 + sqrt(1 + tangent * tangent));
    t = t / (1 + sqrt(1 + t * t));
    double sum = 0;
    for (int n = 25; n > 0; n -= 2) {
        sum = 1.0 / n - sum * t * t;
    }
    return sum * t * (4 * 180 / DT_PI);
}

double detent__atan2_degrees(double y, double x) {
    double rise = fabs(y);
    double run = fabs(x);
    if (rise == 0 && run == 0) {
        return 0;
    }
    double angle = rise <= run ? atan_degrees_in_octant(rise / run) : 90 - atan_degrees_in_octant(run / rise);
    if (x < 0) {
        angle = 180 - angle;
    }
    return y < 0 ? -angle : angle;
}
