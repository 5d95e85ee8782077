#include "workspace.h"

#include "session/workspace.h"
#include "shelf/kits.h"

void editor_store_workspace(editor *e, const char *path) {
    session_remember_steps(e->session);
    document_update_workspace(editor_document(e), json_pack("{so so}", "kits", kits_list(e, path), "panes",
                                                            panes_to_json(&e->panes)));
}

/* The session has brought the steps back already. */
void editor_restore_workspace(editor *e, const char *path) {
    const json_t *workspace = document_workspace(editor_document(e));
    panes_from_json(&e->panes, json_object_get(workspace, "panes"));
    if (json_array_size(json_object_get(workspace, "kits")) > 0)
        kits_use_list(e, json_object_get(workspace, "kits"), path);
}
