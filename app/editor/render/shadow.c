#include "render/shadow.h"

#include "base/vector.h"

#include <string.h>

enum {
    MAP_SIZE = 2048
};

const detent_vec3 render_sun = {-0.36, 0.8, 0.48};

static const char vertex_shader[] = RENDER_STAGE_GLSL "void main() { gl_Position = clip * place(); }\n";

bool render_shadow_init(render_shadow *shadow, document_error *error) {
    shadow->program = render_program("shadow", vertex_shader, "void main() {}\n", error);
    return shadow->program;
}

void render_shadow_free(render_shadow *shadow) {
    glDeleteProgram(shadow->program);
    render_target_free(&shadow->map);
}

static bool casts_shadow(void *user, const render_primitive *primitive) {
    (void)user;
    return primitive->mode == GL_TRIANGLES && !primitive->material.unlit &&
           primitive->material.alpha == DOCUMENT_OPAQUE;
}

/* The radius grows in steps, so that the map's texels stay put while the camera zooms a little. */
static render_sphere shadowed_region(const render_stage *stage, const render_camera *viewer,
                                     detent_vec3 focus) {
    render_sphere region = {focus, 1.2 * vec_length(vec_sub(focus, viewer->origin))};
    if (!(region.radius > 0) || region.radius > stage->bounds.radius)
        region = stage->bounds;
    region.radius = exp2(ceil(2 * log2(region.radius)) / 2);
    return region;
}

bool render_shadow_draw(render_shadow *shadow, render_stage *stage, const render_camera *viewer,
                        detent_vec3 focus) {
    if (!(stage->bounds.radius > 0) || !render_target_bind(&shadow->map, RENDER_DEPTH, MAP_SIZE, MAP_SIZE))
        return false;
    render_sphere region = shadowed_region(stage, viewer, focus);
    shadow->camera = render_camera_around(viewer->origin, render_sun, region, 4 * region.radius, MAP_SIZE);
    /* What is cut away casts no shadow into the room below it. */
    memcpy(shadow->camera.cuts, viewer->cuts, sizeof viewer->cuts);
    shadow->camera.is_cut = viewer->is_cut;
    shadow->texel = 2 * region.radius / MAP_SIZE;
    if (!render_stage_gather(stage, &shadow->camera, DRAW_SOLID))
        return false;
    glClear(GL_DEPTH_BUFFER_BIT);
    glUseProgram(shadow->program);
    render_set_mat4(shadow->program, "clip", &shadow->camera.clip);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_DEPTH_CLAMP);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1.5F, 4);
    render_stage_draw(stage, casts_shadow, NULL);
    glDisable(GL_POLYGON_OFFSET_FILL);
    glDisable(GL_DEPTH_CLAMP);
    glDisable(GL_DEPTH_TEST);
    return true;
}
