/* A report in words and as JSON. */
#include "check/check.h"

#include <stdio.h>

const char *flaw_kind_name(flaw_kind kind) {
    static const char *const names[FLAW_KIND_COUNT] = {"duplicate", "gap", "overlap", "floating"};
    return names[kind];
}

/* An instance goes by the name of its object. */
static const char *name_of(const document *doc, document_node node) {
    return document_name(doc, document_kind_of(doc, node) == DOCUMENT_INSTANCE ? document_parent(doc, node)
                                                                               : node);
}

static flaw_sentence label_of(const document *doc, document_node node) {
    flaw_sentence label = {"an unnamed piece"};
    if (!node)
        return (flaw_sentence){"the ground"};
    if (*name_of(doc, node))
        (void)snprintf(label.text, sizeof label.text, "\"%.150s\"", name_of(doc, node));
    return label;
}

flaw_sentence flaw_describe(const document *doc, const flaw *found) {
    char verb[64], company[64] = "";
    if (found->kind == FLAW_GAP)
        (void)snprintf(verb, sizeof verb, "is %.3g off its joint with", found->distance);
    else if (found->kind == FLAW_FLOATING)
        (void)snprintf(verb, sizeof verb, "floats %.3g above", found->distance);
    else
        (void)snprintf(verb, sizeof verb, "%s",
                       found->kind == FLAW_OVERLAP ? "runs into" : "lies exactly in");
    if (found->member_count > 1)
        (void)snprintf(company, sizeof company, ", with %zu more,", found->member_count - 1);
    flaw_sentence sentence;
    (void)snprintf(sentence.text, sizeof sentence.text, "%.160s%s %s %.160s",
                   label_of(doc, found->piece).text, company, verb, label_of(doc, found->other).text);
    return sentence;
}

static json_t *name_json(const document *doc, document_node node) {
    return *name_of(doc, node) ? json_string(name_of(doc, node)) : json_null();
}

static json_t *flaw_json(const document *doc, const flaw *found) {
    detent_vec3 at = found->position;
    return json_pack("{s:s,s:o,s:o,s:o,s:[f,f,f],s:I}", "kind", flaw_kind_name(found->kind), "object",
                     name_json(doc, found->piece), "other", name_json(doc, found->other), "distance",
                     found->distance > 0 ? json_real(found->distance) : json_null(), "position", at.x + 0,
                     at.y + 0, at.z + 0, "pieces", (json_int_t)found->member_count);
}

json_t *level_report_json(const document *doc, const level_report *report) {
    json_int_t counts[FLAW_KIND_COUNT] = {0};
    json_t *flaws = json_array();
    for (size_t i = 0; flaws && i < report->flaws.count; i++) {
        counts[report->flaws.items[i].kind]++;
        if (json_array_append_new(flaws, flaw_json(doc, &report->flaws.items[i])) != 0) {
            json_decref(flaws);
            return NULL;
        }
    }
    return json_pack("{s:I,s:I,s:I,s:I,s:I,s:o}", "pieces", (json_int_t)report->piece_count, "duplicates",
                     counts[FLAW_DUPLICATE], "gaps", counts[FLAW_GAP], "overlaps", counts[FLAW_OVERLAP],
                     "floating", counts[FLAW_FLOATING], "flaws", flaws);
}
