/* How a level is being worked on. None of this is an edit: it is not undone, and modifies nothing. */
#ifndef DOCUMENT_WORKSPACE_H
#define DOCUMENT_WORKSPACE_H

#include "document/document.h"

#include <jansson.h>

#ifdef __cplusplus
extern "C" {
#endif

/* What the file keeps for the editor, such as steps, kits and cameras; NULL if it has none. */
const json_t *document_workspace(const document *doc);

/* Takes `values`, an object. The next save has its keys in place of those of the same name. */
void document_update_workspace(document *doc, json_t *values);

/* Veils all but these nodes, their subtrees and their ancestors; a count of 0 lifts every veil. What is
 * veiled is neither drawn nor snapped to, but is saved as ever. Nodes that are added later are not veiled. */
bool document_isolate(document *doc, const document_node *nodes, size_t count);
bool document_isolated(const document *doc);

/* Whether the node or an ancestor is veiled. */
bool document_veiled(const document *doc, document_node node);

#ifdef __cplusplus
}
#endif
#endif
