#include "render/stage.h"

#include "base/vector.h"

#include <stdlib.h>
#include <string.h>

/* The box's half diagonal is bounded through the matrix's absolute values, which holds under shear. */
static render_sphere world_bounds(const detent_mat4 *world, detent_vec3 min, detent_vec3 max) {
    detent_vec3 middle = vec_scale(vec_add(min, max), 0.5), half = vec_sub(max, middle);
    const double *m = world->m;
    double center[3], reach[3];
    for (int i = 0; i < 3; i++) {
        center[i] = m[i] * middle.x + m[4 + i] * middle.y + m[8 + i] * middle.z + m[12 + i];
        reach[i] = fabs(m[i]) * half.x + fabs(m[4 + i]) * half.y + fabs(m[8 + i]) * half.z;
    }
    return (render_sphere){{center[0], center[1], center[2]},
                           vec_length((detent_vec3){reach[0], reach[1], reach[2]})};
}

static int8_t side_of(const document *doc, document_node node) {
    detent_object_info info = DETENT_INIT(detent_object_info);
    (void)detent_object_get(document_scene(doc), document_object(doc, node), &info);
    return (int8_t)(!!(info.flags & DETENT_OBJECT_FRONT_ONLY) - !!(info.flags & DETENT_OBJECT_BACK_ONLY));
}

void render_stage_add(render_stage *stage, const document_drawable *drawable) {
    detent_vec3 min, max;
    if (!document_mesh_bounds(stage->doc, drawable->mesh, &min, &max))
        return;
    render_item item = {*drawable, world_bounds(&drawable->world, min, max), false,
                        side_of(stage->doc, drawable->node)};
    stage->has_sides |= item.side != 0;
    bool room = true;
    while (room && stage->marks.count <= drawable->node)
        room = LIST_PUSH(stage->marks, (render_node_mark){0});
    if (!room || !LIST_PUSH(stage->things, item))
        stage->incomplete = true;
}

static void add_item(void *stage, const document_drawable *drawable) {
    render_stage_add(stage, drawable);
}

static bool is_backdrop(render_stage *stage, const render_item *item) {
    if (item->drawable.snap_target || item->bounds.radius < stage->bounds.radius / 2 ||
        vec_length(vec_sub(item->bounds.center, stage->bounds.center)) > item->bounds.radius)
        return false;
    const render_mesh *mesh = render_assets_mesh(&stage->assets, stage->doc, item->drawable.mesh);
    return mesh && mesh->primitive_count && mesh->primitives[0].material.unlit &&
           mesh->primitives[0].material.alpha == DOCUMENT_OPAQUE;
}

static void widen(double *min, double *max, double center, double radius) {
    *min = center - radius < *min ? center - radius : *min;
    *max = center + radius > *max ? center + radius : *max;
}

static render_sphere bounds_of_items(const render_stage *stage, bool targets_only) {
    detent_vec3 min = {INFINITY, INFINITY, INFINITY}, max = vec_scale(min, -1);
    for (size_t i = 0; i < stage->things.count; i++) {
        const render_item *item = &stage->things.items[i];
        if (item->backdrop || (targets_only && !item->drawable.snap_target))
            continue;
        detent_vec3 c = item->bounds.center;
        double r = item->bounds.radius;
        widen(&min.x, &max.x, c.x, r);
        widen(&min.y, &max.y, c.y, r);
        widen(&min.z, &max.z, c.z, r);
    }
    if (min.x > max.x)
        return (render_sphere){{0, 0, 0}, 0};
    return (render_sphere){vec_scale(vec_add(min, max), 0.5), vec_length(vec_sub(max, min)) / 2};
}

void render_stage_clear(render_stage *stage, const document *doc) {
    if (stage->doc && stage->serial != document_serial(doc))
        render_stage_free(stage);
    if (stage->revision != document_revision(doc))
        render_assets_trim(&stage->assets, doc);
    stage->doc = doc;
    stage->serial = document_serial(doc);
    stage->revision = document_revision(doc);
    stage->incomplete = false;
    stage->has_sides = false;
    stage->things.count = 0;
}

static void list_items(render_stage *stage, const document *doc) {
    render_stage_clear(stage, doc);
    document_each_drawable(stage->doc, 0, add_item, stage);
    stage->bounds = bounds_of_items(stage, true);
    for (size_t i = 0; i < stage->things.count; i++)
        stage->things.items[i].backdrop = is_backdrop(stage, &stage->things.items[i]);
    stage->bounds = bounds_of_items(stage, false);
}

void render_stage_update(render_stage *stage, const document *doc) {
    if (stage->doc != doc || stage->serial != document_serial(doc) || stage->incomplete ||
        stage->revision != document_revision(doc))
        list_items(stage, doc);
    if (stage->marks.items)
        memset(stage->marks.items, 0, stage->marks.count * sizeof *stage->marks.items);
}

typedef struct marking {
    render_stage *stage;
    render_mark mark;
} marking;

static void mark_node(void *user, document_node node, size_t root) {
    const marking *m = user;
    if (node < m->stage->marks.count)
        m->stage->marks.items[node] = (render_node_mark){(uint8_t)m->mark, (uint8_t)root};
}

void render_stage_mark(render_stage *stage, const document_node *roots, size_t count, render_mark mark) {
    (void)document_each_within(stage->doc, roots, count, mark_node, &(marking){stage, mark});
}

static bool is_wanted(const render_stage *stage, const render_item *item, const render_camera *camera,
                      unsigned which) {
    unsigned kinds = item->backdrop ? DRAW_BACKDROP : DRAW_SOLID;
    if (stage->marks.items[item->drawable.node].mark)
        kinds |= DRAW_MARKED;
    return (kinds & which) && render_camera_sees(camera, item->bounds);
}

static render_instance instance_of(const render_stage *stage, const render_item *item, detent_vec3 origin) {
    const double *m = item->drawable.world.m, from[3] = {origin.x, origin.y, origin.z};
    render_node_mark mark = stage->marks.items[item->drawable.node];
    render_instance instance = {.mark = mark.mark, .group = mark.group, .side = item->side};
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            instance.rows[row][column] = (float)(m[column * 4 + row] - (column == 3 ? from[row] : 0));
    return instance;
}

/* A counting sort by mesh. Returns the number of instances. */
static size_t sort_instances(render_stage *stage, const render_camera *camera, unsigned which) {
    const render_item *first = stage->things.items, *last = first + stage->things.count;
    size_t *ends = stage->ends.items;
    memset(ends, 0, (stage->mesh_count + 2) * sizeof *ends);
    for (const render_item *item = first; item < last; item++)
        ends[item->drawable.mesh + 1] += is_wanted(stage, item, camera, which);
    for (size_t mesh = 1; mesh <= stage->mesh_count; mesh++)
        ends[mesh + 1] += ends[mesh];
    for (const render_item *item = first; item < last; item++)
        if (is_wanted(stage, item, camera, which))
            stage->instances.items[ends[item->drawable.mesh]++] = instance_of(stage, item, camera->origin);
    return ends[stage->mesh_count];
}

bool render_stage_gather(render_stage *stage, const render_camera *camera, unsigned which) {
    size_t mesh_count = document_mesh_count(stage->doc);
    stage->mesh_count = 0;
    if (!stage->things.count)
        return false;
    if (!LIST_RESERVE(stage->ends, mesh_count + 2) || !LIST_RESERVE(stage->instances, stage->things.count)) {
        stage->incomplete = true;
        return false;
    }
    stage->mesh_count = mesh_count;
    stage->is_cut = camera->is_cut && which != DRAW_BACKDROP;
    memset(stage->cuts, 0, sizeof stage->cuts);
    if (stage->is_cut)
        memcpy(stage->cuts, camera->cuts, sizeof stage->cuts);
    size_t count = sort_instances(stage, camera, which);
    if (!stage->instance_buffer)
        glGenBuffers(1, &stage->instance_buffer);
    glBindBuffer(GL_ARRAY_BUFFER, stage->instance_buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof(render_instance)), stage->instances.items,
                 GL_STREAM_DRAW);
    return count > 0;
}

static void draw_instances(const render_stage *stage, const render_primitive *primitive, size_t first,
                           size_t count) {
    size_t stride = sizeof(render_instance), start = first * stride;
    /* Also without cuts: Mesa's software driver clips by a distance that is written, enabled or not. */
    GLint program = 0;
    glGetIntegerv(GL_CURRENT_PROGRAM, &program);
    glUniform4fv(glGetUniformLocation((GLuint)program, "cuts"), RENDER_CUTS, stage->cuts[0]);
    glBindVertexArray(primitive->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, stage->instance_buffer);
    for (GLuint row = 0; row < 3; row++)
        render_attribute(AT_ROW_X + row, 4, stride, start + row * sizeof(float[4]));
    render_attribute(AT_MARK, 3, stride, start + offsetof(render_instance, mark));
    glDrawElementsInstanced(primitive->mode, primitive->index_count, GL_UNSIGNED_INT, NULL, (GLsizei)count);
}

void render_stage_draw(render_stage *stage, bool (*prepare)(void *user, const render_primitive *primitive),
                       void *user) {
    for (GLenum i = 0; stage->is_cut && i < RENDER_CUTS; i++)
        glEnable(GL_CLIP_DISTANCE0 + i);
    for (document_mesh id = 1; id <= stage->mesh_count; id++) {
        size_t first = stage->ends.items[id - 1], count = stage->ends.items[id] - first;
        const render_mesh *mesh = count ? render_assets_mesh(&stage->assets, stage->doc, id) : NULL;
        stage->incomplete |= count && !mesh;
        for (size_t i = 0; mesh && i < mesh->primitive_count; i++)
            if (!prepare || prepare(user, &mesh->primitives[i]))
                draw_instances(stage, &mesh->primitives[i], first, count);
    }
    for (GLenum i = 0; i < RENDER_CUTS; i++)
        glDisable(GL_CLIP_DISTANCE0 + i);
    glBindVertexArray(0);
}

void render_stage_free(render_stage *stage) {
    render_assets_free(&stage->assets);
    glDeleteBuffers(1, &stage->instance_buffer);
    free(stage->things.items);
    free(stage->marks.items);
    free(stage->instances.items);
    free(stage->ends.items);
    memset(stage, 0, sizeof *stage);
}
