#include "core/field/population.h"

#include "core/field/cover_fit.h"
#include "core/field/loop.h"
#include "core/random.h"

/* Of a cloud's life. */
#define FORMING 0.08f
#define FRAYING 0.13f
/* How fast billows rise through a cloud, in periods of the noise a second, for a cloud unit of one metre. */
#define CHURN_SPEED 0.12
/* Of the reach: the part over which far clouds fade. A tall one is a ghost meanwhile, so few may be doing so. */
#define FAR_FADE 0.2f
#define TALL_FAR_FADE 0.04f
/* Heights of the layer. */
#define PASSING_HEIGHTS 0.4f
enum { LOWEST_OCTAVE = -5, HIGHEST_OCTAVE = 1 };

/* A grid cannot be scaled smoothly, or far from the origin its clouds would race past as the base moved. So sizes go by
 * octaves, and between two of them one population dissolves as the other forms. */
static float octave_at(float base) {
    const float exact = clamp(log2f(maxf(base, 1) / USUAL_BASE) + 0.15f, LOWEST_OCTAVE, HIGHEST_OCTAVE);
    return floorf(exact) + smoothstep(0.4f, 0.85f, exact - floorf(exact));
}

/* Clouds grow as well as multiply when cover rises. */
static float swelling_at(const recipe *type, float billboard_cover) {
    return 1 + type->swelling * (billboard_cover - 0.2f);
}

/* Clouds that fall at random leave exp(-their area) of the sky open. */
static float density_for(const field_inputs *field, const layer_inputs *layer, float cover) {
    const recipe *type = layer->recipe;
    float area = 0;
    for (const population *kind = type->populations; kind < type->populations + type->population_count; kind++) {
        if (kind->nearest == 0) {
            area += kind->share * billow_mean_square_size(kind) * field->shapes->kinds[kind->kind].covering_area;
        }
    }
    const float own_cover = billow_billboard_cover(type, cover);
    return fitted_at(billow_cover_fit(layer->conditions->type)->area_gain, cover) * -logf(1 - own_cover) /
           (maxf(area, 1e-3f) * square(swelling_at(type, own_cover)));
}

/* Towers stand round the horizon whatever the cover, until their tops are lost above a closing sheet. */
static float tall_density(float cover) {
    return minf(cover / 0.17f, 1) * smoothstep(0.97f, 0.68f, cover);
}

static void settle_population(living_population *clouds) {
    const field_inputs *field = clouds->field;
    const layer_inputs *layer = clouds->layer;
    const float metres = ldexpf(clouds->kind->cell, clouds->octave) * field->cloud_size;
    /* Twenty minutes for a fragment, an hour and a half for a storm. */
    clouds->grid =
        (cell_grid){.seed = hash_with(layer->seed, (uint32_t)(clouds->index + MAX_POPULATIONS * clouds->octave)) | 1,
                    .group_seed = layer->seed,
                    .groups_per_cell = clouds->kind->cell / layer->recipe->group_size,
                    .lifetime = 36 * sqrt((double)metres)};
    set_cell_size(clouds, metres);
    clouds->churn_rate = CHURN_SPEED / (metres * clouds->kind->largest);
    if (field->loop > 0) {
        billow_loop_population(clouds);
    }
    const bool tall = is_tall(clouds->kind);
    clouds->closure = tall ? 0 : smoothstep(0.3f, 0.95f, billow_sheet_cover(layer->recipe, layer->amount));
    clouds->swelling = tall ? 1 : swelling_at(layer->recipe, billow_billboard_cover(layer->recipe, layer->amount));
    /* In a crowded sky the air between clouds is damp, and eats less into them. */
    clouds->opaqueness =
        mix(usual_density(clouds->kind->kind), tall ? 1 : 0.85f, smoothstep(0.28f, 0.88f, layer->amount));
    clouds->mistiness = 0.2f * (calm_of(layer->seed) + clouds->closure);
    /* Some days hold their clouds flat, and others let them heap up. */
    clouds->stretch = clouds->kind->stretch * (tall ? 1 : mix(0.8f, 1.06f, unit_float(scramble(layer->seed))));
}

static bool has_shapes_for(const catalogue *shapes, const population *kind) {
    return !kind->shelves || !shapes->sprites->shapes[shapes->kinds[kind->kind].shapes[0]]->is_picture;
}

void billow_visit_populations(const field_inputs *field, const layer_inputs *layer, population_visitor *visit,
                              void *user) {
    const layer_conditions *now = layer->conditions;
    float densities[REMEMBERED_TICKS];
    float octaves[REMEMBERED_TICKS];
    float lowest = HIGHEST_OCTAVE;
    float highest = LOWEST_OCTAVE;
    for (int tick = 0; tick < REMEMBERED_TICKS; tick++) {
        densities[tick] = tick && layer->steady ? densities[0] : density_for(field, layer, now->amounts[tick]);
        octaves[tick] = octave_at(now->bases[tick]);
        lowest = minf(lowest, floorf(octaves[tick]));
        highest = maxf(highest, ceilf(octaves[tick]));
    }
    for (int index = 0; index < layer->recipe->population_count; index++) {
        const population *kind = &layer->recipe->populations[index];
        const bool tall = is_tall(kind);
        if (!has_shapes_for(field->shapes, kind)) {
            continue;
        }
        for (int octave = tall ? 0 : (int)highest; octave >= (tall ? 0 : (int)lowest); octave--) {
            living_population clouds = {.field = field, .layer = layer, .kind = kind, .index = index, .octave = octave};
            for (int tick = 0; tick < REMEMBERED_TICKS; tick++) {
                const float density = tall ? tall_density(now->amounts[tick])
                                           : densities[tick] * saturate(1 - fabsf(octaves[tick] - (float)octave));
                clouds.densities[tick] = kind->share * density;
                clouds.greatest_density = maxf(clouds.greatest_density, clouds.densities[tick]);
            }
            if (clouds.greatest_density > 0) {
                settle_population(&clouds);
                visit(&clouds, user);
            }
        }
    }
}

typedef struct standing {
    float strength; /* a cloud that has only just passed its threshold is a torn one */
    float opacity;  /* and the last of it goes by transparency */
} standing;

/* A cloud has one threshold overhead and another round about. It passes between them over a stretch of its own, so that
 * few clouds are torn at once, and none comes or goes faster than that stretch allows. */
typedef struct thresholds {
    float overhead, round_about;
    float away, passing_from; /* metres; and heights of the layer */
} thresholds;

static inline standing standing_at(const living_population *clouds, int tick, const thresholds *own) {
    const float density = clouds->densities[tick];
    const float sharpness = 1 / (0.08f * density + 0.008f);
    const float heights_away = own->away / maxf(clouds->layer->conditions->bases[tick], LOWEST_BASE);
    const float strength =
        mix(saturate((density - own->overhead) * sharpness), saturate((density - own->round_about) * sharpness),
            saturate((heights_away - own->passing_from) / PASSING_HEIGHTS));
    return (standing){strength, saturate((is_tall(clouds->kind) ? 9 : 2.6f) * strength)};
}

/* In a change too fast to grow in, a cloud fades in whole: its strength is the mean over the moments when it showed. */
static standing standing_of(const living_population *clouds, const thresholds *own) {
    if (clouds->layer->steady) {
        return standing_at(clouds, 0, own);
    }
    standing mean = {0};
    for (int tick = 0; tick < REMEMBERED_TICKS; tick++) {
        standing then = standing_at(clouds, tick, own);
        float weight = clouds->field->weather->tick_weights[tick] * then.opacity;
        mean.strength += weight * then.strength;
        mean.opacity += weight;
    }
    return (standing){saturate(mean.strength / maxf(mean.opacity, 1e-9f)), saturate(mean.opacity)};
}

/* Small clouds are the mistiest, and so are scud and the clouds of a calm, humid day. */
static float mistiness_of(const living_population *clouds, const cell *seedling) {
    if (is_tall(clouds->kind)) {
        return clouds->kind->kind == BILLOW_SHAPE_ANVIL ? 0.1f : 0.18f;
    }
    const float smallness = saturate(1.1f - size_in_cells(clouds->kind, seedling) * clouds->kind->cell / 900);
    const float own = 0.3f * (unit_float(scramble(seedling->id + 5)) - 0.5f);
    return saturate(clouds->mistiness + smallness * (0.35f + 0.65f * smallness) + own);
}

bool billow_grow_cloud(const living_population *clouds, const cell *seedling, float away, billow_cloud *cloud) {
    const population *kind = clouds->kind;
    const float cells_away = away / clouds->cell_metres;
    const float heights_away = away / clouds->layer->height;
    const float threshold = seedling->threshold * maxf(kind->thinning * cells_away, 1);
    /* The few large clouds overhead decide a sky's cover, so they keep nearer to the average than the others. */
    const bool small = kind->bulk[0] == 0 && kind->nearest == 0;
    const float gathering = small ? 0.9f : 0.45f;
    const thresholds own = {threshold / mix(1, seedling->crowding, is_tall(kind) ? 0.3f : gathering),
                            threshold / mix(1, seedling->crowding, is_tall(kind) ? 0.3f : 1), away,
                            mix(1.4f, 3, unit_float(scramble(seedling->id)))};
    const standing stands = standing_of(clouds, &own);
    if (stands.opacity <= 0) {
        return false;
    }
    const float age = (float)((clouds->field->time - seedling->born) / clouds->grid.lifetime);
    const float formed = saturate(age / FORMING);
    const float left = saturate((1 - age) / FRAYING);
    const float in_reach = saturate((1 - cells_away / kind->reach) / (is_tall(kind) ? TALL_FAR_FADE : FAR_FADE));
    const float kept_off = kind->nearest > 0 ? saturate((cells_away / kind->nearest - 1) / NEAR_FADE) : 1;
    /* Half transparent, a whole cloud would be a ghost, so it frays first. */
    const float strength =
        minf(minf(formed, left), minf(stands.strength, minf(kept_off, is_tall(kind) ? 1 : in_reach)));
    if (strength <= 0 || in_reach <= 0) {
        return false;
    }
    /* A frayed tower is a blur across much of the sky, so it spends less of its life that way. */
    const float wholeness = is_tall(kind) ? 1 - square(square(1 - strength)) : strength * (2 - strength);
    /* Many of the smallest never get as far as a solid body. */
    const float solidity = small ? minf(0.6f + 0.34f * seedling->stretch + 0.4f * seedling->size, 1) : 1;
    /* It swells as it forms, and spreads and sinks as it frays. Far off, it is flattened into a streak. */
    const float spread = spread_at(clouds, away);
    const float growth = mix(0.7f, 1, formed) * mix(0.92f, 1, stands.strength) * mix(0.95f, 1.08f, age) * spread;
    const float farness = is_tall(kind) ? 0 : smoothstep(3, 15, heights_away);
    const float flattening = (kind->kind == BILLOW_SHAPE_BANK ? 1 : mix(1, 0.72f, farness)) / sqrtf(spread);
    const float stretch =
        clouds->stretch * mix(0.8f, 1.15f, seedling->stretch) * mix(0.85f, 1, minf(formed, left)) * flattening;
    /* In a crowded group, even a high sun leaves the lower parts of many clouds in shade. */
    const float hemmed_in = saturate(seedling->crowding * clouds->layer->amount - 0.2f) * seedling->lift;
    /* Larger clouds stray no farther from their layer's base. */
    const float lift = kind->lift * seedling->lift * clouds->cell_metres / maxf(clouds->field->cloud_size, 1);
    *cloud = (billow_cloud){
        .id = seedling->id,
        .shape = pick_shape(clouds->field->shapes, kind->kind, kind->bulk, seedling->size, seedling->shape),
        .size = size_in_cells(kind, seedling) * clouds->cell_metres * clouds->swelling * growth,
        .height = clouds->layer->height + maxf(lift, -0.4f * clouds->layer->height),
        .stretch = seedling->id & 1 ? stretch : -stretch,
        /* Scud has no hard outline of its own against the sheet that it hangs from. */
        .strength = wholeness * (is_tall(kind) ? 1 : HEAP_STRENGTH) * minf(solidity, mix(1, 0.85f, clouds->closure)),
        .opacity = (is_tall(kind) ? in_reach : minf(3 * in_reach, 1)) * stands.opacity,
        .shadow_height = mix(UNSHADOWED, 0.3f, hemmed_in),
        /* Far off, its rags are too fine to see, and blur into a veil. */
        .density = mix(1, 0.44f, farness) * clouds->opaqueness * square(square(solidity)) *
                   mix(kind->kind == BILLOW_SHAPE_SHRED ? 0.3f : 0.6f, 1, seedling->size),
        .mistiness = mix(mistiness_of(clouds, seedling), 0.52f, farness),
        .distortion = kind->distortion > 0 ? kind->distortion : mix(USUAL_DISTORTION, 0.016f, square(farness)),
        .development = development_of(kind->kind),
        .churn =
            (float)fraction(clouds->churn_rate * (clouds->field->time - (clouds->grid.loop > 0 ? seedling->born : 0))),
        .lowest = UNCUT};
    spare_picture(clouds->field->shapes, cloud);
    cloud->density *= is_as_photographed(clouds->field->shapes, cloud->shape)
                          ? 1
                          : mix(1, 0.3f - 0.26f * cloud->mistiness, clouds->closure);
    return true;
}
