#include "core/lightning/bolt.h"

#include "core/random.h"

enum { MAIN_PIECES = 96, SHORTEST_BRANCH = 5 };
/* It starts inside the cloud. */
#define BOLT_TOP 1.2f

typedef struct bolt_leader {
    float3 from, to;
    int steps;
    float strength;
} bolt_leader;

/* Straight between random corners, at every scale: a stepped leader has kinks, and no curves. 0 at step 0. */
static float3 wander(uint32_t seed, int step) {
    float3 sum = {0};
    for (int span = 32; span >= 1; span /= 2) {
        float3 corners[2] = {{0}};
        for (int i = step < span; i < 2; i++) {
            uint32_t rng = hash_with(hash_with(seed, (uint32_t)span), (uint32_t)(step / span + i));
            corners[i].x = random_between(&rng, -1, 1);
            corners[i].y = random_between(&rng, -0.4f, 0.4f);
            corners[i].z = random_between(&rng, -1, 1);
        }
        const float3 here = mix3(corners[0], corners[1], (float)(step % span) / (float)span);
        sum = add_scaled3(sum, here, 0.0058f * powf((float)span, 0.85f));
    }
    return sum;
}

static int lay_leader(bolt_leader leader, uint32_t seed, bool is_branch, bolt_piece *pieces) {
    const float3 aim = sub3(leader.to, wander(seed, leader.steps));
    float3 from = leader.from;
    for (int step = 1; step <= leader.steps; step++) {
        const float along = (float)step / (float)leader.steps;
        float3 to = add3(mix3(leader.from, aim, along), wander(seed, step));
        to.y = maxf(to.y, 0);
        pieces[step - 1] = (bolt_piece){from, to, leader.strength * (is_branch ? 1 - 0.85f * along : 1), is_branch};
        from = to;
    }
    return leader.steps;
}

int billow_grow_bolt(uint32_t id, bolt_piece pieces[MAX_BOLT_PIECES]) {
    uint32_t rng = hash_with(id, 2);
    bolt_leader main_channel = {.from.y = BOLT_TOP, .steps = MAIN_PIECES, .strength = 1};
    main_channel.from.x = random_between(&rng, -0.35f, 0.35f);
    main_channel.from.z = random_between(&rng, -0.35f, 0.35f);
    int count = lay_leader(main_channel, rng, false, pieces);
    /* The list grows as it is read, so branches branch too. */
    for (int i = 0; i < count; i++) {
        const bolt_piece *parent = &pieces[i];
        const bool forks = random_unit(&rng) < 0.09f;
        const float length = random_between(&rng, 0.2f, 0.7f) * minf(parent->to.y, 1) * sqrtf(parent->strength);
        const float turn = random_between(&rng, 0, 2 * PI_F);
        const float3 heading = {0.75f * cosf(turn), -0.75f, 0.75f * sinf(turn)};
        const bolt_leader branch = {parent->to, add_scaled3(parent->to, heading, length), (int)(length * MAIN_PIECES),
                                    parent->strength * random_between(&rng, 0.2f, 0.5f)};
        if (forks && parent->strength > 0.1f && branch.steps >= SHORTEST_BRANCH &&
            count + branch.steps <= MAX_BOLT_PIECES) {
            count += lay_leader(branch, rng, true, pieces + count);
        }
    }
    return count;
}
