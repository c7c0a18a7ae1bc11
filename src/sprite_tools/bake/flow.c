/* Advection is by fifth-order upwind interpolation along each axis in turn, whose damping stands for the eddies that
 * are too small to hold. Pressure travels as slow sound, which needs no solver (Droegemeier and Wilhelmson, 1987). */
#include "sprite_tools/bake/flow.h"

#include "core/support.h"

/* Cells that the fastest air crosses in a step, and that sound crosses in each of its own. */
#define COURANT 0.85f
#define SOUND_COURANT 0.47f
enum { SOUND_STEPS = 3 };
/* Of divergence, which would otherwise ring (Skamarock and Klemp, 1992). */
#define SOUND_DAMPING 0.2f

/* Threads take so many slabs of slices in turn. */
enum { SLABS = 8 };

billow_status billow_flow_start(flow *air, grid box, billow_error *error) {
    *air = (flow){.scratch = {.size = {box.size[0], box.size[1], SLABS}}};
    for (int i = 0; i < FLOW_FIELDS + COUNT_OF(air->spares); i++) {
        grid *each = i < FLOW_FIELDS ? &air->fields[i] : &air->spares[i - FLOW_FIELDS];
        *each = box;
        if (billow_grid_allocate(each, error)) {
            return BILLOW_OUT_OF_MEMORY;
        }
    }
    return billow_grid_allocate(&air->scratch, error);
}

static void release_spares(flow *air) {
    for (int i = 0; i < COUNT_OF(air->spares); i++) {
        free(air->spares[i].values);
        air->spares[i].values = NULL;
    }
}

void billow_flow_release(flow *air) {
    release_spares(air);
    for (int field = 0; field < FLOW_FIELDS; field++) {
        free(air->fields[field].values);
    }
    free(air->scratch.values);
    *air = (flow){0};
}

billow_status billow_flow_resample(flow *air, grid box, billow_error *error) {
    release_spares(air);
    flow before = *air;
    const billow_status status = billow_flow_start(air, box, error);
    for (int field = 0; !status && field < FLOW_FIELDS; field++) {
        billow_grid_resample(&air->fields[field], &before.fields[field],
                             flow_stagger((flow_field)field, box.spacing - before.fields[0].spacing));
    }
    air->fastest = before.fastest;
    billow_flow_release(&before);
    return status;
}

typedef struct carrying {
    const float *speeds;
    ptrdiff_t along, stagger; /* strides: of the axis, and of the one on whose faces the field lies */
    float cells_per_speed;
    float overshoot; /* how far a value may pass its neighbours */
} carrying;

/* Stirling's formula, with its last difference taken on the upwind side. */
static void carry_row(float *restrict into, const float *restrict from, int count, carrying by) {
    const float *restrict speeds = by.speeds;
    const ptrdiff_t next = by.along;
#pragma omp simd
    for (int i = 0; i < count; i++) {
        const float speed = speeds[i] + speeds[i + next] + speeds[i - by.stagger] + speeds[i + next - by.stagger];
        const float s = -0.25f * by.cells_per_speed * speed;
        const float here = from[i];
        const float ahead = from[i + next];
        const float behind = from[i - next];
        const float odd[3] = {ahead - behind, from[i + 2 * next] - from[i - 2 * next],
                              from[i + 3 * next] - from[i - 3 * next]};
        const float even[3] = {ahead + behind - 2 * here, from[i + 2 * next] + from[i - 2 * next] - 2 * here,
                               from[i + 3 * next] + from[i - 3 * next] - 2 * here};
        const float fifth = s * (odd[2] - 4 * odd[1] + 5 * odd[0]) + fabsf(s) * (even[2] - 6 * even[1] + 15 * even[0]);
        const float third = s * (odd[1] - 2 * odd[0] + 0.5f * s * (even[1] - 4 * even[0]));
        const float value = here + 0.5f * s * (odd[0] + s * even[0]) +
                            (s * s - 1) * (1.0f / 12) * (third + (s * s - 4) * 0.05f * fifth);
        into[i] = clamp(value, minf(minf(ahead, behind), here) - by.overshoot,
                        maxf(maxf(ahead, behind), here) + by.overshoot);
    }
}

/* `between` is a slice to work in. */
static void carry_slice(const flow *air, flow_field field, int z, float time, float *between) {
    const grid *from = &air->fields[field];
    const ptrdiff_t strides[3] = {1, from->size[0], (ptrdiff_t)from->size[0] * from->size[1]};
    float *into = grid_at(&air->spares[field], 0, 0, z);
    const float *sources[3] = {between, into, grid_at(from, 0, 0, z)};
    float *targets[3] = {into, between, into};
    memcpy(into, sources[2], (size_t)strides[2] * sizeof *into);
    memcpy(between, sources[2], (size_t)strides[2] * sizeof *into);
    carrying by = {.stagger = field <= FLOW_Z ? strides[field] : 0,
                   .cells_per_speed = time / from->spacing,
                   .overshoot = field <= FLOW_Z ? INFINITY : 0};
    for (int axis = 2; axis >= 0 && z >= FLOW_RIM && z < from->size[2] - FLOW_RIM; axis--) {
        by.along = strides[axis];
        for (int y = FLOW_RIM; y < from->size[1] - FLOW_RIM; y++) {
            const ptrdiff_t row = y * strides[1] + FLOW_RIM;
            by.speeds = grid_at(&air->fields[axis], FLOW_RIM, y, z);
            carry_row(targets[axis] + row, sources[axis] + row, from->size[0] - 2 * FLOW_RIM, by);
        }
    }
}

static void carry(flow *air, float time) {
    const int slices = air->fields[0].size[2];
#pragma omp parallel for schedule(dynamic)
    for (int slab = 0; slab < SLABS; slab++) {
        for (int z = slab * slices / SLABS; z < (slab + 1) * slices / SLABS; z++) {
            for (int field = 0; field < CARRIED_FIELDS; field++) {
                carry_slice(air, (flow_field)field, z, time, grid_at(&air->scratch, 0, 0, slab));
            }
        }
    }
    for (int field = 0; field < CARRIED_FIELDS; field++) {
        float *before = air->fields[field].values;
        air->fields[field].values = air->spares[field].values;
        air->spares[field].values = before;
    }
}

/* Air is squeezed where it converges. `felt` gets the slice's pressure, with the damping added. The faces are open. */
static void compress_slice(const flow *air, int z, float time, float *felt) {
    const grid *pressures = &air->fields[FLOW_PRESSURE];
    const int row = pressures->size[0];
    const ptrdiff_t slice = (ptrdiff_t)row * pressures->size[1];
    const float stiffness = square(SOUND_COURANT) * pressures->spacing / time;
    const bool inside = z >= FLOW_RIM && z < pressures->size[2] - FLOW_RIM - 1;
    memcpy(felt, grid_at(pressures, 0, 0, z), (size_t)slice * sizeof *felt);
    for (int y = FLOW_RIM; inside && y < pressures->size[1] - FLOW_RIM - !air->is_layer; y++) {
        const float *across = grid_at(&air->fields[FLOW_X], 0, y, z);
        const float *up = grid_at(&air->fields[FLOW_Y], 0, y, z);
        const float *along = grid_at(&air->fields[FLOW_Z], 0, y, z);
        float *pressure = grid_at(pressures, 0, y, z);
        float *into = felt + (ptrdiff_t)y * row;
        const int last = row - FLOW_RIM - 1;
        const float outside = pressure[last];
#pragma omp simd
        for (int x = FLOW_RIM; x <= last; x++) {
            const float rise =
                stiffness * (across[x] - across[x + 1] + up[x] - up[x + row] + along[x] - along[x + slice]);
            pressure[x] += rise;
            into[x] = pressure[x] + SOUND_DAMPING * rise;
        }
        into[last] = pressure[last] = outside;
    }
    if (air->is_layer) {
        /* With no pressure across it, no air passes the floor. The lid is never pushed. */
        memcpy(felt + (FLOW_RIM - 1) * row, felt + FLOW_RIM * row, (size_t)row * sizeof *felt);
    }
}

static void push_slice(const flow *air, int z, float time, const float *felt, const float *felt_before) {
    const int *size = air->fields[0].size;
    const int row = size[0];
    const float gain = time / air->fields[0].spacing;
    for (int y = FLOW_RIM; y < size[1] - FLOW_RIM; y++) {
        float *across = grid_at(&air->fields[FLOW_X], 0, y, z);
        float *up = grid_at(&air->fields[FLOW_Y], 0, y, z);
        float *along = grid_at(&air->fields[FLOW_Z], 0, y, z);
        const float *pressure = felt + (ptrdiff_t)y * row;
        const float *behind = felt_before + (ptrdiff_t)y * row;
#pragma omp simd
        for (int x = FLOW_RIM; x < row - FLOW_RIM; x++) {
            across[x] += gain * (pressure[x - 1] - pressure[x]);
            up[x] += gain * (pressure[x - row] - pressure[x]);
            along[x] += gain * (behind[x] - pressure[x]);
        }
    }
}

static float fastest_in_slice(const flow *air, int z) {
    const int area = air->fields[0].size[0] * air->fields[0].size[1];
    float fastest = 0;
    for (int axis = 0; axis < 3; axis++) {
        const float *speeds = grid_at(&air->fields[axis], 0, 0, z);
#pragma omp simd reduction(max : fastest)
        for (int i = 0; i < area; i++) {
            fastest = maxf(fastest, fabsf(speeds[i]));
        }
    }
    return fastest;
}

/* Each step of the sound follows a slice behind the one before, so memory is swept only once. */
static void sound(flow *air, float time) {
    const int end = air->fields[0].size[2] - FLOW_RIM;
    air->fastest = 0;
    for (int front = FLOW_RIM - 1; front < end + SOUND_STEPS - 1; front++) {
        for (int step = 0, z = front; step < SOUND_STEPS && z >= FLOW_RIM - 1; step++, z--) {
            float *felt = grid_at(&air->scratch, 0, 0, 2 * step + z % 2);
            if (z < end) {
                compress_slice(air, z, time / SOUND_STEPS, felt);
            }
            if (z >= FLOW_RIM && z < end) {
                push_slice(air, z, time / SOUND_STEPS, felt, grid_at(&air->scratch, 0, 0, 2 * step + 1 - z % 2));
            }
        }
        air->fastest = maxf(air->fastest, fastest_in_slice(air, front - SOUND_STEPS + 1));
    }
}

/* Repeats a layer past its sides, and continues it past its floor and its lid. */
static void close_layer(flow *air, flow_field field) {
    const grid *cells = &air->fields[field];
    const int period[2] = {cells->size[0] - 2 * FLOW_OVERLAP, cells->size[2] - 2 * FLOW_OVERLAP};
    const size_t row_bytes = (size_t)cells->size[0] * sizeof(float);
    for (int z = FLOW_OVERLAP; z < FLOW_OVERLAP + period[1]; z++) {
        for (int y = 0; y < cells->size[1]; y++) {
            float *row = grid_at(cells, 0, y, z);
            const int inside = clamp_int(y, FLOW_RIM, cells->size[1] - FLOW_RIM - 1);
            if (field == FLOW_Y && (y != inside || y == FLOW_RIM)) {
                memset(row, 0, row_bytes);
            } else if (y != inside) {
                memcpy(row, grid_at(cells, 0, inside, z), row_bytes);
            }
            memcpy(row, row + period[0], FLOW_OVERLAP * sizeof *row);
            memcpy(row + FLOW_OVERLAP + period[0], row + FLOW_OVERLAP, FLOW_OVERLAP * sizeof *row);
        }
    }
    const size_t overlap_bytes = row_bytes * cells->size[1] * FLOW_OVERLAP;
    memcpy(cells->values, grid_at(cells, 0, 0, period[1]), overlap_bytes);
    memcpy(grid_at(cells, 0, 0, FLOW_OVERLAP + period[1]), grid_at(cells, 0, 0, FLOW_OVERLAP), overlap_bytes);
}

float billow_flow_step(flow *air, float time) {
    time = minf(time, COURANT * air->fields[0].spacing / air->fastest);
    for (int field = 0; air->is_layer && field < FLOW_FIELDS; field++) {
        close_layer(air, (flow_field)field);
    }
    carry(air, time);
    if (air->is_layer) {
        close_layer(air, FLOW_Y);
    }
    sound(air, time);
    return time;
}
