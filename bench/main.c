/* detent-bench: Detent beside Embree, in one process and in turn. */
#include "measures.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* Cells a side, for a million triangles and for ten million. */
#define MILLION 708
#define TEN_MILLION 2239

static const char usage[] =
    "Usage: detent-bench [--quick] [--only TEXT] [--fit] [--json] [--chart FILE.svg] [MODEL...]\n"
    "Measures Detent beside Embree, and prints Markdown tables. Details go to standard error.\n"
    "  --quick   leave out the scene of 10M triangles, and use fewer pointers\n"
    "  --only    measure only the scenes with TEXT in their names, and no other figure\n"
    "  --fit     measure only the element fit, in its own scenes\n"
    "  --json    print the figures as one JSON object\n"
    "  --chart   also draw them as a bar chart\n"
    "Each MODEL is measured as one more scene. Exits 1 if an answer is wrong.\n";

#define OPEN_SCENES 3 /* The first rows are seen whole, from outside. */

typedef struct options {
    bool quick, only_fit, json;
    const char *chart, *only;
    stage **models;
    size_t model_count;
} options;

static bool is_wanted(const options *o, const char *name) {
    return !o->only || strstr(name, o->only);
}

/* Adds the stage's row to the table of scenes. */
static void measure_row(const stage *s, const options *o, bool has_slivers, report *r) {
    if (!is_wanted(o, s->set.name)) {
        return;
    }
    NOTE("%s", s->set.name);
    scene_row *row = report_add_row(r, s->set.name);
    row->has_slivers = has_slivers;
    for (size_t i = 0; i < s->set.body_count; i++) {
        row->triangles += s->set.bodies[i].mesh->triangle_count;
    }
    detent_scene *scene = stage_scene(s, NULL, true, NULL);
    measure_tails(s, scene, o->quick ? POINTERS / 8 : POINTERS / 2, r->figures[RAY].theirs, row);
    if (s->set.meshes->kinds) { /* No ray hits a point, so there is no ring. */
        row->peer_build = dt_min(peer_time_points(s->set.meshes), peer_time_points(s->set.meshes));
    } else {
        measure_peer(s, scene, row);
    }
    /* From inside a scene, brute force takes a line of sight past every triangle for each hidden candidate.
     */
    check_against_brute_force(s, scene, o->quick || r->row_count > OPEN_SCENES ? 4 : 12, r);
    detent_scene_destroy(scene);
}

static void measure_and_destroy(stage *s, const options *o, bool has_slivers, report *r) {
    measure_row(s, o, has_slivers, r);
    stage_destroy(s);
}

/* Single rays and probes on the terrain. Its ray is the unit of the limits on every scene. */
static void measure_warm(const stage *s, report *r) {
    size_t before = peer_memory();
    peer *p = peer_create(s, PEER_MEDIUM);
    detent_scene *scene = stage_scene(s, NULL, true, NULL);
    double triangles = (double)s->set.meshes->triangle_count;
    r->figures[RAY] = measure_rays(s, scene, p);
    r->figures[PROBE] = measure_vertex_probes(s, scene, p);
    r->figures[BYTES_PER_TRIANGLE] =
        (pairing){bytes_when_refined(s) / triangles, (double)(peer_memory() - before) / triangles};
    detent_scene_destroy(scene);
    peer_destroy(p);
}

static void measure_growth(const stage *small, const options *o, report *r) {
    stage *large = stage_of_mesh("Terrain, ten times finer", mesh_terrain(TEN_MILLION, 100, 1));
    const stage *both[2] = {large, small};
    double first[2][REPEATS];
    double probes[2][REPEATS];
    detent_scene *scenes[2] = {stage_scene(large, NULL, true, NULL), stage_scene(small, NULL, true, NULL)};
    for (size_t i = 0; i < 2 * (size_t)REPEATS; i++) {
        first[i % 2][i / 2] = time_first_snap(both[i % 2], true, i);
        probes[i % 2][i / 2] = time_probes(both[i % 2], scenes[i % 2], DETENT_ELEMENT_VERTEX);
    }
    check_against_brute_force(large, scenes[0], o->quick ? 2 : 4, r);
    detent_scene_destroy(scenes[0]);
    detent_scene_destroy(scenes[1]);
    r->figures[FIRST_SNAP_GROWTH] = (pairing){median(first[0], REPEATS), median(first[1], REPEATS)};
    r->figures[PROBE_GROWTH] = (pairing){median(probes[0], REPEATS), median(probes[1], REPEATS)};
    r->figures[MEMORY_GROWTH] = (pairing){bytes_when_refined(large), bytes_when_refined(small)};
    stage_destroy(large);
}

static void measure_building(const stage *s, const options *o, report *r) {
    measure_first_snaps(s, &r->figures[FIRST_SNAP], &r->figures[FIRST_SNAP_COPIED]);
    r->figures[COLD_DRAG] = (pairing){time_cold_drag(s), r->figures[FIRST_SNAP].theirs};
    measure_first_centers(s, r->figures[FIRST_SNAP].theirs, r);
    r->figures[REFIT] = measure_refit(s);
    r->figures[PREPARE_TWO_THREADS] = measure_two_threads(s);
    if (!o->quick) {
        measure_growth(s, o, r);
    }
    oracle_mesh mesh = mesh_terrain(MILLION, 100, 1);
    mesh_shuffle(&mesh, &(test_random){3});
    stage *shuffled = stage_of_mesh("Terrain, shuffled", mesh);
    measure_first_snaps(shuffled, &r->figures[FIRST_SNAP_SHUFFLED], &(pairing){0, 0});
    stage_destroy(shuffled);
}

static void measure_terrains(const options *o, report *r) {
    stage *s = stage_of_mesh("Terrain from above", mesh_terrain(MILLION, 100, 1));
    measure_warm(s, r);
    if (!o->only) {
        measure_building(s, o, r);
        r->figures[END_HELD] = measure_end_held(s);
        r->figures[TRACK_P99_RAYS] = (pairing){time_slow_tracking(s), r->figures[RAY].theirs};
    }
    measure_and_destroy(s, o, false, r);
    s = stage_of_mesh("Flat plane, finely cut", mesh_terrain(MILLION, 100, 0));
    if (!o->only) {
        r->figures[RESTING_SLIDE] = measure_resting_slide(s, 20000, 0);
        r->figures[RESTING_SLIDE_LARGE] = measure_resting_slide(s, 500000, 0);
        r->figures[SLOPING_SLIDE] = measure_resting_slide(s, 500000, 12);
    }
    measure_and_destroy(s, o, false, r);
}

static void measure_instances(const options *o, report *r) {
    stage *s = stage_of_instances("Field of 100,000 rocks", mesh_rock(51), 100000);
    if (!o->only) {
        r->figures[MOVE_ONE] = measure_move_one(s);
        r->figures[DRAG_GROWTH] = measure_drag_growth(s);
        stage *streamed = stage_of_instances("Streamed rocks", mesh_rock(6), 205000);
        r->figures[STREAMING] = measure_streaming(streamed, 5000);
        stage_destroy(streamed);
    }
    measure_and_destroy(s, o, false, r);
}

static void measure_sets(const options *o, report *r) {
    for (int kind = 0; kind < SET_KINDS; kind++) {
        if (is_wanted(o, set_name((set_kind)kind))) {
            bool has_slivers = kind == SET_PIPES || kind == SET_LEVEL_PIPES;
            measure_and_destroy(stage_of_set(set_create((set_kind)kind, 1), 0), o, has_slivers, r);
        }
    }
}

/* Straight along Z, as a level designer's front view is. */
static void measure_front_view(const options *o, set_kind kind, const char *name, double height, report *r) {
    if (is_wanted(o, name)) {
        test_set set = set_create(kind, 1);
        set.name = name;
        set.eye = dt_add(set.target, dt_vec3(0, 0, 2000));
        measure_and_destroy(stage_of_set(set, height), o, kind == SET_PIPES, r);
    }
}

static options read_options(int argc, char **argv) {
    options o = {.models = must_allocate((size_t)argc, sizeof(stage *))};
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--quick") == 0) {
            o.quick = true;
        } else if (strcmp(argv[i], "--fit") == 0) {
            o.only_fit = true;
        } else if (strcmp(argv[i], "--json") == 0) {
            o.json = true;
        } else if (strcmp(argv[i], "--chart") == 0 && i + 1 < argc) {
            o.chart = argv[++i];
        } else if (strcmp(argv[i], "--only") == 0 && i + 1 < argc) {
            o.only = argv[++i];
        } else if (argv[i][0] == '-') {
            bool asked = strcmp(argv[i], "--help") == 0;
            fputs(usage, asked ? stdout : stderr);
            exit(asked ? 0 : 2);
        } else if ((o.models[o.model_count++] = stage_of_model(argv[i])) == NULL) {
            exit(2);
        }
    }
    return o;
}

static bool write_chart(const report *r, const char *path) {
    FILE *out = fopen(path, "w");
    if (out) {
        report_chart(r, out);
    }
    if (!out || fclose(out) != 0) {
        fprintf(stderr, "detent-bench: %s: %s\n", path, strerror(errno));
        return false;
    }
    return true;
}

int main(int argc, char **argv) {
    options o = read_options(argc, argv);
    report r = {.peer_version = peer_start()};
    if (!o.only_fit) {
        measure_terrains(&o, &r);
        measure_instances(&o, &r);
        measure_sets(&o, &r);
        measure_front_view(&o, SET_STREET, "The street, orthographic", 100, &r);
        measure_front_view(&o, SET_PIPES, "The pipes at a slant, orthographic", 30, &r);
    }
    if (!o.only) {
        measure_fit_in_level(&r);
        measure_fit_on_scan(&r);
    }
    for (size_t i = 0; i < o.model_count; i++) {
        measure_and_destroy(o.models[i], &o, false, &r);
    }
    free((void *)o.models);
    peer_stop();
    (o.json ? report_json : report_tables)(&r, stdout);
    report_misses(&r, stderr);
    free(r.rows);
    return o.chart && !write_chart(&r, o.chart) ? 2 : r.wrong > 0;
}
