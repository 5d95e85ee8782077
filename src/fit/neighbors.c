/* The pieces near the line of sight, the nearest to it first. */
#include "fit/search.h"

#define SMALLEST_NEIGHBOR \
    0.1                   /* Of the piece's size. Grass and pebbles are in the way, but nothing to join. */
#define COMPACT_GROUP 1.5 /* A model's nodes together are no larger than so many times the largest. */

typedef struct gatherer {
    dt_walk walk;
    dt_fit *fit;
    double radius, size;
    size_t count;
    struct gathered {
        uint32_t object;
        double gap;
    } items[DT_NEIGHBORS * 3 / 4]; /* The rest is for their groups. */
} gatherer;

double detent__fit_entry_depth(detent_vec3 origin, detent_vec3 direction, double start, detent_box box,
                               double margin) {
    dt_range along = {start, HUGE_VAL};
    for (int axis = 0; axis < 3; axis++) {
        double low = dt_component(box.min, axis) - margin - dt_component(origin, axis);
        double high = dt_component(box.max, axis) + margin - dt_component(origin, axis);
        double rate = dt_component(direction, axis);
        if (rate != 0) {
            along.low = dt_max(along.low, dt_min(low / rate, high / rate));
            along.high = dt_min(along.high, dt_max(low / rate, high / rate));
        } else if (low > 0 || high < 0) {
            return HUGE_VAL;
        }
    }
    return along.low <= along.high ? along.low : HUGE_VAL;
}

double detent__fit_reach_in(const dt_fit *fit, detent_box box) {
    const dt_view *view = fit->query.view;
    if (!view) {
        return fit->query.reach;
    }
    double depth = dt_dot(dt_abs(view->forward), dt_box_half(box));
    return fit->query.reach *
           dt_view_pixel_size(view, dt_add_scaled(dt_box_center(box), view->forward, depth));
}

/* Without a view, the depth is the distance from the held point. */
static double depth_within(const dt_fit *fit, detent_box box, double radius) {
    double margin = radius + dt_min(detent__fit_reach_in(fit, box), fit->crowded_reach);
    if (!fit->query.view) {
        double distance = dt_distance(fit->query.held, dt_box_nearest(box, fit->query.held));
        return distance <= margin ? distance : HUGE_VAL;
    }
    return detent__fit_entry_depth(fit->ray.origin, fit->ray.direction, fit->ray.start, box, margin);
}

bool detent__fit_is_near(const dt_fit *fit, detent_box box, double radius) {
    double depth = depth_within(fit, box, radius);
    return depth < HUGE_VAL && depth <= fit->deepest;
}

/* By how much a box must grow on every side to meet the ray's line, or without a view the held point. */
static double gap_to_aim(dt_walk *walk, detent_box box) {
    const gatherer *g = (const gatherer *)walk;
    const dt_fit *fit = g->fit;
    if (!fit->query.view) {
        return depth_within(fit, box, g->radius);
    }
    detent_vec3 from_ray = dt_sub(dt_box_center(box), fit->ray.origin);
    double gap = 0;
    for (int axis = 0; axis < 3; axis++) {
        detent_vec3 across = dt_cross(fit->ray.direction, dt_axis(axis));
        detent_vec3 sizes = dt_abs(across);
        double apart = fabs(dt_dot(across, from_ray)) - dt_dot(sizes, dt_box_half(box));
        gap = apart > 0 ? dt_max(gap, apart / (sizes.x + sizes.y + sizes.z)) : gap;
    }
    return gap <= walk->limit && detent__fit_is_near(fit, box, g->radius) ? gap : HUGE_VAL;
}

bool detent__fit_cast(const dt_fit *fit, dt_ray ray, double end, bool any, dt_trace *trace) {
    const dt_fit_query *query = &fit->query;
    *trace = (dt_trace){.scene = query->scene,
                        .scratch = query->scratch,
                        .selector = &query->selector,
                        .origin = ray.origin,
                        .direction = ray.direction,
                        .start = ray.start,
                        .end = end,
                        .spared = DT_NONE,
                        .proxies = true,
                        .any = any,
                        .object = DT_NONE};
    return (!query->view ||
            detent__view_clip_line(query->view, ray.origin, ray.direction, &trace->start, &trace->end)) &&
           trace->start < trace->end && detent__trace(trace);
}

static bool is_target(const dt_fit *fit, uint32_t index) {
    const dt_mesh *mesh = dt_object_at(fit->query.scene, index)->snapped;
    return mesh && !dt_box_is_empty(mesh->tree.box) &&
           dt_selector_sees(fit->query.scene, fit->query.scratch, &fit->query.selector, index);
}

/*
 * When there are too many, those stay that are nearest to the ray. Ranking by that, and not by depth, keeps
 * a crowd that the ray passes from hiding what it points at.
 */
static void gather_object(dt_walk *walk, uint32_t index) {
    gatherer *g = (gatherer *)walk;
    const dt_fit *fit = g->fit;
    const dt_object *object = dt_object_at(fit->query.scene, index);
    if (object->size < SMALLEST_NEIGHBOR * g->size || !is_target(fit, index)) {
        return;
    }
    detent_box box = detent__affine_box(&object->world, object->snapped->tree.box);
    struct gathered item = {index, gap_to_aim(walk, box)};
    const dt_view *view = fit->query.view;
    if (item.gap == HUGE_VAL ||
        (view && detent__view_cuts_box(view, &object->world, object->snapped->tree.box) == DT_CUT_AWAY)) {
        return;
    }
    size_t place = g->count;
    g->count += g->count < DT_COUNT(g->items);
    for (; place > 0; place--) {
        const struct gathered *before = &g->items[place - 1];
        if (before->gap < item.gap ||
            (before->gap == item.gap && dt_object_before(fit->query.scene, before->object, index))) {
            break;
        }
        if (place < g->count) {
            g->items[place] = *before;
        }
    }
    if (place < g->count) {
        g->items[place] = item;
    }
    if (g->count == DT_COUNT(g->items)) {
        walk->limit = g->items[g->count - 1].gap;
    }
}

/* How far the held point can be along the ray and still be seen, at the aim or around it. */
static double depth_in_sight(const dt_fit *fit, uint32_t *first) {
    static const detent_vec2 offsets[] = {{0, 0}, {0, -0.75}, {0.75, 0}, {0, 0.75}, {-0.75, 0}};
    const dt_fit_query *query = &fit->query;
    double deepest = 0;
    for (size_t i = 0; i < DT_COUNT(offsets); i++) {
        dt_ray ray = detent__view_ray(query->view, dt_add2(query->aim, dt_scale2(offsets[i], query->reach)));
        dt_trace trace;
        deepest = detent__fit_cast(fit, ray, HUGE_VAL, false, &trace) ? dt_max(deepest, trace.end) : HUGE_VAL;
        *first = i == 0 ? trace.object : *first;
    }
    return deepest;
}

static double depth_on_locks(const dt_fit *fit) {
    const dt_fit_query *query = &fit->query;
    double rates = 0;
    double offsets = 0;
    for (size_t i = 0; i < query->lock_count; i++) {
        double rate = dt_dot(query->locks[i], fit->ray.direction);
        rates += rate * rate;
        offsets += rate * dt_dot(query->locks[i], dt_sub(query->held, fit->ray.origin));
    }
    return rates > 1e-6 ? offsets / rates : dt_distance(query->held, fit->ray.origin);
}

typedef struct subtree_facts {
    size_t meshes;
    bool is_piece;
    double size;
} subtree_facts;

/* A subtree is one piece if it is small, and its parts share an origin or keep close to the largest. */
static subtree_facts study_subtree(const dt_fit *fit, uint32_t root) {
    const detent_scene *scene = fit->query.scene;
    const dt_object *top = dt_object_at(scene, root);
    subtree_facts facts = {0, false, 0};
    size_t objects = 0;
    for (uint32_t at = root; at != DT_NONE; at = dt_subtree_next(scene, root, at, true)) {
        if (++objects > DT_GROUP_OBJECTS || dt_object_at(scene, at)->instance_count > 1) {
            return facts;
        }
    }
    const detent_vec3 axes[3] = {dt_normalize(top->world.axis[0]), dt_normalize(top->world.axis[1]),
                                 dt_normalize(top->world.axis[2])};
    dt_affine measure = dt_affine_measuring(top->world.origin, axes);
    detent_box all = dt_box_empty();
    double largest = 0;
    bool one_origin = true;
    for (uint32_t at = root; at != DT_NONE; at = dt_subtree_next(scene, root, at, true)) {
        const dt_object *part = dt_object_at(scene, at);
        if (is_target(fit, at)) {
            dt_affine placed = detent__affine_multiply(&measure, &part->world);
            all = dt_box_union(all, detent__affine_box(&placed, part->snapped->tree.box));
            largest = dt_max(largest, part->size);
            one_origin &= dt_equal(part->origin, top->origin);
            facts.meshes++;
        }
    }
    facts.size = dt_distance(all.min, all.max);
    facts.is_piece = facts.meshes == 1 || one_origin || facts.size <= COMPACT_GROUP * largest;
    return facts;
}

static void add_neighbor(dt_fit *fit, dt_neighbor *neighbor, uint32_t object, uint32_t family, double doubt) {
    neighbor->object = object;
    neighbor->family = family;
    neighbor->is_group = false;
    neighbor->doubt = doubt;
    detent__upright_of(&dt_object_at(fit->query.scene, object)->world, fit->query.up, &neighbor->up);
}

/* The root of the model that an object is a node of, or else the object. */
static uint32_t find_family(const dt_fit *fit, uint32_t index, subtree_facts *facts) {
    const detent_scene *scene = fit->query.scene;
    uint32_t family = index;
    *facts = study_subtree(fit, index);
    for (uint32_t at = dt_object_at(scene, index)->parent; at != DT_NONE && facts->is_piece;
         at = dt_object_at(scene, at)->parent) {
        subtree_facts above = study_subtree(fit, at);
        if (!above.is_piece || (facts->meshes > 1 && above.meshes > facts->meshes)) {
            break;
        }
        family = at;
        *facts = above;
    }
    return family;
}

bool detent__fit_place_family(dt_fit *fit, const dt_affine *frame, uint32_t object, dt_fit_body *placed) {
    subtree_facts facts;
    uint32_t family = find_family(fit, object, &facts);
    return facts.is_piece && facts.meshes > 1 && detent__fit_place_group(fit, frame, family, placed);
}

/*
 * The scene cannot tell a model of several nodes from a group of several pieces. So a compact subtree answers
 * as a whole, and its parts answer too, with some doubt.
 */
static void add_with_family(dt_fit *fit, uint32_t index) {
    const detent_scene *scene = fit->query.scene;
    subtree_facts facts;
    uint32_t family = find_family(fit, index, &facts);
    bool has_group = facts.is_piece && facts.meshes > 1;
    bool is_minor = dt_object_at(scene, index)->size < 0.7 * facts.size;
    double doubt = has_group ? DT_GOOD + is_minor * DT_GOOD : 0;
    if (fit->neighbor_count < DT_NEIGHBORS) {
        add_neighbor(fit, &fit->neighbors[fit->neighbor_count++], index, family, doubt);
    }
    for (size_t i = 0; i < fit->neighbor_count; i++) {
        has_group &= !(fit->neighbors[i].is_group && fit->neighbors[i].family == family);
    }
    if (has_group && fit->neighbor_count < DT_NEIGHBORS) {
        add_neighbor(fit, &fit->neighbors[fit->neighbor_count], family, family, 0);
        fit->neighbors[fit->neighbor_count++].is_group = true;
    }
}

uint32_t detent__fit_gather(dt_fit *fit, double radius, double size) {
    uint32_t first = DT_NONE;
    gatherer g = {.walk = {gap_to_aim, gather_object, HUGE_VAL}, .fit = fit, .radius = radius, .size = size};
    /* Along a constraint the piece may be out of sight. */
    fit->deepest = fit->crowded_reach = HUGE_VAL;
    if (fit->query.view && fit->query.lock_count == 0) {
        fit->deepest = depth_in_sight(fit, &first) + size / 2;
    } else if (fit->query.view) {
        fit->deepest = depth_on_locks(fit) + 2 * radius;
    }
    detent__walk(NULL, &fit->query.scene->index.root, &g.walk);
    fit->crowded_reach = dt_max(g.walk.limit, size);
    fit->neighbor_count = 0;
    for (size_t i = 0; i < g.count; i++) {
        add_with_family(fit, g.items[i].object);
    }
    return first;
}

/* A model's own origin is that of its root, even if its one mesh hangs on a node below. */
static void take_root_origin(const dt_fit *fit, dt_neighbor *neighbor) {
    dt_fit_body *body = &neighbor->body;
    detent_vec3 origin =
        dt_affine_pull(&fit->frame, dt_object_at(fit->query.scene, neighbor->family)->origin);
    detent_vec3 inside = dt_raised(body->feet[0], body->height.low);
    if (neighbor->doubt == 0 && dt_distance(origin, inside) <= 1.5 * body->size) {
        body->origin = origin;
    }
}

/* A solid that shows only its back faces. A host that winds all its meshes the other way has no such thing.
 */
static bool is_inside_out(const dt_object *object) {
    if (object->side >= 0) {
        return false;
    }
    const dt_placed_mesh whole = {object->snapped, dt_identity};
    dt_placed_mesh speck = whole;
    for (int i = 0; i < 3; i++) {
        speck.world.axis[i] = dt_scale(dt_axis(i), 1e-3);
    }
    return detent__mesh_is_buried(&speck, &whole, dt_scale(dt_box_center(whole.mesh->tree.box), 1 - 1e-3));
}

/* It is a room, so each of its sides is a wall from within too. */
static void add_walls_within(dt_fit_body *body) {
    for (size_t i = 0, count = body->side_count; i < count && body->side_count < DT_MAX_SIDES; i++) {
        const dt_side *side = &body->sides[i];
        body->sides[body->side_count++] = (dt_side){.normal = dt_scale2(side->normal, -1),
                                                    .offset = -side->offset,
                                                    .face = dt_range_negated(side->face),
                                                    .whole = dt_range_negated(side->whole),
                                                    .height = side->height,
                                                    .kind = DT_SIDE_INNER,
                                                    .square = side->square};
    }
}

void detent__fit_place_neighbors(dt_fit *fit) {
    for (dt_neighbor *n = fit->neighbors; n < fit->neighbors + fit->neighbor_count; n++) {
        n->in_frame = n->is_group ? detent__fit_place_group(fit, &fit->frame, n->object, &n->body)
                                  : detent__fit_place_mesh(fit, &fit->frame, n->object, &n->body);
        if (n->in_frame) {
            take_root_origin(fit, n);
        }
        if (n->in_frame && !n->is_group && is_inside_out(dt_object_at(fit->query.scene, n->object))) {
            add_walls_within(&n->body);
        }
    }
}
