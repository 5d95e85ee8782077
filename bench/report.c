#include "report.h"

#include <math.h>

typedef enum figure_form {
    THEIRS_OVER_OURS, /* More is better. */
    OURS_OVER_THEIRS,
    OURS_ALONE
} figure_form;

static const struct figure_kind {
    const char *key;
    figure_form form;
    double target; /* 0: none. */
    const char *beside;
    const char *charted;
} kinds[FIGURE_COUNT] = {
    [FIRST_SNAP] = {"first_snap", THEIRS_OVER_OURS, 10, "Embree's fastest build", "First snap, 1M triangles"},
    [FIRST_SNAP_COPIED] = {"first_snap_copied", THEIRS_OVER_OURS, 4, "Embree's fastest build",
                           "... buffers copied"},
    [FIRST_SNAP_SHUFFLED] = {"first_snap_shuffled", THEIRS_OVER_OURS, 2, "Embree's fastest build",
                             "... triangles shuffled"},
    [PROBE] = {"probe", THEIRS_OVER_OURS, 3, "a ring of Embree rays", "Vertex under the pointer"},
    [PROBE_P99_RAYS] = {"probe_p99_rays", OURS_OVER_THEIRS, 300, "one Embree ray", NULL},
    [COLD_DRAG] = {"cold_drag", OURS_OVER_THEIRS, 0.02, "Embree's fastest build", NULL},
    [RAY] = {"ray", THEIRS_OVER_OURS, 0.7, "one Embree ray", "Closest hit of one ray"},
    [MOVE_ONE] = {"move_one", THEIRS_OVER_OURS, 1000, "Embree's recommit", "Move one of 100,000"},
    [BYTES_PER_TRIANGLE] = {"bytes_per_triangle", OURS_ALONE, 20, "Embree's default tree",
                            "Memory for a triangle"},
    [DRAG_P99_RAYS] = {"drag_p99_rays", OURS_OVER_THEIRS, 2000, "one Embree ray", NULL},
    [STREAMING] = {"streaming", OURS_OVER_THEIRS, 0.1, "Embree's recommit", "Stream 5,000 of 200,000"},
    [DRAG_GROWTH] = {"drag_growth", OURS_OVER_THEIRS, 15, "a tenth of the selection", NULL},
    [REFIT] = {"refit", THEIRS_OVER_OURS, 0, "our whole build", NULL},
    [PREPARE_TWO_THREADS] = {"prepare_two_threads", THEIRS_OVER_OURS, 0, "one thread", NULL},
    [FIRST_SNAP_GROWTH] = {"first_snap_growth", OURS_OVER_THEIRS, 12, "a tenth of the triangles", NULL},
    [MEMORY_GROWTH] = {"memory_growth", OURS_OVER_THEIRS, 12, "a tenth of the triangles", NULL},
    [PROBE_GROWTH] = {"probe_growth", OURS_OVER_THEIRS, 3, "a tenth of the triangles", NULL},
    [FIT_MEDIAN_RAYS] = {"fit_median_rays", OURS_OVER_THEIRS, 500, "one Embree ray", NULL},
    [FIT_P99_RAYS] = {"fit_p99_rays", OURS_OVER_THEIRS, 2000, "one Embree ray", NULL},
    [FIT_GROWTH] = {"fit_growth", OURS_OVER_THEIRS, 1.5, "a hundredth of the level", NULL},
    [FIT_SIDES] = {"fit_sides", OURS_OVER_THEIRS, 0.2, "Embree's fastest build", NULL},
    [FIT_COLD_SCAN] = {"fit_cold_scan", OURS_OVER_THEIRS, 0, "Embree's fastest build", NULL},
};

void report_worst(report *r, figure which, pairing measured) {
    pairing *kept = &r->figures[which];
    if (measured.ours * kept->theirs >= kept->ours * measured.theirs) {
        *kept = measured;
    }
}

static double value_of(const report *r, int which) {
    pairing p = r->figures[which];
    figure_form form = kinds[which].form;
    return form == OURS_ALONE ? p.ours : form == OURS_OVER_THEIRS ? p.ours / p.theirs : p.theirs / p.ours;
}

typedef struct label {
    char text[32];
} label;

static label three_digits(double value, const char *unit) {
    label made;
    int decimals = value >= 99.5 ? 0 : 2 - (int)floor(log10(value));
    (void)snprintf(made.text, sizeof made.text, "%.*f%s", decimals, value, unit);
    return made;
}

static label amount(int which, double value) {
    if (which == BYTES_PER_TRIANGLE || which == MEMORY_GROWTH) {
        return value < 1e6 ? three_digits(value, " B") : three_digits(value / 1e6, " MB");
    }
    return value < 1e-3 ? three_digits(value * 1e6, " us") : three_digits(value * 1e3, " ms");
}

void report_table(const report *r, FILE *out) {
    fprintf(out, "\n%-20s %8s  %-17s %9s %9s\n", "figure", "value", "target", "Detent", "beside");
    for (int i = 0; i < FIGURE_COUNT; i++) {
        const struct figure_kind *kind = &kinds[i];
        if (r->figures[i].ours == 0) {
            continue;
        }
        bool at_least = kind->form == THEIRS_OVER_OURS;
        bool met = at_least ? value_of(r, i) >= kind->target : value_of(r, i) <= kind->target;
        char target[32] = "";
        if (kind->target > 0) {
            (void)snprintf(target, sizeof target, "%s %g%s", at_least ? ">=" : "<=", kind->target,
                           met ? "" : "  MISSED");
        }
        fprintf(out, "%-20s %8s  %-17s %9s %9s  %s\n", kind->key, three_digits(value_of(r, i), "").text,
                target, amount(i, r->figures[i].ours).text, amount(i, r->figures[i].theirs).text,
                kind->beside);
    }
    fprintf(out, "\nEmbree %s. %zu of %zu answers differ from brute force.\n", r->peer_version, r->wrong,
            r->checked);
}

void report_json(const report *r, FILE *out) {
    const char *before = "{";
    for (int i = 0; i < FIGURE_COUNT; i++) {
        if (r->figures[i].ours > 0) {
            fprintf(out, "%s\"%s\": %.5g", before, kinds[i].key, value_of(r, i));
            before = ", ";
        }
    }
    fprintf(out, "}\n");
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
