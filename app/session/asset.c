/* What is in hand: making a piece of an asset, and picking up a piece of the level as one. */
#include "base/vector.h"
#include "session/internal.h"

/* The copy is at the top level, turned and scaled as its original is in the world. */
static document_node copy_piece(document *doc, document_node original) {
    if (document_kind_of(doc, original) != DOCUMENT_INSTANCE) {
        document_node copy = document_duplicate(doc, original);
        bool done = copy && (!document_parent(doc, copy) || document_reparent(doc, copy, 0));
        return done && document_set_locked(doc, copy, false) ? copy : 0;
    }
    detent_transform pose = detent_transform_from_mat4(document_world(doc, original));
    document_node copy = document_add(doc, 0, document_name(doc, document_parent(doc, original)),
                                      document_mesh_of(doc, original));
    return copy && document_set_transform(doc, copy, &pose) ? copy : 0;
}

/* With "align_to_grid" the library adds the grid's heading to a preview, and a copy has that already. */
static bool take_off_grid_heading(session *s, document_node copy) {
    const detent_settings *settings = detent_context_settings(s->context);
    detent_grid_desc grid = DETENT_INIT(detent_grid_desc);
    detent_quat turn = {0, 0, 0, 1};
    const char *up = "y";
    bool aligns = false;
    detent_settings_get_bool(settings, "align_to_grid", &aligns);
    detent_settings_get_choice(settings, "up_axis", &up);
    if (aligns && detent_grid_get(s->context, detent_grid_active(s->context), &grid) == DETENT_OK)
        detent_grid_heading(&grid, (uint32_t)(*up - 'x'), &turn);
    detent_transform pose = document_transform(s->doc, copy);
    pose.rotation = quat_multiply((detent_quat){-turn.x, -turn.y, -turn.z, turn.w}, pose.rotation);
    return turn.w == 1 || document_set_transform(s->doc, copy, &pose);
}

static document_node make_piece(session *s, const session_asset *asset) {
    static const document_look plain = {.name = "primitive", .color = {0.62F, 0.6F, 0.56F, 1}};
    if (asset->copy_of) {
        document_node copy = copy_piece(s->doc, asset->copy_of);
        return copy && (asset != &s->tool.asset || take_off_grid_heading(s, copy)) ? copy : 0;
    }
    if (asset->model)
        return document_add_model(s->doc, 0, asset->name, asset->model,
                                  s->progress.report ? &s->progress : NULL);
    document_mesh mesh = document_make_shape(s->doc, asset->shape, &plain);
    return mesh ? document_add(s->doc, 0, asset->name ? asset->name : document_shape_name(asset->shape), mesh)
                : 0;
}

document_node asset_add(session *s, const session_asset *asset) {
    document_node node = make_piece(s, asset);
    bool aligned = asset->alignment != DOCUMENT_ALIGN_DEFAULT;
    if (!check_document(s, node != 0) || (!asset->copy_of && !copies_inherit(s, node)) ||
        !check_document(s, !aligned || document_set_alignment(s->doc, node, asset->alignment)))
        return 0;
    return s->tool.stroking || check_memory(s, name_uniquely(s->doc, &node, 1)) ? node : 0;
}

bool session_add_asset(session *s, const session_asset *asset) {
    session_event event = {.kind = SESSION_ADD_ASSET, .asset = asset};
    if (!call_enter(s, &event))
        return false;
    document_node node = asset_add(s, asset);
    return call_leave_edit(s, node && selection_set_by_edit(s, &node, 1) && duplicates_leave_out(s));
}

bool asset_pick_up(session *s) {
    detent_ray_hit hit;
    gesture_cancel(s); /* The preview would be what is under the pointer. */
    document_node node = pick_surface(s, &hit) ? document_owner(s->doc, document_node_of(s->doc, hit.object))
                                               : session_active(s);
    document_kind kind = document_kind_of(s->doc, node);
    if (!node || kind == DOCUMENT_GRID || kind == DOCUMENT_WIDGET)
        return document_fail(&s->error, "point at a piece, or select one, to pick up a copy of it");
    bool keeps_tool = session_tools[s->tool.tool].needs_asset;
    return session_use_tool(s, keeps_tool ? s->tool.tool : SESSION_TOOL_PLACE,
                            &(session_asset){.copy_of = node});
}
