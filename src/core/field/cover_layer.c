#include "core/field/cover_layer.h"

#include "core/random.h"

/* Of a cloud's life. */
#define FORMING 0.14f
#define FRAYING 0.22f
/* How fast billows rise through a cloud, in periods of the noise a second, for a cloud unit of one metre. */
#define CHURN_SPEED 0.2
/* Optical depth goes with size, which is why small clouds are soft and pale and large ones hard and dark below. */
#define UNIT_OF_PLAIN_DENSITY 800.0f
#define THINNEST 0.2f
#define DENSEST 1.5f
/* Heights of the layer: about 10 degrees up, below which cover is not measured. */
#define THINNING_FROM 5.5f
/* Metres. Larger cells hold the banks that stand in for what is left out. */
#define LARGEST_THINNED_CELL 10000
/* Of the reach: the part over which far clouds fade. */
#define FAR_FADE 0.3f
/* A rank puts larger populations in front, then goes by this many bits of the cloud's id. */
enum { RANK_LOT_BITS = 6 };

/* What decides which cells bear a cloud, at one remembered tick. */
typedef struct fertility {
    float density;
    float vigour_rate;     /* with the density that a cell has to spare */
    float thinning_weight; /* a sparse sky has no far clouds to spare */
    float farness_rate;    /* a metre; 0 for clouds that are never thinned */
} fertility;

/* One population of one layer, in this frame. */
typedef struct sowing {
    const field_inputs *field;
    const layer_inputs *layer;
    cell_grid grid;
    unsigned rank;
    float cell_metres;
    float swelling;
    fertility ticks[REMEMBERED_TICKS];
    float greatest_density;
    float shading; /* how readily neighbours shade each other at this cover and height of sun */
    float softening;
    float churn;
} sowing;

static bool is_tall(const population *clouds) {
    return clouds->kind == BILLOW_SHAPE_TOWER || clouds->kind == BILLOW_SHAPE_ANVIL;
}

/* Clouds grow as well as multiply when cover rises. */
static float swelling_at(const recipe *type, float billboard_cover) {
    return 1 + type->swelling * (billboard_cover - 0.2f);
}

/* The share of cells that bear a cloud. Clouds that fall at random leave exp(-their area) of the sky open. */
static float density_for(const field_inputs *field, const recipe *type, float cover) {
    float area = 0;
    for (int i = 0; i < type->population_count; i++) {
        const population *clouds = &type->populations[i];
        if (clouds->nearest == 0) {
            area += clouds->share * billow_mean_square_size(clouds) * field->shapes->kinds[clouds->kind].covering_area;
        }
    }
    float own_cover = billow_billboard_cover(type, cover);
    float wanted = -logf(1 - own_cover);
    return type->cover_gain * wanted * (1 + type->crowding_loss * wanted) /
           (most(area, 1e-3f) * square(swelling_at(type, own_cover)));
}

typedef struct standing {
    float vigour;  /* a cloud that has only just passed its threshold is a torn one */
    float opacity; /* and the last of it goes by transparency */
} standing;

static fertility fertility_for(const population *kind, float density, float height) {
    const bool thinned = !is_tall(kind) && kind->cell <= LARGEST_THINNED_CELL;
    return (fertility){density, 1 / (0.22f * density + 0.01f), clamp(0.9f * density - 0.12f, 0, 1.6f),
                       thinned ? 1 / (THINNING_FROM * height) : 0};
}

static inline standing standing_at(const fertility *then, float threshold, float away) {
    /* Low in the sky, clouds hide one another many times over, so most can be left out. */
    float farness = most(away * then->farness_rate, 1);
    threshold *= mix(1, least(square(farness), 1.6f + 0.15f * farness), then->thinning_weight);
    float vigour = saturate((then->density - threshold) * then->vigour_rate);
    return (standing){vigour, saturate(2.6f * vigour)};
}

/* In a change too fast to grow in, a cloud fades in whole: its vigour is the mean over the moments when it showed. */
static standing standing_of(const sowing *sown, float threshold, float away) {
    if (sown->layer->steady) {
        return standing_at(&sown->ticks[0], threshold, away);
    }
    standing mean = {0};
    for (int tick = 0; tick < REMEMBERED_TICKS; tick++) {
        standing then = standing_at(&sown->ticks[tick], threshold, away);
        float weight = sown->field->weather->tick_weights[tick] * then.opacity;
        mean.vigour += weight * then.vigour;
        mean.opacity += weight;
    }
    return (standing){saturate(mean.vigour / most(mean.opacity, 1e-9f)), saturate(mean.opacity)};
}

/* The side of a group that is away from the light lies in the shadow of the rest. */
static float shade_of(const sowing *sown, const cell *seedling) {
    float3 light = sown->field->light_direction;
    float toward_light = seedling->crowding_slope[0] * light.x + seedling->crowding_slope[1] * light.z;
    float blockers = 0.45f * seedling->crowding + 0.3f * toward_light + 1.3f * seedling->shade - 0.45f;
    /* A low light reaches no base, however open the place. */
    float lowness = smoothstep(0.3f, 0.05f, light.y);
    return mix(0.3f * lowness, 1 - 0.25f * lowness, smoothstep(0.25f, 1.15f, blockers * sown->shading));
}

static void grow_cloud(const sowing *sown, const cell *seedling, float x, float z, cloud_batch *batch) {
    const population *kind = sown->grid.clouds;
    float cells_away = sqrtf(x * x + z * z);
    float away = cells_away * sown->cell_metres;
    float lift = kind->lift * seedling->lift * sown->field->cloud_size;
    float3 offset = {x * sown->cell_metres, sown->layer->above_eye + lift - away * away / (2 * BILLOW_EARTH_RADIUS),
                     z * sown->cell_metres};
    float age = (float)((sown->field->time - seedling->born) / sown->grid.lifetime);
    standing stands = standing_of(sown, seedling->threshold, away);
    if (stands.opacity <= 0) {
        return;
    }
    float formed = saturate(age / FORMING);
    float left = saturate((1 - age) / FRAYING);
    float in_reach = saturate((kind->reach - cells_away) / (FAR_FADE * kind->reach));
    float kept_off = kind->nearest > 0 ? saturate((cells_away / kind->nearest - 1) * 2) : 1;
    float above_horizon = saturate(offset.y / (0.15f * sown->layer->above_eye));
    /* Half transparent, a whole cloud would be a ghost, so it frays first. */
    float strength = least(least(formed, left), least(stands.vigour, least(kept_off, in_reach)));
    float opacity = least(3 * in_reach, 1) * above_horizon;
    if (strength <= 0 || opacity <= 0) {
        return;
    }
    billow_cloud cloud = {.id = seedling->id,
                          .shape = pick_shape(sown->field->shapes, kind->kind, seedling->shape),
                          .height = sown->layer->height + lift,
                          .strength = strength * (2 - strength) * mix(1, 0.74f, sown->softening),
                          .opacity = opacity * stands.opacity,
                          .shade = shade_of(sown, seedling),
                          .distortion = 0.024f,
                          .churn = sown->churn};
    /* It swells as it forms, and spreads and sinks as it frays. */
    float growth = mix(0.62f, 1, formed) * mix(0.92f, 1, stands.vigour) * mix(0.95f, 1.08f, age);
    float stretch = kind->stretch * mix(0.72f, 1.12f, seedling->stretch) * mix(0.8f, 1, least(formed, left));
    stretch *= mix(1, 0.6f, sown->softening);
    cloud.stretch = seedling->id & 1 ? stretch : -stretch;
    float unit = seedling->size * kind->cell * sown->swelling * growth;
    cloud.density = clamp(unit / UNIT_OF_PLAIN_DENSITY * mix(0.7f, 1.3f, seedling->lift), THINNEST, DENSEST);
    /* A small cloud lets through more light than it sends back. */
    cloud.brightness = mix(0.84f, 1.05f, saturate(cloud.density * 0.8f));
    /* Under a sheet it is part of the deck, with no hard outline of its own. */
    cloud.density *= (kind->kind == BILLOW_SHAPE_SHRED ? 1.3f : 1) * mix(1, 0.3f, sown->softening);
    /* The smallest never become whole heaps. */
    cloud.strength *= mix(0.72f, 1, saturate(2.2f * unit / UNIT_OF_PLAIN_DENSITY - 0.3f));
    locate_cloud(&cloud, offset, unit * sown->field->cloud_size);
    /* By its near side: a small cloud beside a large one's middle is inside it, and must not be pasted on its face. */
    float near_side = away - 0.8f * seedling->size * sown->cell_metres;
    billow_batch_add(batch, &cloud, near_side, sown->rank | seedling->id >> (32 - RANK_LOT_BITS));
}

static int wrap(int32_t index) {
    int wrapped = index % CELL_CACHE_SIDE;
    return wrapped < 0 ? wrapped + CELL_CACHE_SIDE : wrapped;
}

static void sow_population(const sowing *sown, cell_cache *cache, cloud_batch *batch) {
    /* Cell numbers repeat after this many, which keeps them in 32 bits however far the wind has blown. */
    const double cells_round = 1 << 30;
    const double time = sown->field->time;
    const float reach = sown->grid.clouds->reach;
    double eye_x = fmod((sown->field->eye[0] - sown->layer->conditions->drift[0]) / sown->cell_metres, cells_round);
    double eye_z = fmod((sown->field->eye[2] - sown->layer->conditions->drift[1]) / sown->cell_metres, cells_round);
    for (int32_t row = (int32_t)floor(eye_z - reach); row <= eye_z + reach; row++) {
        float z = (float)(row - eye_z);
        float half_width = sqrtf(most(square(reach) - square(most(most(z, -z - 1), 0)), 0));
        cell *cached_row = cache->cells[wrap(row)];
        for (int32_t column = (int32_t)floor(eye_x - half_width); column <= eye_x + half_width; column++) {
            cell *seedling = &cached_row[wrap(column)];
            if (seedling->column != column || seedling->row != row || seedling->grid != sown->grid.seed ||
                time < seedling->born || time >= seedling->born + sown->grid.lifetime) {
                *seedling = billow_cell_at(&sown->grid, column, row, time);
            }
            if (seedling->threshold < sown->greatest_density) {
                grow_cloud(sown, seedling, (float)(column - eye_x) + seedling->x, z + seedling->z, batch);
            }
        }
    }
}

void billow_place_cover_layer(const field_inputs *field, const layer_inputs *layer, cell_cache caches[MAX_POPULATIONS],
                              cloud_batch *batch) {
    const recipe *type = layer->recipe;
    float own_cover = billow_billboard_cover(type, layer->amount);
    float shading = (0.25f + 1.3f * own_cover) * mix(1.5f, 0.8f, saturate(1.6f * field->light_direction.y));
    float densities[REMEMBERED_TICKS];
    for (int tick = 0; tick < REMEMBERED_TICKS; tick++) {
        densities[tick] = density_for(field, type, layer->conditions->amounts[tick]);
    }
    for (int i = 0; i < type->population_count; i++) {
        const population *clouds = &type->populations[i];
        sowing sown = {.field = field,
                       .layer = layer,
                       .grid = {.clouds = clouds,
                                .seed = hash_with(layer->seed, (uint32_t)i) | 1,
                                .group_seed = layer->seed,
                                .groups_per_cell = clouds->cell / type->group_size,
                                /* Twelve minutes for a fragment, an hour for a storm. */
                                .lifetime = 26 * sqrt((double)clouds->cell)},
                       .rank = (unsigned)(MAX_POPULATIONS - i) << RANK_LOT_BITS,
                       .cell_metres = clouds->cell * field->cloud_size,
                       .swelling = swelling_at(type, own_cover),
                       .shading = shading,
                       .softening = billow_billboard_softening(type, layer->amount),
                       .churn = (float)fraction(field->time * CHURN_SPEED / (clouds->cell * clouds->largest))};
        for (int tick = 0; tick < REMEMBERED_TICKS; tick++) {
            /* The tops of tall clouds are lost above a closing sheet. */
            float hidden = is_tall(clouds) ? smoothstep(0.68f, 0.97f, layer->conditions->amounts[tick]) : 0;
            sown.ticks[tick] =
                fertility_for(clouds, densities[tick] * clouds->share * (1 - hidden), layer->heights[tick]);
            sown.greatest_density = most(sown.greatest_density, sown.ticks[tick].density);
        }
        sow_population(&sown, &caches[i], batch);
    }
}
