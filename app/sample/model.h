/* Modelling flat-shaded meshes from boxes and turned shapes, and putting them in a document. */
#ifndef SAMPLE_MODEL_H
#define SAMPLE_MODEL_H

#include "base/list.h"
#include "base/vector.h"
#include "document/edit.h"

/* After a failure `ok` stays false and later steps are harmless, so it is checked once, at the end. */
typedef struct sample_site {
    document *doc;
    bool ok;
} sample_site;

/* Vertex colours as 0xRRGGBB in sRGB: `low` up to the height `from`, blending to `high` at `to`. */
typedef struct sample_paint {
    uint32_t low, high;
    double from, to;
} sample_paint;

typedef enum sample_texture {
    SAMPLE_NO_TEXTURE,
    SAMPLE_BRICKS,
    SAMPLE_FLAGSTONES,
    SAMPLE_PLANKS,
    SAMPLE_CRATE
} sample_texture;

typedef struct sample_model {
    sample_site *site;
    sample_paint paint; /* For what is added next. */
    bool fit_texture;   /* Each quad shows the whole texture once. */
    LIST(float) positions, uvs, colors;
    LIST(uint32_t) indices;
} sample_model;

/* A point of a turned shape's outline. */
typedef struct sample_ring {
    double radius, y;
} sample_ring;

sample_paint sample_solid(uint32_t color);

/* Linear RGBA, `t` of the way from one sRGB colour to another. */
void sample_blend(uint32_t a, uint32_t b, double t, float rgba[4]);

/* From 0 to 1, and the same for the same arguments. */
double sample_random(uint32_t seed, uint32_t index);

/* Convex, and counter-clockwise from its front. A texture lies on it along the nearest axis, and
 * repeats every two units. */
void sample_face(sample_model *model, const detent_vec3 *corners, size_t count);

/* A convex outline in XY, counter-clockwise, drawn out from `z0` to the greater `z1`. */
void sample_prism(sample_model *model, const detent_vec2 *outline, size_t count, double z0, double z1);

void sample_box(sample_model *model, detent_vec3 min, detent_vec3 max);

/* Turns an outline, given from the bottom up, about Y. Ends of radius 0 close it. */
void sample_turn(sample_model *model, const sample_ring *rings, size_t count, int sides);

/* Makes the mesh, and frees the model. */
document_mesh sample_finish(sample_model *model, const char *name, sample_texture texture, bool unlit);

/* A pose turned by `heading` degrees about Y. */
detent_transform sample_pose(detent_vec3 position, double heading, double scale);

document_node sample_put(sample_site *site, document_node parent, const char *name, document_mesh mesh,
                         detent_transform pose);

/* A tiling PNG, which the caller frees; NULL if memory runs out. */
void *sample_texture_png(sample_texture texture, size_t *size);

#endif
