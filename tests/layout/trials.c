/* usage: layout_trials [KIT_FOLDER]
 *
 * Everyday jobs with a modular kit under the layout preset, each as 100 scripts from random cameras at room
 * distance, with every press and release 6 pixels off. It fails unless 95 of each end exactly right.
 * The pieces are boxes, or the models of KayKit's dungeon in KIT_FOLDER, which have the same bounds. */
#include "script/play.h"
#include "support/random.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    TRIES = 100,
    NEEDED = 95,
    AIM_ERROR = 6
};

static const double floor_top = 0.05, table_top = 1.05;

typedef struct piece {
    const char *file;
    double half_x, half_z, bottom, top;
} piece;

static const piece tile = {"floor_tile_large.glb", 2, 2, -0.1, 0.05}, wall = {"wall.glb", 2, 0.5, 0, 4},
                   table = {"table_long.glb", 1, 2, 0, 1}, barrel = {"barrel_large.glb", 0.9, 0.9, 0, 2};

typedef struct trial {
    const char *kit;
    test_random random;
    json_t *objects, *steps;
} trial;

static json_t *triple(detent_vec3 v) {
    return json_pack("[f,f,f]", v.x, v.y, v.z);
}

static json_t *object_of(const trial *t, const piece *p, const char *name) {
    if (t->kit)
        return json_pack("{s:s,s:s++}", "name", name, "model", t->kit, "/", p->file);
    json_t *corners = json_array();
    for (int i = 0; i < 8; i++)
        json_array_append_new(corners,
                              triple(dt_vec3(i & 1 ? p->half_x : -p->half_x, i & 2 ? p->top : p->bottom,
                                             i & 4 ? p->half_z : -p->half_z)));
    return json_pack(
        "{s:s,s:o,s:o}", "name", name, "positions", corners, "polygons",
        json_loads("[[0,2,3,1], [4,5,7,6], [0,1,5,4], [2,6,7,3], [0,4,6,2], [1,3,7,5]]", 0, NULL));
}

static void put(trial *t, const piece *p, const char *name, detent_vec3 at) {
    json_t *object = object_of(t, p, name);
    json_object_set_new(object, "translation", triple(at));
    json_array_append_new(t->objects, object);
}

static void step(trial *t, const char *format, ...) {
    va_list values;
    va_start(values, format);
    json_array_append_new(t->steps, json_vpack_ex(NULL, 0, format, values));
    va_end(values);
}

static void button(trial *t, const char *what, detent_vec3 at) {
    double sine, cosine;
    detent__sincos_degrees(random_between(&t->random, 0, 360), &sine, &cosine);
    step(t, "{s:s,s:{s:o,s:[f,f]}}", "do", what, "pointer", "at", triple(at), "offset", AIM_ERROR * cosine,
         AIM_ERROR * sine);
}

/* Holds the piece at `grip`, in its own space. */
static void drag(trial *t, detent_vec3 grip, detent_vec3 from, detent_vec3 to) {
    button(t, "press", dt_add(from, grip));
    button(t, "release", dt_add(to, grip));
}

static void drop_from_shelf(trial *t, const piece *p, const char *name, detent_vec3 at) {
    step(t, "{s:s,s:s,s:o}", "do", "tool", "tool", "drop", "object", object_of(t, p, name));
    button(t, "release", at);
}

static void expect(trial *t, const char *name, detent_vec3 at) {
    step(t, "{s:s,s:s,s:{s:o,s:[i,i,i,i]}}", "do", "print", "name", name, "expect", "position", triple(at),
         "rotation", 0, 0, 0, 1);
}

/* Up to `reach` from the origin along X and Z. */
static detent_vec3 scatter(trial *t, double reach, double y) {
    detent_vec3 v = random_vec3(&t->random, -reach, reach);
    return dt_vec3(v.x, y, v.z);
}

/* A floor of four tiles around (2, 0, 2), with a wall along half of its far side. */
static void set_up_room(trial *t) {
    double sin_turn, cos_turn, sin_tilt, cos_tilt;
    detent__sincos_degrees(random_between(&t->random, -50, 50), &sin_turn, &cos_turn);
    detent__sincos_degrees(random_between(&t->random, 30, 55), &sin_tilt, &cos_tilt);
    detent_vec3 back = dt_vec3(sin_turn * cos_tilt, sin_tilt, cos_turn * cos_tilt), target = {3, 0, 2};
    detent_vec3 eye = dt_add_scaled(target, back, random_between(&t->random, 16, 22));
    step(t, "{s:s,s:o,s:o,s:i,s:[i,i]}", "do", "view", "eye", triple(eye), "target", triple(target), "fov_y",
         50, "size", 1920, 1080);
    step(t, "{s:s,s:s}", "do", "set", "preset", "layout");
    for (int i = 0; i < 4; i++)
        put(t, &tile, "floor", dt_vec3(i & 1 ? 4 : 0, 0, i & 2 ? 4 : 0));
    put(t, &wall, "wall", dt_vec3(0, 0, -2));
}

static void drag_a_wall(trial *t) {
    detent_vec3 from = dt_add(dt_vec3(3, 0, 3), scatter(t, 1.5, 0)), to = {4, 0, -2};
    detent_vec3 grip = random_vec3(&t->random, -1.4, 1.4);
    put(t, &wall, "new", from);
    drag(t, dt_vec3(grip.x, 2 + grip.y, 0.4), from, to);
    expect(t, "new", to);
}

static void drop_a_wall(trial *t) {
    drop_from_shelf(t, &wall, "new", dt_vec3(4, 0, -2));
    expect(t, "new", dt_vec3(4, 0, -2));
}

static void drag_a_tile(trial *t) {
    detent_vec3 from = dt_add(dt_vec3(-5, 0, 4), scatter(t, 1, 0)), to = {8, 0, 4};
    put(t, &tile, "new", from);
    drag(t, scatter(t, 1.5, floor_top), from, to);
    expect(t, "new", to);
}

static void drop_a_tile(trial *t) {
    drop_from_shelf(t, &tile, "new", dt_vec3(8, 0, 4));
    expect(t, "new", dt_vec3(8, 0, 4));
}

static void drag_three_tiles(trial *t) {
    static const char *const names[] = {"a", "b", "c"};
    detent_vec3 from = dt_add(dt_vec3(9.5, 0, -3), scatter(t, 1, 0)), to = {8, 0, -4}, next = {0, 0, 4};
    for (int i = 0; i < 3; i++) {
        put(t, &tile, names[i], dt_add_scaled(from, next, i));
        button(t, "press", dt_add_scaled(from, next, i + 0.3));
        step(t, "{s:s}", "do", "release");
        step(t, "{s:s,s:[s]}", "do", "hold", "keys", "shift");
    }
    step(t, "{s:s,s:[]}", "do", "hold", "keys");
    drag(t, dt_add_scaled(scatter(t, 1, floor_top), next, 2), from, to);
    for (int i = 0; i < 3; i++)
        expect(t, names[i], dt_add_scaled(to, next, i));
}

static void drop_a_barrel(trial *t) {
    detent_vec3 to = {3, table_top, 1 + (double)random_below(&t->random, 3)};
    put(t, &table, "table", dt_vec3(3, floor_top, 2));
    drop_from_shelf(t, &barrel, "new", to);
    expect(t, "new", to);
}

/* It is lifted by a typed 2, carried over the table, and let down with End. */
static void lift_a_barrel(trial *t) {
    static const char *const keys[] = {"g", "y", "2", "enter"};
    detent_vec3 from = dt_add(dt_vec3(-0.5, floor_top, 4), scatter(t, 1, 0)), up = {0, 2, 0};
    put(t, &table, "table", dt_vec3(3, floor_top, 2));
    put(t, &barrel, "new", from);
    button(t, "press", dt_add(from, up));
    step(t, "{s:s}", "do", "release");
    for (int i = 0; i < 4; i++)
        step(t, "{s:s,s:s}", "do", "key", "key", keys[i]);
    drag(t, dt_vec3(-0.4, 2, -0.4), dt_add(from, up), dt_vec3(3, floor_top + 2, 2));
    step(t, "{s:s,s:s}", "do", "key", "key", "end");
    expect(t, "new", dt_vec3(3, table_top, 2));
}

static const struct job {
    const char *name;
    void (*write)(trial *t);
} jobs[] = {
    {"drag a wall against another", drag_a_wall},         {"drop a wall against another", drop_a_wall},
    {"drag a floor tile beside another", drag_a_tile},    {"drop a floor tile beside another", drop_a_tile},
    {"drag three tiles onto the grid", drag_three_tiles}, {"drop a barrel on the table", drop_a_barrel},
    {"lift a barrel onto the table", lift_a_barrel},
};

static void keep_remark(void *miss, const char *text) {
    document_fail(miss, "%s", text);
}

static bool try_once(const struct job *job, const char *kit, uint64_t seed, document_error *miss) {
    trial t = {kit, {seed}, json_array(), json_array()};
    set_up_room(&t);
    job->write(&t);
    json_t *script = json_pack("{s:i,s:o,s:o}", "detent", 1, "objects", t.objects, "steps", t.steps);
    char *text = json_dumps(script, 0);
    script_options options = {.check = true, .remark = keep_remark, .user = miss};
    bool right = text && script_play(text, strlen(text), &options, miss) == SCRIPT_PLAYED;
    free(text);
    json_decref(script);
    return right;
}

int main(int argc, char **argv) {
    bool enough = true;
    for (const struct job *job = jobs; job < jobs + DT_COUNT(jobs); job++) {
        document_error miss = {""};
        int right = 0;
        for (uint64_t seed = 1; seed <= TRIES; seed++)
            right += try_once(job, argc > 1 ? argv[1] : NULL, seed, &miss);
        (void)printf("%3d of %d  %s  %s\n", right, TRIES, job->name, miss.text);
        enough = enough && right >= NEEDED;
    }
    return enough ? 0 : 1;
}
