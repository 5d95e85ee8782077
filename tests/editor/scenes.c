#include "editor/scenes.h"

#include <stdio.h>

const detent_vec3 X_AXIS = {1, 0, 0}, Y_AXIS = {0, 1, 0}, Z_AXIS = {0, 0, 1};
const detent_quat NO_TURN = {0, 0, 0, 1};
const detent_vec3 A_AT = {-0.63, 0.5, 1.21}, B_AT = {2.3, 0.5, -1.45};
const detent_vec3 TARGET_CORNERS[TARGET_COUNT] = {
    {-2.87, 1.63, -1.29}, {-0.31, 1.81, -1.57}, {2.23, 1.57, -1.13}, {4.79, 1.72, -1.41}};
const detent_vec3 FLOOR_SIDE_MIDDLE = {3.17, -0.21, -0.43};
const document_widget PANEL = {.offset = {203, 157}, .size = {301, 203}};
const document_widget BAR = {.offset = {0.1, 531}, .size = {0.6, 61}, .stretch_x = true};

static document *opened;

static detent_transform pose_at(detent_vec3 position, double scale) {
    return (detent_transform){position, NO_TURN, {scale, scale, scale}};
}

static void add(document *doc, const char *name, document_mesh mesh, detent_transform pose) {
    assert_int_not_equal(mesh, 0);
    assert_true(document_set_transform(doc, document_add(doc, 0, name, mesh), &pose));
}

/* Two pegs make the editor frame enough room to drag in. */
static document *begin_scene(void) {
    document *doc = document_create();
    assert_non_null(doc);
    document_mesh cube = document_make_shape(doc, DOCUMENT_CUBE, NULL);
    add(doc, "a", cube, pose_at(A_AT, 1));
    add(doc, "near peg", cube, pose_at((detent_vec3){5, 0, 3.5}, 0.1));
    add(doc, "far peg", cube, pose_at((detent_vec3){-5, 0, -3.5}, 0.1));
    return doc;
}

static void end_scene(document *doc) {
    if (!document_save(doc, SCENE_FILE))
        fail_msg("%s", document_last_error(doc));
    document_destroy(doc);
}

void write_cubes(void) {
    document *doc = begin_scene();
    add(doc, "b", document_make_shape(doc, DOCUMENT_CUBE, NULL),
        (detent_transform){B_AT, turn_about(Y_AXIS, B_HEADING), {1, 1, 1}});
    end_scene(doc);
}

static detent_transform target_pose(int target, detent_vec3 local_corner) {
    return pose_at(vec_sub(TARGET_CORNERS[target], vec_scale(local_corner, TARGET_SIDE)), TARGET_SIDE);
}

static document_mesh make_painted(document *doc) {
    document_geometry table = {
        .vertex_count = 6,
        .positions = (float[]){0, 0, 0, 0, 0, 1, 1, 0, 1, 1, 0, 0, 0, -1, 1, 1, -1, 1},
        .colors = (float[]){1, 0, 0, 1, 0, 1, 0, 1, 0, 0, 1, 1, 1, 1, 0, 1, 0, 1, 1, 1, 1, 0, 1, 1},
        .indices = (uint32_t[]){0, 1, 2, 0, 2, 3, 1, 4, 5, 1, 5, 2},
        .index_count = 12};
    return document_make_mesh(doc, &table);
}

void write_targets(void) {
    document *doc = begin_scene();
    detent_transform instances[] = {pose_at((detent_vec3){-4.5, 0, 3}, 0.2),
                                    target_pose(0, (detent_vec3){0.5, 0.5, 0.5})};
    assert_true(document_add_instances(doc, 0, "instances", document_make_shape(doc, DOCUMENT_CUBE, NULL),
                                       instances, 2));
    document_terrain mesa = {2, 3, 1, 1, (float[]){0, 0, 0, 0, -0.75F, -0.5F}, NULL, {0}};
    add(doc, "terrain", document_make_terrain(doc, &mesa), target_pose(1, (detent_vec3){1, 0, 1}));
    document_voxels block = {{1, 1, 2}, 1, (uint8_t[]){0, 1}, NULL, {0}};
    add(doc, "voxels", document_make_voxels(doc, &block), target_pose(2, (detent_vec3){1, 1, 2}));
    add(doc, "painted", make_painted(doc), target_pose(3, (detent_vec3){1, 0, 1}));
    end_scene(doc);
}

void write_fine_floor(void) {
    static const float heights[129 * 129];
    document *doc = begin_scene();
    document_terrain floor = {129, 129, 1.0F / 32, 1.0F / 32, heights, NULL, {0}};
    add(doc, "floor", document_make_terrain(doc, &floor),
        pose_at(vec_sub(FLOOR_SIDE_MIDDLE, (detent_vec3){4, 0, 2}), 1));
    end_scene(doc);
}

void write_widgets(void) {
    document *doc = begin_scene();
    assert_true(document_add_widget(doc, 0, "panel", &PANEL));
    assert_true(document_add_widget(doc, 0, "bar", &BAR));
    end_scene(doc);
}

void select_named(const char *name) {
    char row[64];
    snprintf(row, sizeof row, "outliner/%s", name);
    click(row);
}

const document *reopen(const char *path) {
    document_error error;
    document_destroy(opened);
    opened = document_open(path, NULL, &error);
    if (!opened)
        fail_msg("%s", error.text);
    return opened;
}

const document *save(void) {
    key("ctrl+s");
    assert_false(state_is("modified"));
    return reopen(SCENE_FILE);
}

document_node saved_node(const char *name) {
    document_node node = document_find(opened, name);
    if (!node)
        fail_msg("the saved scene has no %s", name);
    return node;
}

detent_transform saved_pose(const char *name) {
    return document_transform(opened, saved_node(name));
}

void assert_turned(detent_quat actual, detent_quat first, detent_quat then) {
    assert_near3(turned(actual, X_AXIS), turned(then, turned(first, X_AXIS)), 1e-9);
    assert_near3(turned(actual, Y_AXIS), turned(then, turned(first, Y_AXIS)), 1e-9);
}
