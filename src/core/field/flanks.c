#include "core/field/flanks.h"

#include "core/support.h"

/* Lengths are in the tall cloud's units, and each pair is a range. */
typedef struct flank_recipe {
    billow_shape_kind beside, kind;
    float smallest; /* of the shapes of its kind, from 0 to 1 */
    float size[2], right[2], nearer;
    float stretch, shadow[2], mistiness;
} flank_recipe;

#define OF_ANVIL(own_kind) .beside = BILLOW_SHAPE_ANVIL, .kind = (own_kind)
#define OF_TOWER(own_kind) .beside = BILLOW_SHAPE_TOWER, .kind = (own_kind)

static const flank_recipe recipes[] = {
    {OF_ANVIL(BILLOW_SHAPE_TOWER), .size = {0.58f, 0.8f}, .right = {-0.65f, -0.1f}, .nearer = 0.45f, .stretch = 1.05f,
     .shadow = {-0.3f, 0.25f}, .mistiness = 0.05f},
    {OF_ANVIL(BILLOW_SHAPE_TOWER), .size = {0.42f, 0.62f}, .right = {0.15f, 0.8f}, .nearer = 0.55f, .stretch = 1,
     .shadow = {-0.3f, 0.4f}, .mistiness = 0.05f},
    {OF_ANVIL(BILLOW_SHAPE_TOWER), .size = {0.27f, 0.4f}, .right = {-1.3f, -0.6f}, .nearer = 0.6f, .stretch = 1,
     .shadow = {-0.3f, 0.4f}, .mistiness = 0.1f},
    {OF_ANVIL(BILLOW_SHAPE_BANK), .size = {0.54f, 0.78f}, .right = {-0.7f, -0.1f}, .nearer = 0.8f, .stretch = 0.9f,
     .shadow = {-0.1f, 0.7f}, .mistiness = 0.3f},
    {OF_ANVIL(BILLOW_SHAPE_BANK), .size = {0.48f, 0.72f}, .right = {0.2f, 0.9f}, .nearer = 0.9f, .stretch = 0.9f,
     .shadow = {-0.1f, 0.7f}, .mistiness = 0.3f},
    {OF_TOWER(BILLOW_SHAPE_HEAP), .smallest = 0.65f, .size = {0.55f, 0.8f}, .right = {-0.8f, -0.25f}, .nearer = 0.35f,
     .stretch = 1.3f, .shadow = {-0.3f, 0.2f}},
    {OF_TOWER(BILLOW_SHAPE_BANK), .size = {0.8f, 1.15f}, .right = {0, 0.7f}, .nearer = 0.5f, .stretch = 0.85f,
     .shadow = {-0.3f, 0.6f}, .mistiness = 0.35f},
};

int billow_add_flanks(const catalogue *shapes, billow_shape_kind kind, cloud_part parts[MAX_CLOUD_PARTS]) {
    const billow_cloud *tall = &parts[0].cloud;
    int count = 1;
    for (const flank_recipe *made_of = recipes; made_of < recipes + COUNT_OF(recipes); made_of++) {
        if (made_of->beside != kind) {
            continue;
        }
        billow_cloud cloud = *tall;
        uint32_t rng = cloud.id = hash_with(tall->id, (uint32_t)count);
        /* Steps of two fifths keep those that stand together from having one shape. */
        const float choice = (float)fraction(unit_float(scramble(tall->id)) + 0.4 * count);
        cloud.shape = pick_shape(shapes, made_of->kind, (const float[2]){made_of->smallest, 1}, 0.5f, choice);
        cloud.size *= random_between(&rng, made_of->size[0], made_of->size[1]);
        cloud.stretch = cloud.id & 1 ? made_of->stretch : -made_of->stretch;
        cloud.shadow_height = random_between(&rng, made_of->shadow[0], made_of->shadow[1]);
        cloud.mistiness = made_of->mistiness;
        cloud.distortion = TOWER_DISTORTION;
        cloud.development = 1;
        cloud.flank = count;
        spare_picture(shapes, &cloud);
        const float right = random_between(&rng, made_of->right[0], made_of->right[1]);
        parts[count++] =
            (cloud_part){cloud, right * copysignf(tall->size, tall->stretch), made_of->nearer * tall->size};
    }
    return count;
}
