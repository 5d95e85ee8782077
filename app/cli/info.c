/* detent info */
#include "cli/commands.h"

#include "base/json.h"
#include "document/document.h"
#include "session/values.h"

#include <inttypes.h>

static void print_text(const document_totals *totals, const detent_box *box) {
    (void)printf("objects    %" PRIu64 "\nvertices   %" PRIu64 "\nedges      %" PRIu64 "\ntriangles  %" PRIu64
                 "\n",
                 totals->objects, totals->vertices, totals->edges, totals->triangles);
    if (!box) {
        (void)puts("bounds     none");
        return;
    }
    /* Adding 0 turns -0 into 0. */
    (void)printf("bounds     (%.7g, %.7g, %.7g) to (%.7g, %.7g, %.7g)\n", box->min.x + 0, box->min.y + 0,
                 box->min.z + 0, box->max.x + 0, box->max.y + 0, box->max.z + 0);
}

static bool print_json(const document_totals *totals, const detent_box *box) {
    json_t *bounds = box ? json_pack("[o,o]", value_of_vec3(box->min), value_of_vec3(box->max)) : NULL;
    json_t *line = json_pack("{s:I,s:I,s:I,s:I,s:o?}", "objects", (json_int_t)totals->objects, "vertices",
                             (json_int_t)totals->vertices, "edges", (json_int_t)totals->edges, "triangles",
                             (json_int_t)totals->triangles, "bounds", bounds);
    bool done = line && json_text_write(stdout, line, 0) && putchar('\n') != EOF;
    json_decref(line);
    return done;
}

static int describe(document *doc, const arguments *args) {
    document_totals totals;
    detent_box box;
    for (size_t i = 0; i < document_warning_count(doc); i++)
        complain("%s", document_warning(doc, i));
    if (!document_count(doc, &totals))
        return complain("%s: %s", args->file, document_last_error(doc));
    const detent_box *bounds = document_bounds(doc, 0, false, &box.min, &box.max) ? &box : NULL;
    if (args->json)
        return print_json(&totals, bounds) ? 0 : EXIT_TROUBLE;
    print_text(&totals, bounds);
    return 0;
}

int command_info(const arguments *args) {
    document_error error;
    document *doc = document_open(args->file, NULL, &error);
    int code = doc ? describe(doc, args) : complain("%s", error.text);
    document_destroy(doc);
    return code;
}
