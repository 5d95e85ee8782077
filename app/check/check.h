/* Check level: finds duplicates, small gaps, overlaps and floating pieces. docs/check.md has the rules. */
#ifndef CHECK_CHECK_H
#define CHECK_CHECK_H

#include "base/list.h"
#include "document/document.h"

#include <jansson.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum flaw_kind {
    FLAW_DUPLICATE,
    FLAW_GAP,
    FLAW_OVERLAP,
    FLAW_FLOATING,
    FLAW_KIND_COUNT
} flaw_kind;

typedef struct flaw {
    flaw_kind kind;
    document_node piece; /* The one to move or delete. */
    document_node other; /* What it repeats, misses, passes through or floats above; 0 for the ground. */
    double distance;     /* From its joint, or down to what is below; else 0. */
    detent_vec3 position;

    /* The pieces that must move with it, itself included: a run of the report's `members`. */
    size_t first_member, member_count;
} flaw;

/* Zeroed, it is empty. */
typedef struct level_report {
    size_t piece_count;
    LIST(flaw) flaws; /* By kind, then in the order of adding. */
    LIST(document_node) members;
} level_report;

/* Looks at the visible snap targets. `up` is a unit vector. The report is to be freed even after a failure.
 */
bool check_level(const document *doc, detent_vec3 up, level_report *report, document_error *error);
void level_report_free(level_report *report);

/* The motion of the world that would mend a gap, an overlap or a floating piece, when applied to its members.
 * False if fit knows no better place. `up` is along an axis. */
bool flaw_remedy(const document *doc, detent_scratch *scratch, detent_vec3 up, const level_report *report,
                 const flaw *found, detent_mat4 *motion);

/* ---- report.c ---- */

/* "duplicate", "gap", "overlap" or "floating". */
const char *flaw_kind_name(flaw_kind kind);

/* One sentence for a person, without the kind. */
typedef struct flaw_sentence {
    char text[512];
} flaw_sentence;

flaw_sentence flaw_describe(const document *doc, const flaw *found);

/* A new object with the counts of pieces and of each kind, and the list of flaws; NULL if memory runs out. */
json_t *level_report_json(const document *doc, const level_report *report);

#ifdef __cplusplus
}
#endif
#endif
