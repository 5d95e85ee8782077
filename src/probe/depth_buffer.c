#include "probe/depth_buffer.h"

#include "base/assert.h"
#include "base/atomic.h"
#include "base/simd.h"

#define ENDLESS 1e38f

/* Twice the distance of a cell's middle from the aim, along one axis. */
static int offset_of_cell(int cell) {
    return cell < DT_CELLS / 2 ? DT_CELLS - 1 - 2 * cell : 2 * cell + 1 - DT_CELLS;
}

void detent__depth_clear(dt_depth_buffer *buffer) {
    for (int y = 0; y < DT_CELLS; y++) {
        for (int x = 0; x < DT_CELLS; x++) {
            int across = offset_of_cell(x) - 1;
            int down = offset_of_cell(y) - 1;
            bool outside = across * across + down * down > DT_CELLS * DT_CELLS;
            buffer->depths[y][x] = outside ? -ENDLESS : ENDLESS;
            buffer->searched[y][x] = -ENDLESS;
        }
    }
}

static uint32_t columns_between(int left, int right) {
    DT_ASSERT(0 <= left && left <= right && right < DT_CELLS);
    return (UINT32_MAX << left) & (UINT32_MAX >> (31 - right));
}

/* A bit for each of the cells in a row whose value is below `depth`. */
static uint32_t columns_below(const float *row, dt_cells cells, float depth) {
    uint32_t columns = 0;
    for (int x = cells.left & ~3; x <= cells.right; x += 4) {
        columns |= dt_less4(dt_load4(row + x), dt_splat4(depth)) << x;
    }
    return columns & columns_between(cells.left, cells.right);
}

bool detent__depth_hides(const dt_depth_buffer *buffer, dt_cells cells, float depth) {
    uint32_t all = columns_between(cells.left, cells.right);
    for (int y = cells.top; y <= cells.bottom; y++) {
        if (columns_below(buffer->depths[y], cells, depth) != all) {
            return false;
        }
    }
    return true;
}

bool detent__depth_find_open(const dt_depth_buffer *buffer, dt_cells cells, float depth, int *x, int *y) {
    int least = INT32_MAX;
    for (int row = cells.top; row <= cells.bottom; row++) {
        uint32_t open = columns_below(buffer->searched[row], cells, depth) &
                        ~columns_below(buffer->depths[row], cells, depth);
        for (; open; open &= open - 1) {
            int column = dt_lowest_bit(open);
            int square =
                offset_of_cell(column) * offset_of_cell(column) + offset_of_cell(row) * offset_of_cell(row);
            if (square < least) {
                least = square;
                *x = column;
                *y = row;
            }
        }
    }
    return least < INT32_MAX;
}

void detent__patch_begin(dt_screen_patch *patch, bool orthographic, double margin) {
    memset(patch->touched, 0, sizeof patch->touched);
    memset(patch->border, 0, sizeof patch->border);
    for (int y = 0; y < DT_CELLS; y++) {
        for (size_t x = 0; x < DT_COUNT(patch->nearness[y]); x++) {
            patch->nearness[y][x] = ENDLESS;
        }
    }
    patch->orthographic = orthographic;
    patch->margin = margin;
}

/* The cells that come within `margin` of an interval. False if there are none. */
static bool cells_near(double low, double high, double margin, int *first, int *last) {
    *first = dt_cell_at(low - margin);
    *last = dt_cell_at(high + margin);
    return high + margin >= 0 && low - margin <= DT_CELLS;
}

/* How far a shape reaches to the left and right in each row, taking the rows a margin higher and lower. */
typedef struct row_spans {
    float left[DT_CELLS], right[DT_CELLS];
    int top, bottom;
    double margin;
} row_spans;

static bool begin_spans(row_spans *spans, const detent_vec2 *corners, int count, double margin) {
    double low = HUGE_VAL;
    double high = -HUGE_VAL;
    for (int k = 0; k < count; k++) {
        low = dt_min(low, corners[k].y);
        high = dt_max(high, corners[k].y);
    }
    spans->margin = margin;
    DT_UNROLL for (int y = 0; y < DT_CELLS; y += 4) {
        dt_store4(spans->left + y, dt_splat4(ENDLESS));
        dt_store4(spans->right + y, dt_splat4(-ENDLESS));
    }
    return cells_near(low, high, margin, &spans->top, &spans->bottom);
}

static dt_f4 four_from(int first) {
    return dt_add4(dt_splat4((float)first), dt_make4(0, 1, 2, 3));
}

static dt_f4 held_to_unit(dt_f4 share) {
    return dt_min4(dt_max4(share, dt_splat4(0)), dt_splat4(1));
}

static void add_to_spans(row_spans *spans, detent_vec2 a, detent_vec2 b) {
    detent_vec2 upper = a.y < b.y ? a : b;
    detent_vec2 lower = a.y < b.y ? b : a;
    int top, bottom;
    if (!cells_near(upper.y, lower.y, spans->margin, &top, &bottom)) {
        return;
    }
    dt_f4 per_row = dt_splat4((float)(1 / dt_max(lower.y - upper.y, 1e-20)));
    dt_f4 above = dt_splat4((float)(upper.y + spans->margin));
    dt_f4 below = dt_splat4((float)(upper.y - spans->margin - 1));
    dt_f4 start = dt_splat4((float)upper.x);
    dt_f4 along = dt_splat4((float)(lower.x - upper.x));
    for (int y = top & ~3; y <= bottom; y += 4) {
        dt_f4 rows = four_from(y);
        dt_f4 enters = dt_add4(start, dt_mul4(along, held_to_unit(dt_mul4(dt_sub4(rows, above), per_row))));
        dt_f4 leaves = dt_add4(start, dt_mul4(along, held_to_unit(dt_mul4(dt_sub4(rows, below), per_row))));
        /* Of the four rows, those that the line does not reach get a span that is inside out. */
        dt_f4 past = dt_max4(dt_sub4(dt_splat4((float)top), rows), dt_sub4(rows, dt_splat4((float)bottom)));
        past = dt_mul4(held_to_unit(past), dt_splat4(ENDLESS));
        dt_store4(spans->left + y,
                  dt_min4(dt_load4(spans->left + y), dt_add4(dt_min4(enters, leaves), past)));
        dt_store4(spans->right + y,
                  dt_max4(dt_load4(spans->right + y), dt_sub4(dt_max4(enters, leaves), past)));
    }
}

/* The cells that a row's span comes near. False if there are none. */
static bool cells_of_span(const row_spans *spans, int y, int *left, int *right) {
    return cells_near((double)spans->left[y], (double)spans->right[y], spans->margin, left, right);
}

void detent__patch_fill(dt_screen_patch *patch, const detent_vec2 *corners, int count,
                        const dt_nearness *nearness) {
    row_spans spans;
    if (!begin_spans(&spans, corners, count, DT_CELL_MARGIN)) {
        return;
    }
    for (int k = 0, before = count - 1; k < count; before = k++) {
        add_to_spans(&spans, corners[before], corners[k]);
    }
    /* A cell takes the nearness of its farthest corner. So do a few beside it, which errs on the safe side.
     */
    double first = nearness->at_zero + (nearness->per_x + nearness->per_y) / 2 -
                   (fabs(nearness->per_x) + fabs(nearness->per_y)) * (0.5 + DT_CELL_MARGIN);
    dt_f4 per_x = dt_splat4((float)nearness->per_x);
    dt_f4 least = dt_splat4((float)nearness->least);
    for (int y = spans.top, left, right; y <= spans.bottom; y++) {
        if (!cells_of_span(&spans, y, &left, &right)) {
            continue;
        }
        patch->touched[y] |= columns_between(left, right);
        dt_f4 at_zero = dt_splat4((float)(first + y * nearness->per_y));
        for (int x = left; x <= right; x += 4) {
            dt_f4 here = dt_max4(dt_add4(at_zero, dt_mul4(four_from(x), per_x)), least);
            dt_store4(&patch->nearness[y][x], dt_min4(here, dt_load4(&patch->nearness[y][x])));
        }
    }
}

/* Its margin is wider than that of a fill, so a cell that a fill only just touches is on the border. */
void detent__patch_border(dt_screen_patch *patch, detent_vec2 from, detent_vec2 to) {
    row_spans spans;
    if (!begin_spans(&spans, (const detent_vec2[2]){from, to}, 2, 2 * DT_CELL_MARGIN)) {
        return;
    }
    add_to_spans(&spans, from, to);
    for (int y = spans.top, left, right; y <= spans.bottom; y++) {
        if (cells_of_span(&spans, y, &left, &right)) {
            patch->border[y] |= columns_between(left, right);
        }
    }
}

bool detent__patch_commit(const dt_screen_patch *patch, bool whole, dt_depth_buffer *buffer) {
    bool hides_more = false;
    for (int y = 0; y < DT_CELLS; y++) {
        for (uint32_t columns = patch->touched[y]; columns; columns &= columns - 1) {
            int x = dt_lowest_bit(columns);
            double nearness = (double)patch->nearness[y][x];
            double exact = patch->orthographic ? -nearness : 1 / nearness;
            float depth = (float)(exact + 1e-6 * fabs(exact) + patch->margin); /* Beyond all rounding. */
            bool on_border = patch->border[y] >> x & 1;
            if (!on_border && depth < buffer->depths[y][x]) {
                buffer->depths[y][x] = depth;
                hides_more = true;
            }
            if (on_border && whole && depth > buffer->searched[y][x]) {
                buffer->searched[y][x] = depth;
            }
        }
    }
    return hides_more;
}
