/* Finding a node by its name. For each hash of a name, the document's table has an id below which no node has
 * such a name: where a search starts. */
#include "document/model.h"

#include "base/encoding.h"

#include <string.h>

static uint64_t hash_of(const char *name) {
    return hash_bytes(HASH_START, name, strlen(name));
}

bool names_note(document *doc, document_node node) {
    node_record *record = &doc->nodes.items[node];
    const char *name = record->alive ? json_get_text(record->item, "name") : "";
    /* Items that are copies of each other share the text, and the last one is still held. */
    bool same = name == record->name;
    record->name = name;
    if (same || !*name)
        return true;
    document_node *start = name_table_enter(doc->names, hash_of(name), node);
    if (!start)
        return document_fail_memory(&doc->error);
    *start = node < *start ? node : *start;
    return true;
}

document_node document_find(const document *doc, const char *name) {
    uint64_t hash = hash_of(name);
    document_node *start = name_table_find(doc->names, hash);
    for (document_node node = start ? *start : 0; node && node < doc->nodes.count; node++) {
        const char *own = document_name(doc, node);
        if (strcmp(own, name) == 0)
            return node;
        /* The next search need not pass the same deleted nodes again. */
        if (node == *start && hash_of(own) != hash)
            ++*start;
    }
    return 0;
}
