/* The working memory of one query. All but the sets and one list is of fixed size. */
#ifndef DT_SCRATCH_H
#define DT_SCRATCH_H

#include "geometry/depth_buffer.h"
#include "scene/scene.h"
#include "scene/selector.h"
#include "snap/view.h"

#define DT_FRAMES 1024u
#define DT_MEMOS 1024u
#define DT_PATCH_TRIANGLES 4096u
#define DT_OUTLINE_TRIANGLES 2048u
#define DT_OUTLINE_EDGES 5u

/* A node or leaf that a search has opened, with the places in it that it has yet to take. */
typedef struct dt_frame {
    float keys[3 * DT_LANES];
    void *link;
    void *const *from;
    dt_tree *tree; /* Null in the scene's tree. */
    uint32_t places;
    uint32_t object;
    uint32_t patches; /* How many had been drawn when its places were last tested together. */
} dt_frame;

/* Whether a deep object is in some subtrees, so that its descendants need not climb past it. */
typedef struct dt_memo {
    uint64_t query;
    uint64_t subtrees; /* Their address, or for a single one twice its root and one. */
    uint32_t object;
    bool inside;
} dt_memo;

/* A triangle of an occluder. */
typedef struct dt_patch_member {
    const dt_leaf *leaf; /* Where its neighbours are likely to be, or null. */
    uint32_t triangle;
    uint8_t settled; /* A bit for each edge that is joined to another, or is on the border. */
    bool front;      /* Which of its sides the viewer sees. */
} dt_patch_member;

/* An edge of a section's outline that was lately followed, and some of the triangles that it runs through. */
typedef struct dt_outline_edge {
    uint64_t query;
    uint32_t object, side, count;
    uint32_t triangles[DT_OUTLINE_TRIANGLES];
    detent_vec3 ends[2];
} dt_outline_edge;

struct detent_scratch {
    dt_memory memory;
    dt_object_set ignored, only, vertices;
    dt_object_set overlapped; /* What detent_overlaps() has listed so far. */
    uint64_t query; /* Raise it when the scene or a selector may have changed: that drops the memos. */
    void *fit;      /* What fit works in, once it has run. */
    void (*destroy_fit)(void *fit);
    void *seen; /* The edges that a search for apparent crossings has met. */
    size_t seen_bytes;
    dt_view_memo view; /* Of the last public probe. */
    uint64_t queue[DT_FRAMES];
    uint16_t spare_frames[DT_FRAMES];
    dt_frame frames[DT_FRAMES];
    dt_memo memos[DT_MEMOS];
    dt_outline_edge outline_edges[DT_OUTLINE_EDGES];
    uint32_t next_outline_edge; /* The one to write over. */
    dt_patch_member members[DT_PATCH_TRIANGLES];
    uint16_t member_table[2 * DT_PATCH_TRIANGLES]; /* By the hash of a triangle: one more than its member. */
    uint8_t drawn_bits[(1u << 16) / 8];            /* See dt_drawn_bit(). */
    dt_screen_patch patch;
    dt_depth_buffer depths;
};

bool detent__selector_passes(const detent_scene *scene, detent_scratch *scratch, const dt_selector *selector,
                             uint32_t index);

/* Whether an object is in the subtree of `root`, in linear time for all of a deep hierarchy together. */
bool detent__subtree_has(const detent_scene *scene, detent_scratch *scratch, uint32_t root, uint32_t index);

/*
 * Whether a selector ignores any vertex of `mesh`, which is one of an object's two; whether it ignores a
 * given one; and a bit for each corner of a triangle that it ignores. `selector` may be null.
 */
bool detent__mesh_is_edited(const detent_scene *scene, const dt_selector *selector, uint32_t object,
                            const dt_mesh *mesh);
bool detent__vertex_is_ignored(const detent_scene *scene, const dt_selector *selector, uint32_t object,
                               const dt_mesh *mesh, uint32_t vertex);
unsigned detent__ignored_corners(const detent_scene *scene, const dt_selector *selector, uint32_t object,
                                 const dt_mesh *mesh, uint32_t triangle);

/* `selector` may be null. */
static inline bool dt_selector_sees(const detent_scene *scene, detent_scratch *scratch,
                                    const dt_selector *selector, uint32_t index) {
    return selector ? detent__selector_passes(scene, scratch, selector, index)
                    : !dt_object_at(scene, index)->shut;
}

#endif
