/* Finding a node by its name. The table holds only hashes and ids, so that it stays in the cache: a JSON
 * object would take three scattered blocks for each name. */
#include "document/model.h"

#include "base/capacity.h"
#include "base/encoding.h"

#include <stdlib.h>
#include <string.h>

enum {
    ID_BITS = 21
};
_Static_assert(LIMIT_NODES + 1 < 1 << ID_BITS, "an entry holds any id, and one past the last");

/* The high bits of a hash, with an id below them. Zero is a free place. */
typedef struct name_entry {
    uint64_t bits;
} name_entry;

static uint64_t key_of(const char *name) {
    return hash_bytes(HASH_START, name, strlen(name)) * 0x9E3779B97F4A7C15ULL >> ID_BITS;
}

static document_node start_of(const name_entry *entry) {
    return (document_node)(entry->bits & ((1U << ID_BITS) - 1));
}

/* Where a key is, or would go. */
static name_entry *entry_for(const name_table *table, uint64_t key) {
    for (size_t place = (size_t)(key >> 11);; place++) {
        name_entry *entry = &table->entries[place & (table->capacity - 1)];
        if (!entry->bits || entry->bits >> ID_BITS == key)
            return entry;
    }
}

static bool make_room(name_table *table) {
    if (table->count < table->capacity / 4 * 3)
        return true;
    name_table grown = {NULL, table->count, table->capacity ? 2 * table->capacity : 64};
    grown.entries = list_new(grown.capacity, sizeof *grown.entries);
    if (!grown.entries)
        return false;
    for (size_t i = 0; i < table->capacity; i++)
        if (table->entries[i].bits)
            *entry_for(&grown, table->entries[i].bits >> ID_BITS) = table->entries[i];
    free(table->entries);
    *table = grown;
    return true;
}

bool names_note(document *doc, document_node node) {
    node_record *record = &doc->nodes.items[node];
    const char *name = record->alive ? json_get_text(record->item, "name") : "";
    /* Items that are copies of each other share the text, and the last one is still held. */
    bool same = name == record->name;
    record->name = name;
    if (same || !*name)
        return true;
    uint64_t key = key_of(name);
    bool known = doc->names.count && entry_for(&doc->names, key)->bits;
    if (!known && !make_room(&doc->names))
        return document_fail_memory(&doc->error);
    name_entry *entry = entry_for(&doc->names, key);
    doc->names.count += !known;
    if (!known || node < start_of(entry))
        entry->bits = key << ID_BITS | node;
    return true;
}

document_node document_find(const document *doc, const char *name) {
    uint64_t key = key_of(name);
    name_entry *entry = doc->names.count ? entry_for(&doc->names, key) : NULL;
    for (document_node node = entry ? start_of(entry) : 0; node && node < doc->nodes.count; node++) {
        const char *own = document_name(doc, node);
        if (strcmp(own, name) == 0)
            return node;
        /* The next search need not pass the same deleted nodes again. */
        if (node == start_of(entry) && key_of(own) != key)
            entry->bits++;
    }
    return 0;
}
