#include "drag/selection.h"

#include "base/exact.h"
#include "base/pool.h"
#include "base/sized.h"
#include "scene/scene.h"

static detent_result object_info(const detent_scene *scene, detent_object object, detent_object_info *info) {
    *info = DETENT_INIT(detent_object_info);
    return scene ? detent_object_get(scene, object, info) : DETENT_ERROR_STALE_HANDLE;
}

static size_t selected_count(const detent_drag_desc *desc) {
    return desc->object_count ? desc->object_count
           : desc->item_count ? desc->item_count
                              : desc->point != NULL;
}

/* Every way of giving a selection, as items. `at_point` holds the pose of a bare point. */
static detent_result item_at(const detent_drag_desc *desc, size_t index, detent_transform *at_point,
                             detent_drag_item *item) {
    *item = DETENT_INIT(detent_drag_item);
    if (desc->object_count) {
        if (!desc->objects || desc->objects[index].id == 0) {
            return desc->objects ? DETENT_ERROR_STALE_HANDLE : DETENT_ERROR_NULL;
        }
        item->object = desc->objects[index];
    } else if (desc->item_count) {
        DT_TRY(dt_check_sized(desc->items));
        const void *theirs = (const char *)desc->items + index * desc->items->size;
        DT_TRY(*(const uint32_t *)theirs == desc->items->size ? DETENT_OK : DETENT_ERROR_STRUCT_SIZE);
        DT_TRY(dt_read_sized(item, sizeof *item, theirs));
    } else {
        *at_point = detent_transform_identity();
        at_point->translation = *desc->point;
        item->transform = at_point;
    }
    item->alignment = item->alignment ? item->alignment : desc->alignment;
    bool valid = (unsigned)item->alignment <= DETENT_ALIGN_WALL && !(item->transform && item->matrix);
    return valid ? DETENT_OK : DETENT_ERROR_VALUE;
}

static detent_result read_matrix(const detent_mat4 *matrix, dt_affine *affine) {
    *affine = detent__affine_from_mat4(matrix);
    return detent__mat4_finite(matrix) ? DETENT_OK : DETENT_ERROR_NOT_FINITE;
}

static void take_matrix(dt_member *member, dt_affine local) {
    member->local = local;
    member->before = detent__affine_to_transform(&local);
    member->has_matrix = true;
}

static void take_transform(dt_member *member, const detent_transform *transform) {
    member->local = detent__affine_from_transform(transform);
    member->before = *transform;
    member->has_matrix = false;
}

/* The pose and parent that the scene has for the member's object. */
static detent_result read_from_scene(const detent_scene *scene, dt_member *member) {
    uint32_t index;
    DT_TRY(scene ? detent__find_object(scene, member->object, false, &index) : DETENT_ERROR_STALE_HANDLE);
    const dt_object *object = dt_object_at(scene, index);
    if (object->has_matrix) {
        take_matrix(member, object->local.matrix);
    } else {
        take_transform(member, &object->local.transform);
    }
    member->scene_parent = dt_object_handle(scene, object->parent);
    if (object->parent != DT_NONE) {
        dt_object_prefetch(scene, object->parent + DT_AHEAD, 0, offsetof(dt_object, previous));
        member->parent = dt_object_pose(dt_object_at(scene, object->parent));
    }
    return DETENT_OK;
}

static detent_result read_host_parent(const detent_drag_item *item, dt_member *member) {
    DT_TRY(read_matrix(item->parent, &member->parent));
    member->flat = member->object.id && !member->scene_parent.id;
    member->in_scene = member->local;
    member->scene_parent.id = 0;
    dt_affine inverse;
    if (member->flat && detent__affine_invert(&member->parent, &inverse)) {
        take_matrix(member, detent__affine_multiply(&inverse, &member->local));
    }
    return DETENT_OK;
}

/* Fills in all but the axes, the parent's inverse and the shapes. */
static detent_result read_member(const detent_scene *scene, const detent_drag_desc *desc, size_t index,
                                 dt_member *member) {
    detent_transform at_point;
    detent_drag_item item;
    if (scene && index + DT_AHEAD < selected_count(desc) &&
        item_at(desc, index + DT_AHEAD, &at_point, &item) == DETENT_OK) {
        dt_object_prefetch_local(scene, item.object.id);
    }
    DT_TRY(item_at(desc, index, &at_point, &item));
    memset(member, 0, offsetof(dt_member, given));
    member->object = item.object;
    member->mesh = item.mesh;
    member->alignment = item.alignment;
    member->carried = item.carried;
    member->before = detent_transform_identity();
    member->local = member->parent = dt_identity;
    DT_TRY(item.object.id ? read_from_scene(scene, member) : DETENT_OK);
    DT_TRY(item.parent ? read_host_parent(&item, member) : DETENT_OK);
    if (item.transform) {
        DT_TRY(detent__transform_check(item.transform));
        take_transform(member, item.transform);
    } else if (item.matrix) {
        DT_TRY(read_matrix(item.matrix, &member->local));
        take_matrix(member, member->local);
    }
    member->after = member->before;
    member->origin = dt_affine_point(&member->parent, member->before.translation);
    return dt_finite(member->origin) ? detent__transform_check(&member->before) : DETENT_ERROR_NOT_FINITE;
}

static dt_affine turn_and_mirror(const detent_transform *transform) {
    dt_affine axes = detent__frame_of(transform->rotation);
    for (int i = 0; i < 3; i++) {
        axes.axis[i] = dt_scale(axes.axis[i], dt_component(transform->scale, i) < 0 ? -1 : 1);
    }
    return axes;
}

/* Makes the axes unit, and says whether they are at right angles. */
static bool square_axes(dt_affine *m) {
    *m = (dt_affine){{dt_normalize(m->axis[0]), dt_normalize(m->axis[1]), dt_normalize(m->axis[2])},
                     {0, 0, 0}};
    return dt_affine_determinant(m) != 0 && fabs(dt_dot(m->axis[0], m->axis[1])) < 1e-12 &&
           fabs(dt_dot(m->axis[1], m->axis[2])) < 1e-12 && fabs(dt_dot(m->axis[2], m->axis[0])) < 1e-12;
}

/* On a long way up through shear, the axes of one ancestor in so many are remembered. */
#define AXES_MEMO_STEP 32u

typedef struct dt_axes_memo {
    uint64_t id;
    dt_affine axes;
} dt_axes_memo;

/* A cache, so that many members deep in one hierarchy do not each climb it. Without memory it stays empty. */
typedef struct dt_axes_memos {
    dt_memory *memory; /* Null for no cache. */
    dt_axes_memo *items;
    size_t count;
} dt_axes_memos;

/* Null for an ancestor that is not remembered, as none is within the first steps. */
static dt_axes_memo *axes_memo_for(const detent_scene *scene, dt_axes_memos *memos, detent_object ancestor,
                                   uint32_t steps) {
    uint32_t index =
        memos->memory && steps >= AXES_MEMO_STEP ? dt_pool_find(&scene->objects, ancestor.id) : DT_NONE;
    if (index == DT_NONE || dt_object_at(scene, index)->depth % AXES_MEMO_STEP != 0) {
        return NULL;
    }
    if (!memos->items) {
        size_t count = 1 + scene->objects.live / (AXES_MEMO_STEP / 4);
        memos->items = DT_NEW(memos->memory, dt_axes_memo, count);
        memos->count = memos->items ? count : 0;
    }
    return memos->items ? &memos->items[(index * 2654435761u >> 8) % memos->count] : NULL;
}

/* Goes up the same steps again, taking each one off the axes that they led to. */
static void remember_axes(const detent_scene *scene, dt_axes_memos *memos, detent_object at, uint32_t steps,
                          dt_affine axes) {
    detent_object_info info;
    for (uint32_t i = 0; i < steps && object_info(scene, at, &info) == DETENT_OK; i++, at = info.parent) {
        dt_axes_memo *memo = axes_memo_for(scene, memos, at, i);
        if (memo) {
            *memo = (dt_axes_memo){at.id, axes};
        }
        dt_affine step = turn_and_mirror(&info.transform);
        dt_affine back;
        if (!detent__affine_invert(&step, &back)) {
            return;
        }
        axes = detent__affine_multiply(&axes, &back);
    }
}

/* A parent without shear shows its axes. Under one with shear they are composed, up to the first without. */
static dt_affine parent_axes_of(const detent_scene *scene, dt_axes_memos *memos, const dt_member *member) {
    dt_affine below = dt_identity;
    dt_affine world = member->parent;
    detent_object at = member->scene_parent;
    detent_object_info info;
    bool known = object_info(scene, at, &info) == DETENT_OK;
    uint32_t steps = 0;
    for (; !square_axes(&world); steps++) {
        const dt_axes_memo *memo = known ? axes_memo_for(scene, memos, at, steps) : NULL;
        if (memo && memo->id == at.id) {
            world = memo->axes;
            break;
        }
        detent_transform link = known ? info.transform : detent__affine_to_transform(&member->parent);
        dt_affine step = turn_and_mirror(&link);
        below = detent__affine_multiply(&step, &below);
        at = info.parent;
        known = known && object_info(scene, at, &info) == DETENT_OK;
        world = known ? detent__affine_from_mat4(&info.world) : dt_identity;
    }
    dt_affine axes = detent__frame_cleaned(detent__affine_multiply(&world, &below));
    if (memos->memory && steps > 2 * AXES_MEMO_STEP) {
        remember_axes(scene, memos, member->scene_parent, steps, axes);
    }
    return axes;
}

static bool scales_evenly(dt_affine m) {
    detent_vec3 lengths = {dt_length(m.axis[0]), dt_length(m.axis[1]), dt_length(m.axis[2])};
    return square_axes(&m) && fabs(lengths.y - lengths.x) + fabs(lengths.z - lengths.x) <= 1e-12 * lengths.x;
}

static void find_axes(const detent_scene *scene, dt_axes_memos *memos, const dt_member *previous,
                      dt_member *member) {
    bool siblings =
        previous && member->scene_parent.id && previous->scene_parent.id == member->scene_parent.id;
    member->parent_axes = siblings ? previous->parent_axes : parent_axes_of(scene, memos, member);
    member->uneven = siblings ? previous->uneven : !scales_evenly(member->parent);
    dt_affine own = detent__frame_of(member->before.rotation);
    member->axes = detent__frame_cleaned(detent__affine_multiply(&member->parent_axes, &own));
}

/* A frame is a rotation, so under a mirrored parent one of the axes points the other way. */
static dt_affine frame_of_member(const dt_member *member) {
    bool mirrored = dt_affine_determinant(&member->axes) < 0;
    return mirrored ? detent__frame_of(detent__affine_to_transform(&member->axes).rotation) : member->axes;
}

detent_result detent__selection_pivot(const detent_scene *scene, const detent_drag_desc *desc,
                                      bool about_active, detent_vec3 *pivot, dt_affine *axes) {
    size_t count = selected_count(desc);
    if (count == 0) {
        return DETENT_ERROR_NO_SELECTION;
    }
    DT_TRY(desc->frame ? detent__quat_check(*desc->frame) : DETENT_OK);
    dt_member active;
    DT_TRY(read_member(scene, desc, 0, &active));
    detent_vec3 sum = {0, 0, 0}; /* From the active origin, so that a shared coordinate stays exact. */
    for (size_t i = 1; i < count; i++) {
        dt_member member;
        DT_TRY(read_member(scene, desc, i, &member));
        sum = dt_add(sum, dt_sub(member.origin, active.origin));
    }
    double n = (double)count;
    *pivot = about_active ? active.origin : dt_add(active.origin, dt_vec3(sum.x / n, sum.y / n, sum.z / n));
    find_axes(scene, &(dt_axes_memos){0}, NULL, &active);
    *axes = desc->frame ? detent__frame_of(*desc->frame) : frame_of_member(&active);
    return dt_finite(*pivot) ? DETENT_OK : DETENT_ERROR_NOT_FINITE;
}

detent_result detent__selection_range(const detent_scene *scene, const detent_drag_desc *desc,
                                      detent_vec3 from, const dt_affine *axes, detent_box *range) {
    bool given = !dt_equal(desc->box.min, desc->box.max);
    *range = dt_box_empty();
    for (size_t i = 0; i < (given ? 1 : selected_count(desc)); i++) {
        dt_member member;
        DT_TRY(read_member(scene, desc, i, &member));
        dt_affine pose = detent__affine_multiply(&member.parent, &member.local);
        for (int corner = 0; given && corner < 8; corner++) {
            detent_vec3 point = dt_affine_point(&pose, dt_box_corner(desc->box, corner));
            *range = dt_box_with(*range, dt_affine_pull(axes, dt_sub(point, from)));
        }
        if (!given && member.carried && member.scene_parent.id) {
            continue; /* The ancestor that carries it takes in its subtree. */
        }
        if (!given && member.object.id) {
            DT_TRY(detent__shapes_widen(scene, member.object, &pose, from, axes->axis, range));
        } else if (!given && scene) {
            dt_shape root = detent__shape_of_mesh(scene, member.mesh, pose);
            *range = dt_box_union(*range,
                                  detent__shapes_bounds((dt_shape_span){scene, &root, 1}, from, axes->axis));
        }
    }
    for (size_t i = 0; !given && scene && desc->attached && i < desc->attached_count; i++) {
        DT_TRY(detent__shapes_widen(scene, desc->attached[i], NULL, from, axes->axis, range));
    }
    return DETENT_OK;
}

static detent_result add_to_set(dt_object_set *set, dt_memory *memory, const detent_object *objects,
                                size_t count) {
    if (count > 0 && !objects) {
        return DETENT_ERROR_NULL;
    }
    return count == 0 || detent__set_add(set, memory, objects, count) ? DETENT_OK
                                                                      : DETENT_ERROR_OUT_OF_MEMORY;
}

/* Ancestors already looked at, so that many members deep in one hierarchy cost one walk up it. */
typedef struct dt_ancestry {
    const detent_scene *scene;
    dt_memory *memory;
    const dt_object_set *selected;
    dt_object_set below; /* Below a selected object. */
    dt_object_set clear; /* Not so. */
    dt_axes_memos axes;
} dt_ancestry;

static detent_object parent_of(const detent_scene *scene, detent_object object) {
    uint32_t index = scene ? dt_pool_find(&scene->objects, object.id) : DT_NONE;
    return index != DT_NONE ? dt_object_handle(scene, dt_object_at(scene, index)->parent)
                            : (detent_object){0};
}

static detent_result has_selected_ancestor(dt_ancestry *known, detent_object object, bool *found) {
    detent_object first = parent_of(known->scene, object);
    detent_object top = first;
    *found = false;
    for (; top.id && !detent__set_has(&known->clear, top.id); top = parent_of(known->scene, top)) {
        if (detent__set_has(known->selected, top.id) || detent__set_has(&known->below, top.id)) {
            *found = true;
            break;
        }
    }
    for (detent_object at = first; at.id != top.id; at = parent_of(known->scene, at)) {
        DT_TRY(add_to_set(*found ? &known->below : &known->clear, known->memory, &at, 1));
    }
    return DETENT_OK;
}

static void own_shapes_from(dt_shapes *shapes, size_t first, uint32_t owner) {
    for (size_t i = first; i < shapes->count; i++) {
        shapes->items[i].owner = owner;
    }
}

static detent_result add_shapes(dt_selection *selection, dt_memory *memory, const detent_scene *scene,
                                dt_member *member) {
    dt_affine world = detent__affine_multiply(&member->parent, &member->local);
    member->first_shape = selection->shapes.count;
    if (member->object.id) {
        DT_TRY(detent__shapes_add(&selection->shapes, memory, scene, member->object, &world));
    } else if (member->mesh.id) {
        DT_TRY(scene ? detent__shapes_add_mesh(&selection->shapes, memory, scene, member->mesh, &world)
                     : DETENT_ERROR_STALE_HANDLE);
    }
    member->shape_count = selection->shapes.count - member->first_shape;
    own_shapes_from(&selection->shapes, member->first_shape, (uint32_t)(member - selection->members));
    return DETENT_OK;
}

static detent_result complete_members(dt_selection *selection, dt_ancestry *known) {
    const dt_member *previous = NULL;
    for (size_t i = 0; i < selection->count; i++) {
        dt_member *member = &selection->members[i];
        dt_prefetch_item(member, 16, sizeof *member, 0, 1);
        if (known->scene && i + 2 < selection->count && !member[2].carried) {
            dt_member_look_ahead(member);
            dt_object_prefetch(known->scene, member[2].object.id, 0, offsetof(dt_object, berth));
        }
        bool inside; /* Its geometry is then part of its ancestor's already. */
        DT_TRY(has_selected_ancestor(known, member->object, &inside));
        DT_TRY(inside ? DETENT_OK : add_shapes(selection, known->memory, known->scene, member));
        member->carried = member->carried || inside;
        if (!member->carried && !detent__affine_invert(&member->parent, &member->parent_inverse)) {
            return DETENT_ERROR_SINGULAR;
        }
        if (!member->carried || i == 0) {
            find_axes(known->scene, &known->axes, previous, member);
            previous = member;
        }
    }
    return DETENT_OK;
}

static detent_result read_members(dt_selection *selection, dt_memory *memory, const detent_scene *scene,
                                  const detent_drag_desc *desc) {
    size_t count = selected_count(desc);
    selection->members = detent__allocate(memory, count, sizeof(dt_member));
    if (!selection->members) {
        return DETENT_ERROR_OUT_OF_MEMORY;
    }
    selection->count = selection->capacity = count;
    for (size_t i = 0; i < count; i++) {
        dt_member *member = &selection->members[i];
        dt_member_look_ahead(member);
        DT_TRY(read_member(scene, desc, i, member));
        DT_TRY(add_to_set(&selection->self, memory, &member->object, 1));
        DT_TRY(add_to_set(&selection->others, memory, &member->object, 1));
    }
    dt_ancestry known = {
        .scene = scene, .memory = memory, .selected = &selection->self, .axes.memory = memory};
    detent_result result = complete_members(selection, &known);
    DT_RELEASE(memory, known.axes.items, known.axes.count);
    detent__set_destroy(&known.below, memory);
    detent__set_destroy(&known.clear, memory);
    return result;
}

static detent_result read_attached(dt_selection *selection, dt_memory *memory, const detent_scene *scene,
                                   const detent_drag_desc *desc) {
    DT_TRY(add_to_set(&selection->self, memory, desc->attached, desc->attached_count));
    DT_TRY(add_to_set(&selection->others, memory, desc->attached, desc->attached_count));
    size_t first = selection->shapes.count;
    for (size_t i = 0; i < desc->attached_count; i++) {
        DT_TRY(scene ? detent__shapes_add(&selection->shapes, memory, scene, desc->attached[i], NULL)
                     : DETENT_ERROR_STALE_HANDLE);
    }
    /* Only in a selection of one is it known what they are attached to. */
    own_shapes_from(&selection->shapes, first, selection->count == 1 ? 0 : DT_NONE);
    return DETENT_OK;
}

static detent_result read_filter(dt_selection *selection, dt_memory *memory, const detent_filter *theirs) {
    detent_filter filter;
    DT_TRY(dt_read_sized(&filter, sizeof filter, theirs));
    selection->filter = (dt_selector){.layers = filter.layers,
                                      .non_targets = filter.non_targets,
                                      .accept = filter.accept,
                                      .user = filter.user};
    DT_TRY(add_to_set(&selection->ignored, memory, filter.ignore, filter.ignore_count));
    DT_TRY(add_to_set(&selection->others, memory, filter.ignore, filter.ignore_count));
    DT_TRY(detent__check_vertex_lists(filter.ignore_vertices, filter.ignore_vertices_count));
    if (!detent__set_add_vertices(&selection->vertices, memory, filter.ignore_vertices,
                                  filter.ignore_vertices_count)) {
        return DETENT_ERROR_OUT_OF_MEMORY;
    }
    return add_to_set(&selection->only, memory, filter.only, filter.only_count);
}

detent_result detent__selection_read(dt_selection *selection, dt_memory *memory, const detent_scene *scene,
                                     const detent_drag_desc *desc) {
    DT_TRY(read_members(selection, memory, scene, desc));
    DT_TRY(read_attached(selection, memory, scene, desc));
    return desc->filter ? read_filter(selection, memory, desc->filter) : DETENT_OK;
}

void detent__selection_destroy(dt_selection *selection, dt_memory *memory) {
    DT_RELEASE(memory, selection->members, selection->capacity);
    detent__shapes_destroy(&selection->shapes, memory);
    detent__set_destroy(&selection->self, memory);
    detent__set_destroy(&selection->ignored, memory);
    detent__set_destroy(&selection->others, memory);
    detent__set_destroy(&selection->only, memory);
    detent__set_destroy(&selection->vertices, memory);
}

detent_result detent__selection_ignore(dt_selection *selection, dt_memory *memory, detent_object object) {
    DT_TRY(add_to_set(&selection->others, memory, &object, 1));
    return add_to_set(&selection->ignored, memory, &object, 1);
}
