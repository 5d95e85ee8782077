// Matrices as a translation, three angles and a scale.
#include "state.h"

#include <cfloat>

namespace {

const double degree = 3.14159265358979323846 / 180;

void Store(double x, double y, double z, float *into) {
    // Adding 0 turns -0, which a field would show, into 0.
    into[0] = static_cast<float>(x) + 0.0F;
    into[1] = static_cast<float>(y) + 0.0F;
    into[2] = static_cast<float>(z) + 0.0F;
}

detent_mat4 TurnAbout(int axis, double degrees) {
    const int u = (axis + 1) % 3;
    const int v = (axis + 2) % 3;
    double sine = std::sin(degrees * degree);
    double cosine = std::cos(degrees * degree);
    if (std::fmod(degrees, 90) == 0) { // Quarter turns are exact.
        sine = std::round(sine);
        cosine = std::round(cosine);
    }
    detent_mat4 turn = detent_mat4_from_floats(nullptr);
    turn.m[5 * u] = turn.m[5 * v] = cosine;
    turn.m[4 * u + v] = sine;
    turn.m[4 * v + u] = -sine;
    return turn;
}

} // namespace

namespace IMGUIZMO_NAMESPACE {
inline namespace OnDetent {

void DecomposeMatrixToComponents(const float *matrix, float *translation, float *rotation, float *scale) {
    detent_transform parts = detent_transform_from_mat4(detent_mat4_from_floats(matrix));
    Store(parts.translation.x, parts.translation.y, parts.translation.z, translation);
    Store(parts.scale.x, parts.scale.y, parts.scale.z, scale);
    parts.scale = {1, 1, 1};
    const detent_mat4 turn = detent_mat4_from_transform(parts);
    const double *m = turn.m;
    // With Y at a right angle, X and Z turn about the same line, and X takes it all.
    const double level = std::hypot(m[0], m[1]);
    const double z = level > 1e-6 ? std::atan2(m[1], m[0]) : 0;
    // X is read from what is left once Z is taken off, so that it makes up for any error in Z.
    const double x =
        std::atan2(std::sin(z) * m[8] - std::cos(z) * m[9], std::cos(z) * m[5] - std::sin(z) * m[4]);
    Store(x / degree, std::atan2(-m[2], level) / degree, z / degree, rotation);
}

void RecomposeMatrixFromComponents(const float *translation, const float *rotation, const float *scale,
                                   float *matrix) {
    detent_mat4 whole = detent_mat4_from_floats(nullptr);
    for (int axis = 0; axis < 3; axis++) {
        whole.m[5 * axis] = std::fabs(scale[axis]) < FLT_EPSILON ? 0.001 : double{scale[axis]};
    }
    for (int axis = 0; axis < 3; axis++) {
        whole = detent_mat4_multiply(TurnAbout(axis, rotation[axis]), whole);
    }
    std::copy(translation, translation + 3, whole.m + 12);
    detent_mat4_to_floats(whole, matrix);
}

} // namespace OnDetent
} // namespace IMGUIZMO_NAMESPACE
