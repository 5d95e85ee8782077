#include "report.h"

#include "support/oracle.h"

#include <math.h>

typedef enum figure_form {
    THEIRS_OVER_OURS, /* More is better. */
    OURS_OVER_THEIRS,
    OURS_ALONE
} figure_form;

/* The targets of every element on every scene: in Embree's rays on the terrain, and in its fastest builds. */
#define P99_RAYS 2000
#define WORST_RAYS 8000
#define FIRST_VISIT_BUILDS 0.1

static const struct figure_kind {
    const char *key;
    figure_form form;
    double target; /* 0: none. */
    const char *what, *beside;
    const char *charted;
} kinds[FIGURE_COUNT] = {
    [FIRST_SNAP] = {"first_snap", THEIRS_OVER_OURS, 20, "First snap, from borrowed buffers",
                    "Embree's fastest build", "First snap, 1M triangles"},
    [FIRST_SNAP_COPIED] = {"first_snap_copied", THEIRS_OVER_OURS, 4, "The same, with the buffers copied",
                           "Embree's fastest build", "... buffers copied"},
    [FIRST_SNAP_SHUFFLED] = {"first_snap_shuffled", THEIRS_OVER_OURS, 2,
                             "The same, borrowed, with the triangles shuffled", "Embree's fastest build",
                             "... triangles shuffled"},
    [PROBE] = {"probe", THEIRS_OVER_OURS, 5, "The exact vertex under the pointer", "The ring of Embree rays",
               "Vertex under the pointer"},
    [COLD_DRAG] = {"cold_drag", OURS_OVER_THEIRS, 0.02, "The slowest update of a drag across new ground",
                   "Embree's fastest build", NULL},
    [FIRST_FACE_CENTER] = {"first_face_center", OURS_OVER_THEIRS, FIRST_VISIT_BUILDS, "The first face centre",
                           "Embree's fastest build", NULL},
    [FIRST_CIRCLE_CENTER] = {"first_circle_center", OURS_OVER_THEIRS, FIRST_VISIT_BUILDS,
                             "The first search for a circle centre", "Embree's fastest build", NULL},
    [MOVED_VERTEX] = {"moved_vertex", OURS_OVER_THEIRS, FIRST_VISIT_BUILDS,
                      "Moving one vertex, and the next face centre", "Embree's fastest build", NULL},
    [PREPARE_ALL] = {"prepare_all", OURS_OVER_THEIRS, 0,
                     "Preparing the tree, faces and arcs of all the terrain", "Embree's fastest build", NULL},
    [RAY] = {"ray", THEIRS_OVER_OURS, 0.8, "The closest hit of one ray", "Embree, on its default tree",
             "Closest hit of one ray"},
    [MOVE_ONE] = {"move_one", THEIRS_OVER_OURS, 1000, "Moving one of 100,000 rocks, and probing",
                  "Embree's recommit", "Move one of 100,000"},
    [BYTES_PER_TRIANGLE] = {"bytes_per_triangle", OURS_ALONE, 20, "Memory for a triangle, fully refined",
                            "Embree's default tree", "Memory for a triangle"},
    [STREAMING] = {"streaming", OURS_OVER_THEIRS, 0.1, "Streaming 5,000 of 200,000 rocks out and 5,000 in",
                   "Embree's recommit", "Stream 5,000 of 200,000"},
    [DRAG_GROWTH] = {"drag_growth", OURS_OVER_THEIRS, 13, "A drag update of 10,000 rocks, applied",
                     "1,000 rocks", NULL},
    [END_HELD] = {"end_held", OURS_OVER_THEIRS, 2, "An update of 10,000 rocks with End held", "Without End",
                  NULL},
    [RESTING_SLIDE] = {"resting_slide", OURS_OVER_THEIRS, 20,
                       "Slide to touch, 20,000 triangles resting on a floor of 1M", "Lifted by 0.01", NULL},
    [RESTING_SLIDE_LARGE] = {"resting_slide_large", OURS_OVER_THEIRS, 20, "The same with 500,000 triangles",
                             "Lifted by 0.01", NULL},
    [SLOPING_SLIDE] = {"sloping_slide", OURS_OVER_THEIRS, 20, "That again, on a slope of 12 degrees",
                       "Lifted by 0.01", NULL},
    [TRACK_P99_RAYS] = {"track_p99_rays", OURS_OVER_THEIRS, P99_RAYS,
                        "A slow update with seven points tracked", "One Embree ray", NULL},
    [REFIT] = {"refit", THEIRS_OVER_OURS, 0, "Deforming the refined terrain", "Building it again", NULL},
    [PREPARE_TWO_THREADS] = {"prepare_two_threads", THEIRS_OVER_OURS, 0, "Refining all of it on two threads",
                             "One thread", NULL},
    [FIRST_SNAP_GROWTH] = {"first_snap_growth", OURS_OVER_THEIRS, 12, "First snap on 10M triangles",
                           "1M triangles", NULL},
    [MEMORY_GROWTH] = {"memory_growth", OURS_OVER_THEIRS, 12, "Memory for 10M triangles", "1M triangles",
                       NULL},
    [PROBE_GROWTH] = {"probe_growth", OURS_OVER_THEIRS, 3, "The exact vertex among 10M triangles",
                      "1M triangles", NULL},
    [FIT_MEDIAN_RAYS] = {"fit_median_rays", OURS_OVER_THEIRS, 500,
                         "A typical update with `fit`, among 100,000 pieces", "One Embree ray", NULL},
    [FIT_P99_RAYS] = {"fit_p99_rays", OURS_OVER_THEIRS, 2000, "A slow one", "One Embree ray", NULL},
    [FIT_GROWTH] = {"fit_growth", OURS_OVER_THEIRS, 1.5, "The typical one again", "Among 1,000 pieces", NULL},
    [FIT_SIDES] = {"fit_sides", OURS_OVER_THEIRS, 0.2, "Finding the sides of a scan of 1M triangles",
                   "Embree's fastest build", NULL},
    [FIT_COLD_SCAN] = {"fit_cold_scan", OURS_OVER_THEIRS, 0, "The slowest update with `fit` beside that scan",
                       "Embree's fastest build", NULL},
};

scene_row *report_add_row(report *r, const char *name) {
    r->rows = must_grow(r->rows, r->row_count + 1, sizeof *r->rows);
    r->rows[r->row_count] = (scene_row){.name = name};
    return &r->rows[r->row_count++];
}

static double value_of(const report *r, int which) {
    pairing p = r->figures[which];
    figure_form form = kinds[which].form;
    return form == OURS_ALONE ? p.ours : form == OURS_OVER_THEIRS ? p.ours / p.theirs : p.theirs / p.ours;
}

typedef struct label {
    char text[32];
} label;

static label rounded(double value, const char *unit) {
    label made;
    int decimals = value >= 9.95 ? 0 : 1 - (int)floor(log10(value * 1.005));
    (void)snprintf(made.text, sizeof made.text, "%.*f%s", decimals, value, unit);
    return made;
}

static label duration(double time) {
    if (time == 0) {
        return (label){"-"};
    }
    return time < 1e-3 ? rounded(time * 1e6, " µs") : rounded(time * 1e3, " ms");
}

static label amount(int which, double value) {
    if (which == BYTES_PER_TRIANGLE || which == MEMORY_GROWTH) {
        return value < 1e6 ? rounded(value, " B") : rounded(value / 1e6, " MB");
    }
    return duration(value);
}

typedef struct slow_element {
    double time;
    const char *element;
} slow_element;

/* The slowest of some elements, by each measure. */
typedef struct slow_elements {
    slow_element p99, worst, first_visit;
} slow_elements;

static void keep_slower(slow_element *kept, double time, const char *element) {
    if (time > kept->time) {
        *kept = (slow_element){time, element};
    }
}

static slow_elements slowest_of(const scene_row *row, bool common) {
    slow_elements slow = {{0, ""}, {0, ""}, {0, ""}};
    for (const element_tail *t = row->tails; t < row->tails + row->tail_count; t++) {
        if (t->common == common) {
            keep_slower(&slow.p99, t->times.p99, t->name);
            keep_slower(&slow.worst, t->times.worst, t->name);
            keep_slower(&slow.first_visit, t->times.first_visit, t->name);
        }
    }
    return slow;
}

static void print_scenes(const report *r, FILE *out) {
    fputs("| Scene | Triangles | Typical | Slow | Worst | First visit | Embree's build | The ring | Right |\n"
          "|---|--:|--:|--:|--:|--:|--:|--:|--:|\n",
          out);
    for (const scene_row *row = r->rows; row < r->rows + r->row_count; row++) {
        slow_elements common = slowest_of(row, true);
        fprintf(out, "| %s | %s | %s | %s | %s | %s | %s | %s |", row->name,
                rounded((double)row->triangles / 1e6, "M").text, duration(row->tails[0].times.median).text,
                duration(common.p99.time).text, duration(common.worst.time).text,
                duration(common.first_visit.time).text, duration(row->peer_build).text,
                duration(row->ring).text);
        if (row->ring > 0) {
            fprintf(out, " %.0f%% |\n", 100 * row->ring_right);
        } else {
            fputs(" - |\n", out);
        }
    }
}

static double first_visit_with_budget(const tail *t) {
    return t->budgeted > 0 ? t->budgeted : t->first_visit;
}

static void print_costly_elements(const report *r, FILE *out) {
    fputs("| Scene | Slow | Worst | First visit | With a budget | Probes |\n|---|---|---|---|--:|--:|\n",
          out);
    for (const scene_row *row = r->rows; row < r->rows + r->row_count; row++) {
        slow_elements costly = slowest_of(row, false);
        const slow_element cells[] = {costly.p99, costly.worst, costly.first_visit};
        fprintf(out, "| %s |", row->name);
        for (size_t i = 0; i < sizeof cells / sizeof *cells; i++) {
            fprintf(out, " %s `%s` |", duration(cells[i].time).text, cells[i].element);
        }
        double budgeted = 0;
        size_t turns = 1;
        for (const element_tail *t = row->tails; t < row->tails + row->tail_count; t++) {
            budgeted = fmax(budgeted, t->common ? 0 : first_visit_with_budget(&t->times));
            turns = t->times.turns > turns ? t->times.turns : turns;
        }
        fprintf(out, " %s | %zu |\n", duration(budgeted).text, turns);
    }
}

static void print_figures(const report *r, FILE *out) {
    fputs("| What | Detent | Beside | That takes | Ratio |\n|---|--:|---|--:|--:|\n", out);
    for (int i = 0; i < FIGURE_COUNT; i++) {
        pairing p = r->figures[i];
        if (p.ours > 0) {
            fprintf(out, "| %s | %s | %s | %s | %s |\n", kinds[i].what, amount(i, p.ours).text,
                    kinds[i].beside, amount(i, p.theirs).text,
                    p.ours < p.theirs ? rounded(p.theirs / p.ours, "× less").text
                                      : rounded(p.ours / p.theirs, "× more").text);
        }
    }
}

void report_tables(const report *r, FILE *out) {
    if (r->row_count > 0) {
        print_scenes(r, out);
        fputc('\n', out);
        print_costly_elements(r, out);
        fputc('\n', out);
    }
    print_figures(r, out);
    fprintf(out, "\nEmbree %s. %zu of %zu answers differ from brute force.\n", r->peer_version, r->wrong,
            r->checked);
}

void report_json(const report *r, FILE *out) {
    double p99 = 0;
    double worst = 0;
    for (const scene_row *row = r->rows; row < r->rows + r->row_count; row++) {
        for (size_t i = 0; i < row->tail_count; i++) {
            p99 = fmax(p99, row->tails[i].times.p99 / r->figures[RAY].theirs);
            worst = fmax(worst, row->tails[i].times.worst / r->figures[RAY].theirs);
        }
    }
    fprintf(out, "{\"p99_rays\": %.5g, \"worst_rays\": %.5g", p99, worst);
    for (int i = 0; i < FIGURE_COUNT; i++) {
        if (r->figures[i].ours > 0) {
            fprintf(out, ", \"%s\": %.5g", kinds[i].key, value_of(r, i));
        }
    }
    fprintf(out, "}\n");
}

static void print_if_over(FILE *out, const scene_row *row, const char *what, slow_element s, double unit,
                          double target) {
    if (unit > 0 && target > 0 && s.time > target * unit) {
        fprintf(out, "Missed: %s, %s: %s is %s for at most %g\n", row->name, s.element, what,
                rounded(s.time / unit, "").text, target);
    }
}

static void print_element_misses(FILE *out, const scene_row *row, const element_tail *t, double ray) {
    print_if_over(out, row, "the 99th percentile in rays", (slow_element){t->times.p99, t->name}, ray,
                  row->has_slivers ? WORST_RAYS : P99_RAYS);
    print_if_over(out, row, "the worst in rays", (slow_element){t->times.worst, t->name}, ray,
                  row->has_slivers ? 0 : WORST_RAYS);
    print_if_over(out, row, "a first visit in builds", (slow_element){t->times.first_visit, t->name},
                  row->peer_build, FIRST_VISIT_BUILDS);
    print_if_over(out, row, "a first visit with a budget in builds",
                  (slow_element){t->times.budgeted, t->name}, row->peer_build, FIRST_VISIT_BUILDS);
}

void report_misses(const report *r, FILE *out) {
    for (const scene_row *row = r->rows; row < r->rows + r->row_count; row++) {
        for (size_t i = 0; i < row->tail_count; i++) {
            print_element_misses(out, row, &row->tails[i], r->figures[RAY].theirs);
        }
    }
    for (int i = 0; i < FIGURE_COUNT; i++) {
        bool at_least = kinds[i].form == THEIRS_OVER_OURS;
        if (r->figures[i].ours > 0 && kinds[i].target > 0 &&
            (at_least ? value_of(r, i) < kinds[i].target : value_of(r, i) > kinds[i].target)) {
            fprintf(out, "Missed: %s is %.3g for at %s %g\n", kinds[i].key, value_of(r, i),
                    at_least ? "least" : "most", kinds[i].target);
        }
    }
}

static void chart_bar(FILE *out, int y, double share, const char *color, label text) {
    double width = fmax(400 * share, 1.5);
    fprintf(out, "<rect x=\"200\" y=\"%d\" width=\"%.1f\" height=\"14\" fill=\"%s\"/>", y, width, color);
    fprintf(out, "<text x=\"%.1f\" y=\"%d\" font-size=\"12\">%s</text>\n", 206 + width, y + 11, text.text);
}

void report_chart(const report *r, FILE *out) {
    static const char ours[] = "#e8710a";
    static const char theirs[] = "#9aa5b1";
    int height = 50;
    for (int i = 0; i < FIGURE_COUNT; i++) {
        height += kinds[i].charted ? 44 : 0;
    }
    fprintf(
        out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"680\" height=\"%d\" font-family=\"sans-serif\" "
        "font-size=\"14\" fill=\"#1f2933\">\n<rect width=\"680\" height=\"%d\" fill=\"#fff\"/>\n",
        height, height);
    fprintf(out,
            "<rect x=\"200\" y=\"14\" width=\"14\" height=\"14\" fill=\"%s\"/><text x=\"220\" "
            "y=\"26\">Detent</text>\n",
            ours);
    fprintf(out,
            "<rect x=\"290\" y=\"14\" width=\"14\" height=\"14\" fill=\"%s\"/><text x=\"310\" "
            "y=\"26\">Embree %s</text>\n",
            theirs, r->peer_version);
    fprintf(out, "<text x=\"666\" y=\"26\" text-anchor=\"end\" font-size=\"12\">one thread; shorter is "
                 "better</text>\n");
    for (int i = 0, y = 48; i < FIGURE_COUNT; i++) {
        pairing p = r->figures[i];
        if (kinds[i].charted) {
            fprintf(out, "<text x=\"190\" y=\"%d\" text-anchor=\"end\">%s</text>\n", y + 20,
                    kinds[i].charted);
            chart_bar(out, y, p.ours / fmax(p.ours, p.theirs), ours, amount(i, p.ours));
            chart_bar(out, y + 16, p.theirs / fmax(p.ours, p.theirs), theirs, amount(i, p.theirs));
            y += 44;
        }
    }
    fprintf(out, "</svg>\n");
}
