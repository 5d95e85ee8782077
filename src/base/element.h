/* The table of elements. One row gives an element its precedence, name, marker and help text everywhere. */
#ifndef DT_ELEMENT_H
#define DT_ELEMENT_H

#include "detent/base.h"

enum {
    DT_PROBED = 1, /* It is geometry, which the probe finds. The others have a source in src/solve. */
    DT_ON_EDGE = 2 /* Its hit has the ends of an edge. */
};

/*
 * In the order of precedence. A marker is strokes on a 9 by 9 lattice with the snapped point at 44: pairs of
 * digits, and a space where the pen lifts. A leading "o" adds a ring.
 */
/* clang-format off */
#define DT_ELEMENT_TABLE(ROW) \
    ROW(SOCKET, "socket", DT_PROBED, "20608468280420 3335 5355", \
        "A marked point of a kit piece. Socket lands on socket, facing it.") \
    ROW(VERTEX, "vertex", DT_PROBED, "1171771711", "A corner of a mesh.") \
    ROW(INTERSECTION, "intersection", DT_PROBED, "0088 8008 2262662622", \
        "Where an edge crosses another, or passes through a face.") \
    ROW(ORIGIN, "origin", DT_PROBED, "4084480440", "An object's origin.") \
    ROW(BOUNDS, "bounds", DT_PROBED, "020020 608082 868868 280806", \
        "A corner or side centre of an object's box. Best for bevelled kit pieces.") \
    ROW(CIRCLE_CENTER, "circle_center", DT_PROBED, "o2464 4246", "The centre of a hole, or of a cylinder's rim.") \
    ROW(TANGENT, "tangent", DT_PROBED, "o0080", "Where a line from the base touches an arc.") \
    ROW(ARC_CENTER, "arc_center", DT_PROBED, "0803112060718388 2464 4246", \
        "The centre of an arc or a rounded corner. Point at it, or at the arc.") \
    ROW(EDGE_CENTER, "edge_center", DT_PROBED | DT_ON_EDGE, "40880840", "The middle of an edge.") \
    ROW(FACE_CENTER, "face_center", DT_PROBED, "0080880800 3353553533", "The centre of a polygon or flat region.") \
    ROW(PERPENDICULAR, "perpendicular", DT_PROBED | DT_ON_EDGE, "000888 044448", \
        "The place on an edge that is square to the base.") \
    ROW(EDGE, "edge", DT_PROBED | DT_ON_EDGE, "1070187810", "Anywhere along an edge.") \
    ROW(VOLUME, "volume", DT_PROBED, "40828648060240 024482 4448", "The middle of the solid under the pointer.") \
    ROW(TRACK, "track", DT_PROBED, "0424 6484 4042 4648", \
        "Lines from the points and edges that the pointer has rested on, and where those cross.") \
    ROW(FIT, "fit", 0, "0141470701 41818747", \
        "Pieces join, stand against walls, hang and rest by their own shape.") \
    ROW(FACE, "face", DT_PROBED, "o", "Anywhere on a surface.") \
    ROW(GUIDE, "guide", 0, "1177 7117", "In line with a neighbour's sides or centre, or at an equal gap.") \
    ROW(GRID, "grid", 0, "2028 6068 0282 0686", "The lines of the active grid.") \
    ROW(INCREMENT, "increment", 0, "0206 4048 8286", "Whole steps from where the drag began.")
/* clang-format on */

#define DT_BIT_ALWAYS(id, name, traits, marker, help) | (uint32_t)DETENT_ELEMENT_##id
#define DT_BIT_IF_PROBED(id, name, traits, marker, help) | ((traits)&DT_PROBED ? DETENT_ELEMENT_##id : 0u)
#define DT_ALL_ELEMENTS (0u DT_ELEMENT_TABLE(DT_BIT_ALWAYS))
#define DT_GEOMETRY_ELEMENTS (0u DT_ELEMENT_TABLE(DT_BIT_IF_PROBED))

typedef struct dt_element {
    detent_element element;
    unsigned traits;
    const char *name, *marker;
} dt_element;

/* For what is not one element, a row of zeros. */
const dt_element *detent__element(detent_element element);

#endif
