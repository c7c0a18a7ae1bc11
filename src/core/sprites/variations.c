#include "core/sprites/variations.h"

#include "core/maths.h"
#include "core/random.h"
#include "core/sprites/collage.h"
#include "core/support.h"

/* Pixels to a cloud unit. No variation is much finer than its pictures. */
#define FINEST 400.0f
/* In all of them, which sets both the time that they take and their memory. */
#define MAX_VARIED_PIXELS 4e6f

typedef struct palette {
    const stock_picture *pictures;
    int count;
    int dealt;
    float widest; /* pixels */
    uint32_t rng;
} palette;

static const stock_picture *any_picture(palette *from) {
    return &from->pictures[(int)(random_unit(&from->rng) * (float)from->count)];
}

/* A tall picture is made lower and a flat one higher, and each leans and tapers in its own way. */
static piece *add_cloud(palette *from, collage *plan, const stock_picture *picture, piece_kind kind, float scale) {
    const billow_view *view = picture->views[0].view;
    const float evened = minf(sqrtf(0.56f * (view->right - view->left) / (view->top - view->bottom)), 1.35f);
    piece *part = &plan->pieces[plan->count++];
    *part = (piece){kind, picture, .thickness = 1};
    part->width = random_unit(&from->rng) < 0.5f ? -scale : scale;
    part->height = scale * evened * random_between(&from->rng, 0.85f, 1.1f);
    part->lean = random_between(&from->rng, -0.2f, 0.2f);
    part->taper = random_between(&from->rng, -0.22f, 0.22f);
    part->softness = 0.04f;
    return part;
}

static void add_scrap(palette *from, collage *plan, float x, float y, float width) {
    piece *part = &plan->pieces[plan->count++];
    *part = (piece){SCRAP, any_picture(from), x, y, width, .paleness = 0.6f, .scale = 0.55f + 0.6f * width};
    part->softness = 0.04f + 0.08f * width;
    part->other_picture = any_picture(from);
    part->height = width * random_between(&from->rng, 0.16f, 0.3f);
    part->lean = random_between(&from->rng, -0.25f, 0.25f);
    part->thickness = random_between(&from->rng, 0.6f, 0.85f) + 0.2f * width;
    for (int i = 0; i < 2; i++) {
        part->turns[i] = random_between(&from->rng, -1.5f, 1.5f);
    }
}

static void strew_scraps(palette *from, collage *plan, int count) {
    for (int i = 0; i < count; i++) {
        const float turn = random_between(&from->rng, 0, 2 * PI_F);
        const float away = random_between(&from->rng, 0.65f, 1);
        add_scrap(from, plan, away * cosf(turn), 0.1f + 0.42f * away * sinf(turn),
                  mix(0.2f, 0.6f, square(random_unit(&from->rng))));
    }
}

/* A coarse picture is drawn smaller, so that all are about as sharp. */
static float sharpness_of(const palette *from, const stock_picture *picture) {
    return maxf(sqrtf((float)picture->views[0].view->width / from->widest), 0.6f);
}

/* Two pictures each hide a side of the other, and a third is a lobe. Scraps lie about them. */
static void plan_heap(palette *from, collage *plan) {
    const int first = from->dealt++;
    for (int i = 0; i < 3; i++) {
        const int apart = 1 + first / from->count;
        const stock_picture *picture = i < 2 ? &from->pictures[(first + i * apart) % from->count] : any_picture(from);
        const float scale =
            random_between(&from->rng, 0.85f, 1) * (i < 2 ? 0.84f * sharpness_of(from, picture) : 0.52f);
        piece *part = add_cloud(from, plan, picture, LOBE, scale);
        part->x = i < 2 ? (i ? 0.33f : -0.33f) * scale : random_between(&from->rng, -0.65f, 0.65f);
        part->y = random_between(&from->rng, -0.07f, 0.09f);
        part->plainness = 0.42f;
        part->shading = 0.38f;
        part->flat_base = 0.04f;
    }
    strew_scraps(from, plan, 12);
}

/* Smaller, it has fewer billows and less shade. */
static void plan_small_heap(palette *from, collage *plan) {
    for (int i = 0; i < 2; i++) {
        piece *part = add_cloud(from, plan, any_picture(from), LOBE, i ? 0.6f : 0.8f);
        part->x = i ? random_between(&from->rng, -0.45f, 0.45f) : 0;
        part->softness *= 2.4f;
        part->flat_base = 0.35f * random_unit(&from->rng);
        part->plainness = 0.3f;
        part->shading = 0.25f;
    }
    strew_scraps(from, plan, 10);
}

/* A small cloud or two amid scraps. Such clouds hardly shade themselves. */
static void plan_flock(palette *from, collage *plan) {
    for (int i = 0; i < 2; i++) {
        const float scale = random_between(&from->rng, 0.24f, 0.46f);
        piece *part = add_cloud(from, plan, any_picture(from), LOBE, scale);
        part->x = random_between(&from->rng, -0.6f, 0.6f);
        part->y = random_between(&from->rng, -0.2f, 0.2f);
        part->softness *= 2.4f;
        part->thickness = 0.72f;
        part->plainness = 0.4f;
        part->shading = 0.25f;
        part->paleness = 0.35f;
    }
    for (int i = 0; i < 9; i++) {
        const piece *parent = &plan->pieces[(int)(square(random_unit(&from->rng)) * (float)plan->count)];
        const float x = clamp(parent->x + random_between(&from->rng, -0.5f, 0.5f), -0.9f, 0.9f);
        const float y = clamp(parent->y + random_between(&from->rng, -0.16f, 0.16f), -0.3f, 0.3f);
        add_scrap(from, plan, x, y, mix(0.2f, 0.75f, square(random_unit(&from->rng))));
    }
}

/* Rows of clouds, of which the farthest are lowest, flattest and faintest, and run together. */
static void plan_bank(palette *from, collage *plan) {
    enum { CLOUDS = 13 };
    for (int i = 0; i < CLOUDS; i++) {
        const float near = square((float)i / (CLOUDS - 1));
        const float scale = mix(0.17f, 0.44f, square(random_unit(&from->rng)));
        piece *part = add_cloud(from, plan, any_picture(from), SEPARATE_CLOUD, scale);
        part->height *= mix(0.67f, 1, near);
        part->x = random_between(&from->rng, -1, 1) * (1.15f - scale);
        part->y = mix(-0.11f, 0.06f, near);
        part->thickness = mix(0.72f, 1, near);
        part->softness *= 0.7f;
        part->flat_base = random_between(&from->rng, 0.3f, 0.6f);
        part->plainness = mix(0.55f, 0.3f, near);
        part->shading = mix(0.2f, 0.44f, near);
    }
}

static const struct {
    billow_shape_kind kind;
    void (*plan)(palette *from, collage *plan);
    float fineness[2]; /* from the side, and from below */
} kinds[] = {{BILLOW_SHAPE_HEAP, plan_heap, {1, 0.5f}},
             {BILLOW_SHAPE_BANK, plan_bank, {1, 0.05f}},
             {BILLOW_SHAPE_HEAP, plan_small_heap, {0.55f, 0.35f}},
             {BILLOW_SHAPE_SHRED, plan_flock, {0.7f, 0.45f}}};

enum { ROUNDS = 8 };

static collage plan_collage(palette *from, int index, float fineness) {
    const int turn = index % COUNT_OF(kinds);
    collage plan = {
        kinds[turn].kind, {fineness * kinds[turn].fineness[0], fineness * kinds[turn].fineness[1]}, .count = 0};
    kinds[turn].plan(from, &plan);
    return plan;
}

/* Plans them all with a copy of the palette, so that the same plans come again. */
static float affordable_fineness(palette from) {
    const float wanted = minf(0.6f * from.widest, FINEST);
    float pixels = 0;
    for (int i = 0; i < ROUNDS * COUNT_OF(kinds); i++) {
        const collage plan = plan_collage(&from, i, wanted);
        pixels += billow_collage_pixels(&plan);
    }
    return wanted * sqrtf(minf(MAX_VARIED_PIXELS / pixels, 1));
}

static billow_status add_collages(billow_sprites *sprites, const collage_stock *stock, billow_error *error) {
    palette from = {stock->pictures, .count = stock->count};
    for (int i = 0; i < from.count; i++) {
        from.widest = maxf(from.widest, (float)from.pictures[i].views[0].view->width);
    }
    const float fineness = affordable_fineness(from);
    for (int i = 0; i < ROUNDS * COUNT_OF(kinds); i++) {
        const collage plan = plan_collage(&from, i, fineness);
        billow_error cause;
        if (billow_add_collage(sprites, &plan, stock, &cause) == BILLOW_OUT_OF_MEMORY) {
            return FAIL(error, BILLOW_OUT_OF_MEMORY, "%s", cause.message);
        }
    }
    return BILLOW_OK;
}

billow_status billow_add_variations(billow_sprites *sprites, billow_error *error) {
    const billow_shape *heaps[BILLOW_MAX_SHAPES];
    int count = 0;
    for (int i = 0; i < sprites->count; i++) {
        if (sprites->shapes[i]->is_picture && sprites->shapes[i]->kind == BILLOW_SHAPE_HEAP) {
            heaps[count++] = sprites->shapes[i];
        }
    }
    if (!count) {
        return BILLOW_OK;
    }
    collage_stock *stock = billow_stock_create(heaps, count, &sprites->allocator, error);
    const billow_status status = stock ? add_collages(sprites, stock, error) : BILLOW_OUT_OF_MEMORY;
    release(&sprites->allocator, stock);
    return status;
}
