/** The probe: the one call that finds what a position lands on. Also picking, and why a candidate lost. */
#ifndef DETENT_PROBE_H
#define DETENT_PROBE_H

#include "detent/settings.h"
#include "detent/target.h"
#include "detent/view.h"

#ifdef __cplusplus
extern "C" {
#endif

/**
 * A candidate of the host's own, such as a physics hit or a spline point. Like any other it must be in reach
 * and visible; it hides nothing. On screen, faces in reach compete by depth alone.
 */
typedef struct detent_offer {
    detent_element element; /**< The kind it competes as; it counts only while that kind is on. */
    uint64_t host_id;       /**< Reported in the hit, whose object is none. */
    detent_vec3 point;      /**< In the world. An edge goes from here to `other`. */
    detent_vec3 other;      /**< An edge's other end, or a face's normal. Else ignored. */
} detent_offer;

/** The points and edges that a context has acquired. See detent_context_tracker(). */
typedef struct detent_tracker detent_tracker;

/** What to search for, and where. */
typedef struct detent_probe_desc {
    uint32_t size;                   /**< Set by DETENT_INIT. */
    const detent_view *view;         /**< Needed. */
    const detent_settings *settings; /**< Needed. The probe does not read `enabled`. */
    detent_vec2 aim;                 /**< Where to search on screen. */
    detent_vec3 base;                /**< Where to search in the world, and where perpendiculars start. */
    const detent_filter *filter;     /**< The ignore list, layers and callback. Default: the whole scene. */
    const detent_offer *offers;    /**< Candidates beside those of the scene. Non-finite ones are skipped. */
    size_t offer_count;            /**< How many. */
    const detent_target *targets;  /**< The host's own, as an array whose stride is the first one's `size`. */
    size_t target_count;           /**< How many. */
    const detent_tracker *tracker; /**< What `track` works from, along the world's axes. Default: nothing. */
} detent_probe_desc;

/** What a probe found. */
typedef struct detent_hit {
    uint32_t size;          /**< Set by DETENT_INIT. */
    detent_element element; /**< Its kind. DETENT_ELEMENT_NONE: nothing; all up to `distance` is zero. */
    detent_vec3 point;      /**< In the world. */
    detent_vec3 normal;     /**< For a face: of unit length, toward the viewer or the base. Else zero. */
    detent_object object;   /**< The object or instance. None for an offer. */
    uint64_t host_id;       /**< The object's or the offer's. */
    uint32_t instance;      /**< Which instance, or DETENT_NO_INDEX. */
    uint32_t primitive;     /**< The host's number of a primitive that has the element, or DETENT_NO_INDEX. */
    /**
     * The host's number of the vertex, or of both ends of the edge; else DETENT_NO_INDEX. Of vertices that
     * are welded together it is any one, and from detent_pick() the lowest.
     */
    uint32_t vertices[2];
    detent_vec3 edge[2];  /**< For an element that lies on an edge: the edge's ends in the world. */
    detent_quat rotation; /**< For a socket: its orientation in the world. */
    /**
     * A socket's name, owned by the scene until that changes, a fit's kind ("joint"), or a track's ("line",
     * "crossing" or "middle"). Else null. A track's `edge` has two points of its line, or the two that it
     * comes from.
     */
    const char *name;
    double distance; /**< From the aim in pixels, or from the base in the world. */
    /** "search_budget" ran out, so a better answer may be missing. Ask again on the next frame. */
    bool provisional;
    uint8_t reserved[7]; /**< Zero. */
} detent_hit;

/**
 * Finds the element that answers, as the contract's section on the probe has it. It allocates only to refine
 * a tree or to index a long list of the filter's, and gives the same answer if it cannot.
 * Errors: DETENT_ERROR_NULL, _STRUCT_SIZE, _NOT_FINITE, _VALUE, _VIEWPORT, _SINGULAR; and _OUT_OF_MEMORY only
 * when face centres, arcs, intersections or whole edges are first needed in some part of a mesh, or when
 * intersections in an orthographic view need a longer list of edges than the scratch has held before.
 */
DETENT_API detent_result detent_probe(const detent_scene *scene, detent_scratch *scratch,
                                      const detent_probe_desc *desc, detent_hit *hit);

/** Which part of one object to pick. */
typedef struct detent_pick_desc {
    uint32_t size;           /**< Set by DETENT_INIT. */
    uint32_t elements;       /**< Which kinds. Default: vertex, edge and face. */
    const detent_view *view; /**< Needed. */
    detent_object object;    /**< The object. Nothing but it, not even a child, answers or hides. */
    detent_vec2 pointer;     /**< In pixels. */
    double radius;           /**< In pixels, times the view's `ui_scale`. Default: 8. */
    bool flat_edges;         /**< Edges inside a flat region answer too. */
    bool through;            /**< Hidden elements answer too. */
} detent_pick_desc;

/**
 * Finds the vertex, edge or face of one object's own mesh under the pointer, innermost first.
 * Errors: as detent_probe(), and DETENT_ERROR_STALE_HANDLE.
 */
DETENT_API detent_result detent_pick(const detent_scene *scene, detent_scratch *scratch,
                                     const detent_pick_desc *desc, detent_hit *hit);

/** What became of a candidate in reach. */
typedef enum detent_verdict {
    DETENT_VERDICT_WON = 0,       /**< It is the probe's answer. */
    DETENT_VERDICT_FARTHER = 1,   /**< One of its kind is nearer. */
    DETENT_VERDICT_OUTRANKED = 2, /**< A smaller kind answered. */
    DETENT_VERDICT_HIDDEN = 3,    /**< A surface is in front of it. */
    DETENT_VERDICT_IGNORED = 4,   /**< The filter leaves its object out. */
    DETENT_VERDICT_BLOCKED = 5,   /**< In that pose of `fit`, the piece passes through something. */
    DETENT_VERDICT_TURNED = 6,    /**< That pose needs a turn of more than `fit_angle`. Tab reaches it. */
    DETENT_VERDICT_FORCE_32 = 0x7fffffff /**< Fixes the type's size. */
} detent_verdict;

/** A verdict's name ("outranked"), in static storage. Null if it has none. */
DETENT_API const char *detent_verdict_name(detent_verdict verdict);

/** The most candidates that detent_probe_explain() reports. */
#define DETENT_MAX_CANDIDATES 64

/** Receives one candidate. The hit is valid during the call, which must not use the scratch. */
typedef void (*detent_candidate_callback)(void *user, const detent_hit *hit, detent_verdict verdict);

/**
 * Says why a probe answers as it does: reports the candidates in reach, by kind in the order of precedence
 * and the nearest first. If there are too many, each kind reports its nearest; the winner is always among
 * them. Errors: as detent_probe().
 */
DETENT_API detent_result detent_probe_explain(const detent_scene *scene, detent_scratch *scratch,
                                              const detent_probe_desc *desc, detent_candidate_callback report,
                                              void *user);

#ifdef __cplusplus
}
#endif

#endif
