#include "geometry/depth_buffer.h"

#include "base/assert.h"
#include "base/atomic.h"
#include "base/simd.h"

#define ENDLESS 1e38f
/* The first dot in each row of a cell. */
#define FIRST_DOTS 0x0101010101010101u
#define ALL_DOTS (DT_CELLS * DT_DOTS)

/* Twice the distance of a cell's middle from the aim, along one axis. */
static int offset_of_cell(int cell) {
    return cell < DT_CELLS / 2 ? DT_CELLS - 1 - 2 * cell : 2 * cell + 1 - DT_CELLS;
}

void detent__depth_clear(dt_depth_buffer *buffer) {
    buffer->shade_cells = 0;
    for (int y = 0; y < DT_CELLS; y++) {
        buffer->partial[y] = 0;
        for (int x = 0; x < DT_CELLS; x++) {
            int across = offset_of_cell(x) - 1;
            int down = offset_of_cell(y) - 1;
            bool outside = across * across + down * down > DT_CELLS * DT_CELLS;
            buffer->depths[y][x] = outside ? -ENDLESS : ENDLESS;
            buffer->searched[y][x] = -ENDLESS;
        }
    }
}

/* A bit for each cell of a row that has some of the dots, and whose value is not below `depth`. */
static uint32_t columns_beyond(const float *row, dt_dots dots, float depth) {
    DT_ASSERT(0 <= dots.left && dots.left <= dots.right && dots.right < ALL_DOTS);
    int left = dots.left / DT_DOTS;
    int right = dots.right / DT_DOTS;
    uint32_t below = 0;
    for (int x = left & ~3; x <= right; x += 4) {
        below |= dt_less4(dt_load4(row + x), dt_splat4(depth)) << x;
    }
    return ~below & (UINT32_MAX << left) & (UINT32_MAX >> (31 - right));
}

/* How many dots of a cell lie before the first, or after the last, given how far that is from its side. */
static int dots_left_out(int distance) {
    return distance > 0 ? distance : 0;
}

/* Those of a cell's dots that are among `dots`. */
static inline uint64_t dots_in_cell(int x, int y, dt_dots dots) {
    unsigned row = (0xffu << dots_left_out(dots.left - x * DT_DOTS)) &
                   (0xffu >> dots_left_out(x * DT_DOTS + DT_DOTS - 1 - dots.right));
    return (row * FIRST_DOTS << DT_DOTS * dots_left_out(dots.top - y * DT_DOTS)) &
           (UINT64_MAX >> DT_DOTS * dots_left_out(y * DT_DOTS + DT_DOTS - 1 - dots.bottom));
}

/* Those of them that no cover hides at a depth. */
static uint64_t open_dots(const dt_depth_buffer *buffer, int x, int y, dt_dots dots, float depth) {
    uint64_t open = dots_in_cell(x, y, dots);
    const dt_covers *covers = &buffer->covers[y][x];
    if (buffer->partial[y] >> x & 1) {
        DT_UNROLL for (int i = 0; i < DT_COVERS; i++) {
            open &= ~(covers->dots[i] & (0 - (uint64_t)(covers->depths[i] < depth)));
        }
    }
    return open;
}

bool detent__depth_hides(const dt_depth_buffer *buffer, dt_dots dots, float depth) {
    for (int y = dots.top / DT_DOTS; y <= dots.bottom / DT_DOTS; y++) {
        for (uint32_t open = columns_beyond(buffer->depths[y], dots, depth); open; open &= open - 1) {
            if (open_dots(buffer, dt_lowest_bit(open), y, dots, depth)) {
                return false;
            }
        }
    }
    return true;
}

bool detent__depth_shades(const dt_depth_buffer *buffer, dt_dots dots) {
    for (int y = dots.top / DT_DOTS; y <= dots.bottom / DT_DOTS; y++) {
        for (int x = dots.left / DT_DOTS; x <= dots.right / DT_DOTS; x++) {
            if (dots_in_cell(x, y, dots) & ~buffer->shade[y][x]) {
                return false;
            }
        }
    }
    return true;
}

/* One that is well inside a set of a cell's dots. Those at its rim may be on a border that is drawn. */
static int inner_dot(uint64_t dots) {
    for (uint64_t inner = dots; inner;) {
        dots = inner;
        inner &= dots << 1 & dots >> 1 & dots << DT_DOTS & dots >> DT_DOTS & 0x7e * FIRST_DOTS;
    }
    return (uint32_t)dots ? dt_lowest_bit((uint32_t)dots) : 32 + dt_lowest_bit((uint32_t)(dots >> 32));
}

bool detent__depth_find_open(const dt_depth_buffer *buffer, dt_dots dots, float depth,
                             detent_vec2 *position) {
    int least = INT32_MAX;
    int x = 0;
    int y = 0;
    for (int row = dots.top / DT_DOTS; row <= dots.bottom / DT_DOTS; row++) {
        uint32_t open = columns_beyond(buffer->depths[row], dots, depth) &
                        ~columns_beyond(buffer->searched[row], dots, depth);
        for (; open; open &= open - 1) {
            int column = dt_lowest_bit(open);
            int square =
                offset_of_cell(column) * offset_of_cell(column) + offset_of_cell(row) * offset_of_cell(row);
            if (square < least && open_dots(buffer, column, row, dots, depth)) {
                least = square;
                x = column;
                y = row;
            }
        }
    }
    if (least == INT32_MAX) {
        return false;
    }
    int dot = inner_dot(open_dots(buffer, x, y, dots, depth));
    int dot_row = dot / DT_DOTS;
    *position = dt_vec2(x + (dot % DT_DOTS + 0.5) / DT_DOTS, y + (dot_row + 0.5) / DT_DOTS);
    return true;
}

void detent__patch_begin(dt_screen_patch *patch) {
    memset(patch->flips, 0, sizeof patch->flips);
    memset(patch->border, 0, sizeof patch->border);
    for (int y = 0; y < DT_CELLS; y++) {
        for (size_t x = 0; x < DT_COUNT(patch->nearness[y]); x++) {
            patch->nearness[y][x] = ENDLESS;
        }
    }
    patch->slivers = (dt_nearness){HUGE_VAL, 0, 0, HUGE_VAL};
    patch->rows = patch->cells = 0;
}

/* A cell takes the nearness of its farthest corner. */
static double first_cell_nearness(const dt_nearness *nearness) {
    return nearness->at_zero + (nearness->per_x + nearness->per_y) / 2 -
           (fabs(nearness->per_x) + fabs(nearness->per_y)) * (0.5 + DT_CELL_MARGIN);
}

void detent__patch_fill_sliver(dt_screen_patch *patch, const detent_vec2 *corners, int count,
                               const double *nearness) {
    dt_nearness *all = &patch->slivers;
    double longest = 1;
    for (int k = 1; k < count && all->least == HUGE_VAL; k++) {
        detent_vec2 step = dt_sub2(corners[k], corners[0]);
        if (dt_dot2(step, step) > longest) {
            longest = dt_dot2(step, step);
            all->per_x = step.x * (nearness[k] - nearness[0]) / longest;
            all->per_y = step.y * (nearness[k] - nearness[0]) / longest;
        }
    }
    for (int k = 0; k < count; k++) {
        all->at_zero =
            dt_min(all->at_zero, nearness[k] - all->per_x * corners[k].x - all->per_y * corners[k].y);
        all->least = dt_min(all->least, nearness[k]);
    }
}

void detent__patch_fill(dt_screen_patch *patch, const detent_vec2 *corners, int count,
                        const dt_nearness *nearness) {
    detent_vec2 low = corners[0];
    detent_vec2 high = corners[0];
    for (int k = 1; k < count; k++) {
        low = dt_vec2(dt_min(low.x, corners[k].x), dt_min(low.y, corners[k].y));
        high = dt_vec2(dt_max(high.x, corners[k].x), dt_max(high.y, corners[k].y));
    }
    double first = first_cell_nearness(nearness);
    dt_f4 per_x = dt_splat4((float)nearness->per_x);
    dt_f4 least = dt_splat4((float)nearness->least);
    int left = dt_dot_at(low.x - DT_CELL_MARGIN) / DT_DOTS;
    int right = dt_dot_at(high.x + DT_CELL_MARGIN) / DT_DOTS;
    int bottom = dt_dot_at(high.y + DT_CELL_MARGIN) / DT_DOTS;
    for (int y = dt_dot_at(low.y - DT_CELL_MARGIN) / DT_DOTS; y <= bottom; y++) {
        dt_f4 at_zero = dt_splat4((float)(first + y * nearness->per_y));
        for (int x = left; x <= right; x += 4) {
            dt_f4 columns = dt_add4(dt_splat4((float)x), dt_make4(0, 1, 2, 3));
            dt_f4 here = dt_max4(dt_add4(at_zero, dt_mul4(columns, per_x)), least);
            dt_store4(&patch->nearness[y][x], dt_min4(here, dt_load4(&patch->nearness[y][x])));
        }
    }
}

/* Marks where the border passes through one row of dots. With `flip` it goes from one side to the other. */
static void mark_row(dt_screen_patch *patch, int row, double from, double to, bool flip) {
    int y = row / DT_DOTS;
    int shift = row % DT_DOTS * DT_DOTS;
    int left = dt_dot_at(from);
    int right = dt_dot_at(to);
    uint64_t dots = 0xffu << left % DT_DOTS & 0xffu;
    if (from >= DT_CELLS) {
        return;
    }
    patch->flips[y][left / DT_DOTS] ^= (dots * flip) << shift;
    if (to < 0) {
        return;
    }
    for (int x = left / DT_DOTS; x < right / DT_DOTS; x++, dots = 0xff) {
        patch->border[y][x] |= dots << shift;
    }
    patch->border[y][right / DT_DOTS] |= (dots & 0xffu >> (DT_DOTS - 1 - right % DT_DOTS)) << shift;
}

void detent__patch_border(dt_screen_patch *patch, detent_vec2 from, detent_vec2 to) {
    const double margin = DT_CELL_MARGIN;
    detent_vec2 upper = from.y < to.y ? from : to;
    detent_vec2 lower = from.y < to.y ? to : from;
    if (!(lower.y + margin >= 0 && upper.y - margin <= DT_CELLS)) {
        return;
    }
    int top = dt_dot_at(upper.y - margin);
    int bottom = dt_dot_at(lower.y + margin);
    double per_height = 1 / dt_max(lower.y - upper.y, 1e-20);
    for (int row = top; row <= bottom; row++) {
        double middle = (row + 0.5) / DT_DOTS;
        double enters = dt_clamp((middle - 0.5 / DT_DOTS - margin - upper.y) * per_height, 0, 1);
        double leaves = dt_clamp((middle + 0.5 / DT_DOTS + margin - upper.y) * per_height, 0, 1);
        enters = upper.x + enters * (lower.x - upper.x);
        leaves = upper.x + leaves * (lower.x - upper.x);
        /* Of two sides that meet on the middle of a row, one crosses it. */
        mark_row(patch, row, dt_min(enters, leaves) - margin, dt_max(enters, leaves) + margin,
                 upper.y <= middle && middle < lower.y);
    }
    patch->rows |= (UINT32_MAX << top / DT_DOTS) & (UINT32_MAX >> (31 - bottom / DT_DOTS));
}

/* Takes a free cover, or else joins the one that is nearest in depth. */
static void add_partial_cover(dt_depth_buffer *buffer, int x, int y, uint64_t dots, float depth) {
    dt_covers *covers = &buffer->covers[y][x];
    if (!(buffer->partial[y] >> x & 1)) {
        buffer->partial[y] |= 1u << x;
        *covers = (dt_covers){{0}, {0}};
    }
    int best = 0;
    for (int i = 1; i < DT_COVERS && covers->dots[best]; i++) {
        if (!covers->dots[i] || fabsf(covers->depths[i] - depth) < fabsf(covers->depths[best] - depth)) {
            best = i;
        }
    }
    if (!covers->dots[best] || depth > covers->depths[best]) {
        covers->depths[best] = depth;
    }
    covers->dots[best] |= dots;
}

bool detent__patch_commit(dt_screen_patch *patch, bool orthographic, double margin, dt_depth_buffer *buffer) {
    const dt_nearness *slivers = &patch->slivers;
    double first = first_cell_nearness(slivers);
    bool hides_more = false;
    for (uint32_t rows = patch->rows; rows; rows &= rows - 1) {
        int y = dt_lowest_bit(rows);
        uint64_t inside = 0;
        for (int x = 0; x < DT_CELLS; x++) {
            /* Each row of dots begins as it ended in the cell before. */
            inside = (inside >> (DT_DOTS - 1) & FIRST_DOTS) * 0xff ^ patch->flips[y][x];
            uint64_t dots = patch->flips[y][x] = inside & ~patch->border[y][x];
            if (!dots) {
                continue;
            }
            patch->cells++;
            double nearness = dt_min((double)patch->nearness[y][x],
                                     dt_max(first + x * slivers->per_x + y * slivers->per_y, slivers->least));
            DT_ASSERT(nearness < (double)ENDLESS);
            double exact = orthographic ? -nearness : 1 / nearness;
            float depth = (float)(exact + 1e-6 * fabs(exact) + margin); /* Beyond all rounding. */
            if (!(depth < buffer->depths[y][x])) {
                continue;
            }
            if (dots == UINT64_MAX) {
                buffer->depths[y][x] = depth;
            } else {
                add_partial_cover(buffer, x, y, dots, depth);
            }
            hides_more = true;
        }
    }
    return hides_more;
}

bool detent__patch_cast_shade(const dt_screen_patch *patch, dt_depth_buffer *buffer) {
    if (patch->cells < buffer->shade_cells + DT_CELLS) {
        return false;
    }
    buffer->shade_cells = patch->cells;
    memcpy(buffer->shade, patch->flips, sizeof buffer->shade);
    return true;
}
