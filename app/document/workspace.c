#include "document/workspace.h"

#include "document/model.h"

#include <stdlib.h>

const json_t *document_workspace(const document *doc) {
    const json_t *workspace = json_object_get(gltf_own_data(doc->file->root), "workspace");
    return json_is_object(workspace) ? workspace : NULL;
}

void document_update_workspace(document *doc, json_t *values) {
    json_t *workspace = document_workspace(doc) ? json_deep_copy(document_workspace(doc)) : json_object();
    if (json_object_update_new(workspace, values) == 0)
        gltf_set_own_data(doc->file->root, "workspace", workspace);
    else
        json_decref(workspace);
}

static bool set_veil(document *doc, document_node node, bool veiled) {
    node_record *record = &doc->nodes.items[node];
    if (record->veiled == veiled)
        return true;
    record->veiled = veiled;
    return !document_exists(doc, node) || mirror_node(doc, node);
}

typedef enum isolation_role {
    UNRELATED,
    ANCESTOR,
    ISOLATED
} isolation_role;

/* Only the tops of the unrelated subtrees need a veil. Grids and widgets are in nobody's way. */
static bool veil_the_rest(document *doc, const uint8_t *roles) {
    bool ok = true;
    for (document_node node = node_walk(doc, 0, 0, true); ok && node;
         node = node_walk(doc, node, 0, roles[node] == ANCESTOR)) {
        document_kind kind = document_kind_of(doc, node);
        if (roles[node] == UNRELATED && kind != DOCUMENT_GRID && kind != DOCUMENT_WIDGET)
            ok = set_veil(doc, node, document_exists(doc, node));
    }
    return ok;
}

bool document_isolate(document *doc, const document_node *nodes, size_t count) {
    uint8_t *roles = list_new(doc->nodes.count, sizeof *roles);
    if (!roles)
        return document_fail_memory(&doc->error);
    for (size_t i = 0; i < count; i++) {
        for (document_node up = document_parent(doc, nodes[i]); up && !roles[up];
             up = document_parent(doc, up))
            roles[up] = ANCESTOR;
        if (document_exists(doc, nodes[i]))
            roles[nodes[i]] = ISOLATED;
    }
    bool ok = true;
    for (document_node node = 1; ok && node < doc->nodes.count; node++)
        ok = set_veil(doc, node, false);
    ok = ok && (count == 0 || veil_the_rest(doc, roles));
    free(roles);
    doc->isolations++;
    doc->isolated = count > 0 || !ok;
    doc->revision = next_serial();
    return ok;
}

bool document_isolated(const document *doc) {
    return doc->isolated;
}

bool document_veiled(const document *doc, document_node node) {
    return document_exists(doc, node) && doc->nodes.items[node].inherited.veiled;
}
