/* Droplets scatter with a mean cosine of 0.86. Half of that scattering is diffraction, which hardly turns the light, so
 * a volume holds only the other half, with a mean cosine of 0.72. Later bounces trade more of the forward lobe for a
 * thinner medium with the same transport length: the similarity relation (van de Hulst, 1980). */
#include "sprite_tools/bake/tracer.h"

#include "core/formulas/droplets.h"
#include "core/random.h"
#include "core/support.h"
#include "sprite_tools/bake/scattering.h"

typedef struct bounce {
    float mean_cosine;
    float thinning; /* of the medium, for the flight that follows */
} bounce;

#define DIFFUSE_THINNING (1 - DROPLET_MEAN_COSINE)
static const bounce bounces[] = {{DROPLET_MEAN_COSINE, 2 * DIFFUSE_THINNING},
                                 {0.5f, 2 * DIFFUSE_THINNING},
                                 {0.5f, DIFFUSE_THINNING},
                                 {0, DIFFUSE_THINNING}};
static const bounce *const diffuse_bounce = &bounces[COUNT_OF(bounces) - 1];

/* The diffuse light of a brick is found from so many walks, each of so many bounces. */
enum { WALKS = 32, WALK_BOUNCES = 8 };
#define MAX_LINGERING 80.0f /* bounces */

typedef struct path {
    float3 place, way;
    volume_cell at;
} path;

static inline float3 jitter(uint32_t *random) {
    const uint32_t bits = scramble(*random += 0x9e3779b9U);
    const float3 unit = {(float)(bits & 1023), (float)(bits >> 10 & 1023), (float)(bits >> 20 & 1023)};
    return add_scaled3(splat3(-0.5f), unit, 1.0f / 1024);
}

/* A jittered nearest cell is trilinear on average. */
static inline volume_cell cell_near(const volume *cloud, const path *walk, float voxels, uint32_t *random) {
    const volume_cell near = cell_at(cloud, add_scaled3(walk->place, jitter(random), voxels));
    return near.brick >= 0 ? near : walk->at;
}

/* exp(-depth), in a form that vectorises. */
static inline float decayed(float depth) {
    float left = 1 / (1 + depth * (0.125f + depth * (0.0078125f + 0.0004f * depth)));
    left *= left;
    left *= left;
    return left * left;
}

/* A card's radiance of 1 means an irradiance of pi, and a phase function is over 4 pi. */
static inline void gather_suns(const tracer *self, const path *walk, const bounce *kind, float highest_phase,
                               sunlight *restrict gathered) {
    const uint8_t *restrict depths = self->sun_depths[walk->at.brick][walk->at.cell];
    const float3 way = walk->way;
    const float g = kind->mean_cosine;
    const float thinning = kind->thinning;
    if (g == 0) {
        for (int i = 0; i < TRACED_SUNS; i++) {
            gathered->from[i] += 0.25f * decayed(thinning * sun_depth_of(depths[i]));
        }
        return;
    }
    for (int i = 0; i < TRACED_SUNS; i++) {
        const float cosine = way.x * self->sun_x.from[i] + way.y * self->sun_y.from[i] + way.z * self->sun_z.from[i];
        gathered->from[i] +=
            0.25f * minf(henyey_greenstein(g, cosine), highest_phase) * decayed(thinning * sun_depth_of(depths[i]));
    }
}

static inline float3 random_direction(uint32_t *random) {
    float3 point = splat3(1);
    while (dot3(point, point) > 0.25f || dot3(point, point) < 1e-4f) {
        point = jitter(random);
    }
    return normalize3(point);
}

/* On to the next droplet. False if the path leaves the cloud. */
static inline bool fly(const volume *cloud, path *walk, float thinning, uint32_t *random) {
    const float step = clamp(0.5f / (cloud->extinction * thinning), 1.5f, 4);
    const float step_depth = step * cloud->extinction * thinning;
    const float3 start = walk->place;
    float left = -logf(1 - random_unit(random));
    for (float flown = 0;;) {
        const volume_cell at = cell_at(cloud, add_scaled3(start, walk->way, flown + step / 2));
        if (at.brick == OUTSIDE_VOLUME) {
            return false;
        }
        if (at.brick < 0) {
            flown += maxf(clear_run(at.brick), step);
            continue;
        }
        const float depth = step_depth * water_of(cloud->bricks[at.brick].cells[at.cell]);
        if (depth > left) {
            walk->place = add_scaled3(start, walk->way, flown + step * left / depth);
            walk->at = at;
            walk->at = cell_near(cloud, walk, 2, random);
            return true;
        }
        left -= depth;
        flown += step;
    }
}

static inline bool bounce_on(const tracer *self, path *walk, const bounce *kind, float3 even, uint32_t *random,
                             sunlight *gathered) {
    gather_suns(self, walk, kind, kind == bounces ? STORED_PHASE_LIMIT : INFINITY, gathered);
    walk->way = scattered(walk->way, kind->mean_cosine, even);
    return fly(self->cloud, walk, kind->thinning, random);
}

static inline void add_sunlight(sunlight *restrict sum, const sunlight *restrict more) {
    for (int i = 0; i < TRACED_SUNS; i++) {
        sum->from[i] += more->from[i];
    }
}

void billow_trace_path(const tracer *self, float3 place, float3 way, float3 even, uint32_t *random,
                       sunlight *gathered) {
    path walk = {place, way, cell_at(self->cloud, place)};
    /* The rim of the cloud's filtered water reaches half a voxel into bricks that are not there. */
    for (int attempt = 0; attempt == 0 || (walk.at.brick < 0 && attempt < 32); attempt++) {
        walk.at = cell_near(self->cloud, &walk, 2, random);
    }
    bool inside = walk.at.brick >= 0;
    for (int i = 0; inside && i < COUNT_OF(bounces); i++) {
        inside = bounce_on(self, &walk, &bounces[i], i ? random_direction(random) : even, random, gathered);
    }
    /* A brick's diffuse light is that of its middle, where there is more than at the cloud's surface. So in thick
     * bricks a path first has the bounces that it needs to leave one. */
    const float brick_depth = BRICK_SIDE * self->cloud->extinction * DIFFUSE_THINNING;
    for (int i = (int)minf(2 * square(brick_depth) - 4, MAX_LINGERING); inside && (i > 0 || !self->diffuse); i--) {
        inside = bounce_on(self, &walk, diffuse_bounce, random_direction(random), random, gathered);
    }
    if (inside) {
        add_sunlight(gathered, &self->diffuse[cell_near(self->cloud, &walk, BRICK_SIDE / 2.0f, random).brick]);
    }
}

/* ---- Diffuse light ---- */

/* What a brick's walks gathered in all, and the bricks in which they were cut short. */
typedef struct brick_walks {
    sunlight gathered;
    int end_count;
    int32_t ends[WALKS];
} brick_walks;

/* Walks start where paths would arrive: in proportion to the water. */
static void walk_from(const tracer *self, int index, brick_walks *walks) {
    const brick *start = &self->cloud->bricks[index];
    uint32_t random = scramble((uint32_t)index);
    float water = 0;
    for (int i = 0; i < BRICK_CELLS; i++) {
        water += water_of(start->cells[i]);
    }
    float passed = 0;
    for (int n = 0, cell = -1; n < WALKS; n++) {
        while (cell < BRICK_CELLS - 1 && passed < ((float)n + 0.5f) / WALKS * water) {
            passed += water_of(start->cells[++cell]);
        }
        const int voxel[3] = {start->place[0] * BRICK_SIDE + cell % 4 * 2,
                              start->place[1] * BRICK_SIDE + cell / 4 % 4 * 2,
                              start->place[2] * BRICK_SIDE + cell / 16 * 2};
        path walk = {.place = {(float)voxel[0] + 1, (float)voxel[1] + 1, (float)voxel[2] + 1}, .at = {index, cell}};
        bool inside = true;
        for (int i = 0; inside && i < WALK_BOUNCES; i++) {
            inside = bounce_on(self, &walk, diffuse_bounce, random_direction(&random), &random, &walks->gathered);
        }
        if (inside) {
            walks->ends[walks->end_count++] = walk.at.brick;
        }
    }
}

/* One pass of successive over-relaxation. Returns the change, as a share of the light. */
static float relax(sunlight *diffuse, const brick_walks *walks, int count, bool backward) {
    const float over_relaxation = 1.3f;
    double change = 0;
    double total = 1e-9;
    for (int n = 0; n < count; n++) {
        const int index = backward ? count - 1 - n : n;
        sunlight sum = walks[index].gathered;
        for (int i = 0; i < walks[index].end_count; i++) {
            add_sunlight(&sum, &diffuse[walks[index].ends[i]]);
        }
        change += fabsf(sum.from[0] / WALKS - diffuse[index].from[0]);
        total += sum.from[0] / WALKS;
        for (int i = 0; i < TRACED_SUNS; i++) {
            diffuse[index].from[i] = maxf(mix(diffuse[index].from[i], sum.from[i] / WALKS, over_relaxation), 1e-9f);
        }
    }
    return (float)(change / total);
}

/* The light of a brick is what its walks gather, plus the light of the bricks where they end: a sparse linear system.
 */
billow_status billow_tracer_cache_diffuse(tracer *self, billow_error *error) {
    enum { MAX_PASSES = 200 };
    const float settled = 2e-3f;
    const int count = self->cloud->brick_count;
    brick_walks *walks = allocate(NULL, ((size_t)count + 1) * sizeof *walks, error);
    self->diffuse = walks ? allocate(NULL, ((size_t)count + 1) * sizeof *self->diffuse, error) : NULL;
    if (!self->diffuse) {
        free(walks);
        return BILLOW_OUT_OF_MEMORY;
    }
#pragma omp parallel for schedule(dynamic, 64)
    for (int i = 0; i < count; i++) {
        walk_from(self, i, &walks[i]);
    }
    for (int pass = 0; pass < MAX_PASSES && relax(self->diffuse, walks, count, pass % 2) > settled; pass++) {
    }
    free(walks);
    return BILLOW_OK;
}
