#include "render/surface.h"

#include <stdio.h>

static const char vertex_shader[] = RENDER_STAGE_GLSL
    "uniform vec4 base_color;\n"
    "out vec3 v_position, v_normal;\n"
    "out vec2 v_uv;\n"
    "centroid out vec4 v_color;\n"
    "flat out float v_preview, v_side;\n"
    "void main() {\n"
    "    vec4 placed = place();\n"
    "    gl_Position = clip * placed;\n"
    "    v_position = placed.xyz;\n"
    /* Cofactors keep a normal right under uneven scale; its sign is settled for each fragment. */
    "    vec3 x = row_x.xyz, y = row_y.xyz, z = row_z.xyz;\n"
    "    v_normal = normal * mat3(cross(y, z), cross(z, x), cross(x, y));\n"
    /* A mirror turns the winding round, but the front stays the front. */
    "    v_side = mark.z * sign(dot(x, cross(y, z)));\n"
    "    v_uv = uv;\n"
    "    v_color = color * base_color;\n"
    "    v_preview = float(mark.x == 3.0);\n"
    "}\n";

static const char fragment_shader[] =
    "uniform sampler2D image, glow_map;\n"
    "uniform sampler2DShadow shadow_map;\n"
    "uniform mat4 shadow_clip;\n"
    "uniform vec4 cuts[2];\n"
    "uniform vec3 sun, back, emissive;\n"
    "uniform float shadow_texel, perspective, cutoff, opaque;\n"
    "in vec3 v_position, v_normal;\n"
    "in vec2 v_uv;\n"
    "centroid in vec4 v_color;\n"
    "flat in float v_preview, v_side;\n"
    "out vec4 result;\n"
    "float sunlit(vec3 face) {\n"
    "    vec3 p = (shadow_clip * vec4(v_position + face * shadow_texel * 1.5, 1)).xyz;\n"
    "    float outside = smoothstep(0.85, 1.0, max(abs(p.x), abs(p.y)));\n"
    "    float step = 0.6 / float(textureSize(shadow_map, 0).x), sum = 0.0;\n"
    "    p = min(p * 0.5 + 0.5, 1.0);\n"
    "    for (int i = 0; i < 4; i++)\n"
    "        sum += texture(shadow_map, p + step * vec3(i % 2 * 2 - 1, i / 2 * 2 - 1, 0));\n"
    "    return max(sum / 4.0, outside);\n"
    "}\n"
    /* Faces are two-sided, as they are for snapping, so normals are turned toward the viewer. */
    "vec3 light() {\n"
    "    vec3 face = normalize(cross(dFdx(v_position), dFdy(v_position))), n = face;\n"
    "    if (SMOOTH && dot(v_normal, v_normal) > 0.0)\n"
    "        n = normalize(dot(v_normal, face) < 0.0 ? -v_normal : v_normal);\n"
    "    float direct = max(dot(n, sun), 0.0) * (SHADOWED ? sunlit(face) : 1.0);\n"
    "    vec3 sky = mix(vec3(0.17, 0.15, 0.14), vec3(0.30, 0.35, 0.45), n.y * 0.5 + 0.5);\n"
    "    float headlight = max(dot(n, back), 0.0) * mix(0.26, 0.16, perspective);\n"
    "    return sky + headlight + direct * vec3(0.78, 0.69, 0.54);\n"
    "}\n"
    /* Bright colours approach white instead of clipping, so a white model keeps its shape. */
    "vec3 shoulder(vec3 c) {\n"
    "    vec3 over = max(c - 0.6, 0.0);\n"
    "    return c - over + over / (1.0 + 2.0 * over);\n"
    "}\n"
    "vec3 to_srgb(vec3 c) {\n"
    "    return mix(c * 12.92, 1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, greaterThan(c, vec3(0.0031308)));\n"
    "}\n"
    /* The outline of a cut, which has edges and vertices to snap to, is two pixels wide. */
    "float on_cut(vec4 plane) {\n"
    "    float inside = dot(plane, vec4(v_position, 1));\n"
    "    return float(inside < 2.0 * fwidth(inside));\n"
    "}\n"
    "void main() {\n"
    "    vec4 albedo = TEXTURED ? v_color * texture(image, v_uv) : v_color;\n"
    "    vec3 glow = GLOWING ? emissive * texture(glow_map, v_uv).rgb : emissive;\n"
    "    vec3 color = UNLIT ? albedo.rgb : shoulder(albedo.rgb * light()) + glow;\n"
    "    if ((CUTOUT && albedo.a < cutoff) || (SIDED && v_side == (gl_FrontFacing ? -1.0 : 1.0)))\n"
    "        discard;\n"
    "    if (CUT)\n"
    "        color = mix(color, vec3(0.9, 0.08, 0.06), max(on_cut(cuts[0]), on_cut(cuts[1])));\n"
    "    color = mix(color, vec3(0.15, 0.55, 0.9), 0.2 * v_preview);\n"
    "    result = vec4(to_srgb(clamp(color, 0.0, 1.0)), max(albedo.a, opaque));\n"
    "}\n";

typedef struct surface_pass {
    render_surfaces *surfaces;
    const render_camera *camera;
    const render_shadow *shadow;
    bool sided, behind, blended, met_blended;
    bool prepared[SURFACE_VARIANTS]; /* Which have this pass's uniforms. */
} surface_pass;

static GLuint compile_variant(unsigned variant, document_error *error) {
    char source[sizeof fragment_shader + 300];
    snprintf(source, sizeof source,
             "const bool TEXTURED = bool(%u), SMOOTH = bool(%u), UNLIT = bool(%u), CUTOUT = bool(%u),"
             " SHADOWED = bool(%u), GLOWING = bool(%u), CUT = bool(%u), SIDED = bool(%u);\n%s",
             variant & SURFACE_TEXTURED, variant & SURFACE_SMOOTH, variant & SURFACE_UNLIT,
             variant & SURFACE_CUTOUT, variant & SURFACE_SHADOWED, variant & SURFACE_GLOWING,
             variant & SURFACE_CUT, variant & SURFACE_SIDED, fragment_shader);
    return render_program("surface", vertex_shader, source, error);
}

bool render_surfaces_init(render_surfaces *surfaces, document_error *error) {
    surfaces->programs[0] = compile_variant(0, error);
    return surfaces->programs[0];
}

void render_surfaces_free(render_surfaces *surfaces) {
    for (int variant = 0; variant < SURFACE_VARIANTS; variant++)
        glDeleteProgram(surfaces->programs[variant]);
}

static unsigned variant_for(const surface_pass *pass, const render_primitive *primitive) {
    unsigned variant = (primitive->texture ? SURFACE_TEXTURED : 0U) |
                       (primitive->material.alpha == DOCUMENT_MASK ? SURFACE_CUTOUT : 0U) |
                       (pass->camera->is_cut && !pass->behind ? SURFACE_CUT : 0U) |
                       (pass->sided ? SURFACE_SIDED : 0U);
    if (primitive->material.unlit || primitive->mode != GL_TRIANGLES)
        return variant | SURFACE_UNLIT;
    return variant | (primitive->glow ? SURFACE_GLOWING : 0U) |
           (primitive->has_normals ? SURFACE_SMOOTH : 0U) | (pass->shadow ? SURFACE_SHADOWED : 0U);
}

static void set_pass_uniforms(const surface_pass *pass, GLuint program) {
    render_set_mat4(program, "clip", &pass->camera->clip);
    render_set_vec3(program, "sun", render_sun);
    render_set_vec3(program, "back", pass->camera->back);
    render_set_float(program, "perspective", pass->camera->perspective);
    render_set_int(program, "shadow_map", 1);
    render_set_int(program, "glow_map", 2);
    if (pass->shadow) {
        render_set_mat4(program, "shadow_clip", &pass->shadow->camera.clip);
        render_set_float(program, "shadow_texel", pass->shadow->texel);
    }
}

/* The plainest variant stands in for one that the driver refuses. */
static GLuint use_variant(surface_pass *pass, unsigned variant) {
    GLuint *programs = pass->surfaces->programs;
    document_error ignored;
    if (!programs[variant])
        programs[variant] = compile_variant(variant, &ignored);
    if (!programs[variant])
        variant = 0;
    glUseProgram(programs[variant]);
    if (!pass->prepared[variant])
        set_pass_uniforms(pass, programs[variant]);
    pass->prepared[variant] = true;
    return programs[variant];
}

static void bind_image(const document_material *material, GLenum unit, GLuint texture) {
    glActiveTexture(unit);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, material->wrap_s);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, material->wrap_t);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, material->nearest ? GL_NEAREST : GL_LINEAR);
    glActiveTexture(GL_TEXTURE0);
}

static bool prepare_primitive(void *user, const render_primitive *primitive) {
    surface_pass *pass = user;
    const document_material *material = &primitive->material;
    pass->met_blended |= material->alpha == DOCUMENT_BLEND;
    if ((material->alpha == DOCUMENT_BLEND) != pass->blended)
        return false;
    GLuint program = use_variant(pass, variant_for(pass, primitive));
    glUniform4fv(glGetUniformLocation(program, "base_color"), 1, material->color);
    glUniform3fv(glGetUniformLocation(program, "emissive"), 1, material->emissive);
    render_set_float(program, "cutoff", material->alpha_cutoff);
    render_set_float(program, "opaque", !pass->blended);
    if (!primitive->has_colors)
        glVertexAttrib4f(AT_COLOR, 1, 1, 1, 1);
    if (primitive->texture)
        bind_image(material, GL_TEXTURE0, primitive->texture);
    if (primitive->glow)
        bind_image(material, GL_TEXTURE2, primitive->glow);
    return true;
}

/* A backdrop is put at the far end of the depth range: it covers nothing and no far plane cuts it. */
static void draw_backdrops(surface_pass *pass, render_stage *stage) {
    if (!pass->camera->perspective || !render_stage_gather(stage, pass->camera, DRAW_BACKDROP))
        return;
    glEnable(GL_DEPTH_CLAMP);
    glDepthRange(1, 1);
    pass->behind = true;
    render_stage_draw(stage, prepare_primitive, pass);
    pass->behind = false;
    glDepthRange(0, 1);
    glDisable(GL_DEPTH_CLAMP);
}

static void draw_blended(surface_pass *pass, render_stage *stage) {
    pass->blended = true;
    render_blend_over();
    glDepthMask(GL_FALSE);
    render_stage_draw(stage, prepare_primitive, pass);
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
}

void render_surfaces_draw(render_surfaces *surfaces, render_stage *stage, const render_camera *camera,
                          const render_shadow *shadow) {
    surface_pass pass = {.surfaces = surfaces, .camera = camera, .shadow = shadow, .sided = stage->has_sides};
    glActiveTexture(GL_TEXTURE1);
    glBindTexture(GL_TEXTURE_2D, shadow ? shadow->map.texture : 0);
    if (shadow)
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glActiveTexture(GL_TEXTURE0);
    glEnable(GL_DEPTH_TEST);
    if (render_stage_gather(stage, camera, DRAW_SOLID))
        render_stage_draw(stage, prepare_primitive, &pass);
    draw_backdrops(&pass, stage);
    if (pass.met_blended && render_stage_gather(stage, camera, DRAW_SOLID))
        draw_blended(&pass, stage);
    glDisable(GL_DEPTH_TEST);
}
