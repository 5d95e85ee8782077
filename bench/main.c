/* detent-bench: Detent beside Embree, in one process and in turn. */
#include "measures.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* Cells a side, for a million triangles and for ten million. */
#define MILLION 708
#define TEN_MILLION 2239

static const char usage[] = "Usage: detent-bench [--quick] [--fit] [--json] [--chart FILE.svg] [MODEL...]\n"
                            "Measures Detent beside Embree. Details go to standard error.\n"
                            "  --quick   leave out the scene of 10M triangles, and check fewer answers\n"
                            "  --fit     measure only the element fit, in its own scenes\n"
                            "  --json    print the figures as one JSON object\n"
                            "  --chart   also draw them as a bar chart\n"
                            "Each MODEL is measured as one more scene. Exits 1 if an answer is wrong.\n";

typedef struct options {
    bool quick, only_fit, json;
    const char *chart;
    stage **models;
    size_t model_count;
} options;

static void measure_new_elements(const stage *s, detent_scene *scene, double ray, report *r) {
    for (size_t rank = 0; detent_element_at(rank); rank++) {
        detent_element element = detent_element_at(rank);
        if (!(element & (FOUR_KINDS | DETENT_ELEMENT_GRID | DETENT_ELEMENT_INCREMENT))) {
            double p99 = time_drag_p99(s, scene, element);
            NOTE("  drag update, %s: 99th percentile %.0f rays", detent_element_name(element), p99 / ray);
            report_worst(r, DRAG_P99_RAYS, (pairing){p99, ray});
        }
    }
}

/* What every scene is measured for. The terrain also gives the figures for single probes and rays. */
static void measure_warm(const stage *s, const options *o, bool is_terrain, report *r) {
    size_t before = peer_memory();
    peer *p = peer_create(s, PEER_MEDIUM);
    detent_scene *scene = stage_scene(s, NULL, true, NULL);
    pairing ray = measure_rays(s, scene, p);
    NOTE("  ray: %.2f us, Embree %.2f us", ray.ours * 1e6, ray.theirs * 1e6);
    if (is_terrain) {
        double triangles = (double)s->meshes->triangle_count;
        r->figures[RAY] = ray;
        r->figures[PROBE] = measure_vertex_probes(s, scene, p);
        r->figures[BYTES_PER_TRIANGLE] =
            (pairing){bytes_when_refined(s) / triangles, (double)(peer_memory() - before) / triangles};
    }
    peer_destroy(p);
    double all = time_probe_p99(s, scene, FOUR_KINDS);
    double edges = time_probe_p99(s, scene, DETENT_ELEMENT_EDGE);
    NOTE("  probe: 99th percentile %.0f rays with four kinds, %.0f with edges alone", all / ray.theirs,
         edges / ray.theirs);
    report_worst(r, PROBE_P99_RAYS, (pairing){dt_max(all, edges), ray.theirs});
    measure_new_elements(s, scene, ray.theirs, r);
    check_against_brute_force(s, scene, o->quick ? 4 : 24, r);
    detent_scene_destroy(scene);
}

static void measure_scene(stage *s, const options *o, pairing *first_snap, report *r) {
    NOTE("%s", s->name);
    if (first_snap) {
        pairing copied;
        measure_first_snaps(s, first_snap, &copied);
        NOTE("  first snap: %.2f ms, copied %.2f ms; Embree's fastest build %.2f ms", first_snap->ours * 1e3,
             copied.ours * 1e3, copied.theirs * 1e3);
    }
    measure_warm(s, o, false, r);
    stage_destroy(s);
}

static void measure_growth(const stage *small, const options *o, report *r) {
    stage *large = stage_of_mesh("terrain, 10M triangles", mesh_terrain(TEN_MILLION, 100, 1));
    const stage *both[2] = {large, small};
    double first[2][REPEATS];
    double probes[2][REPEATS];
    detent_scene *scenes[2] = {stage_scene(large, NULL, true, NULL), stage_scene(small, NULL, true, NULL)};
    for (size_t i = 0; i < 2 * (size_t)REPEATS; i++) {
        first[i % 2][i / 2] = time_first_snap(both[i % 2], true, i);
        probes[i % 2][i / 2] = time_probes(both[i % 2], scenes[i % 2], DETENT_ELEMENT_VERTEX);
    }
    detent_scene_destroy(scenes[0]);
    detent_scene_destroy(scenes[1]);
    r->figures[FIRST_SNAP_GROWTH] = (pairing){median(first[0], REPEATS), median(first[1], REPEATS)};
    r->figures[PROBE_GROWTH] = (pairing){median(probes[0], REPEATS), median(probes[1], REPEATS)};
    r->figures[MEMORY_GROWTH] = (pairing){bytes_when_refined(large), bytes_when_refined(small)};
    measure_scene(large, o, NULL, r);
}

static void measure_terrains(const options *o, report *r) {
    stage *s = stage_of_mesh("terrain, 1M triangles", mesh_terrain(MILLION, 100, 1));
    NOTE("%s", s->name);
    measure_first_snaps(s, &r->figures[FIRST_SNAP], &r->figures[FIRST_SNAP_COPIED]);
    r->figures[COLD_DRAG] = (pairing){time_cold_drag(s), r->figures[FIRST_SNAP].theirs};
    r->figures[REFIT] = measure_refit(s);
    r->figures[PREPARE_TWO_THREADS] = measure_two_threads(s);
    measure_warm(s, o, true, r);
    if (!o->quick) {
        measure_growth(s, o, r);
    }
    stage_destroy(s);
    oracle_mesh shuffled = mesh_terrain(MILLION, 100, 1);
    mesh_shuffle(&shuffled, &(test_random){3});
    measure_scene(stage_of_mesh("terrain, shuffled", shuffled), o, &r->figures[FIRST_SNAP_SHUFFLED], r);
    measure_scene(stage_of_mesh("flat plane, 1M triangles", mesh_terrain(MILLION, 100, 0)), o, NULL, r);
}

static void measure_instances(const options *o, report *r) {
    stage *s = stage_of_instances("100,000 instances of 10k triangles", mesh_rock(51), 100000);
    r->figures[MOVE_ONE] = measure_move_one(s);
    r->figures[DRAG_GROWTH] = measure_drag_growth(s);
    measure_scene(s, o, NULL, r);
    s = stage_of_instances("streamed", mesh_rock(6), 205000);
    r->figures[STREAMING] = measure_streaming(s, 5000);
    stage_destroy(s);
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
    }
    measure_fit_in_level(&r);
    measure_fit_on_scan(&r);
    for (size_t i = 0; i < o.model_count; i++) {
        measure_scene(o.models[i], &o, &(pairing){0, 0}, &r);
    }
    free((void *)o.models);
    peer_stop();
    (o.json ? report_json : report_table)(&r, stdout);
    return o.chart && !write_chart(&r, o.chart) ? 2 : r.wrong > 0;
}
