#include "core/field/draw_order.h"

#include "core/maths.h"

/* Overhead, distance says nothing about what is in front, so all of this is one ring. */
#define INNER_RING_METRES 1900.0f
#define RINGS_PER_DOUBLING 5.0f
/* A crossing takes some seconds in any wind, but few clouds are crossing at once: each costs twice. */
#define CROSSING_METRES 70.0f
#define NARROWEST_CROSSING 0.05f /* of a ring */
#define LN_2 0.693f
enum { OUTERMOST_RING = (1 << (16 - RANK_BITS)) - 1 };

static billow_cloud *append(cloud_batch *batch, const billow_cloud *cloud, int ring, unsigned rank) {
    batch->order_keys[batch->count] = (uint16_t)((unsigned)(OUTERMOST_RING - ring) << RANK_BITS | rank);
    batch->clouds[batch->count] = *cloud;
    return &batch->clouds[batch->count++];
}

void billow_batch_add(cloud_batch *batch, const billow_cloud *cloud, float ground_distance, unsigned rank) {
    if (batch->count + 2 > BATCH_CAPACITY) {
        return;
    }
    if (ground_distance <= INNER_RING_METRES) {
        append(batch, cloud, 0, rank);
        return;
    }
    float place = minf(1 + RINGS_PER_DOUBLING * log2f(ground_distance / INNER_RING_METRES), OUTERMOST_RING);
    int ring = (int)place;
    float ring_metres = ground_distance * LN_2 / RINGS_PER_DOUBLING;
    float crossing = maxf(CROSSING_METRES / ring_metres, NARROWEST_CROSSING);
    float nearer = cloud->opacity * (1 - (place - (float)ring) / crossing);
    billow_cloud *farther = append(batch, cloud, ring, rank);
    if (nearer > 0) {
        farther->opacity -= nearer;
        farther->opacity_nearer = nearer;
        append(batch, cloud, ring - 1, rank)->opacity = nearer;
    }
}

/* One pass of a radix sort. It is stable, so equal keys keep the order in which the field lists them. */
static void sort_by_byte(const cloud_batch *batch, const uint16_t *from, uint16_t *to, int shift) {
    int starts[257] = {0};
    for (int i = 0; i < batch->count; i++) {
        starts[(batch->order_keys[i] >> shift & 255) + 1]++;
    }
    for (int byte = 0; byte < 256; byte++) {
        starts[byte + 1] += starts[byte];
    }
    for (int i = 0; i < batch->count; i++) {
        int index = from ? from[i] : i;
        to[starts[batch->order_keys[index] >> shift & 255]++] = (uint16_t)index;
    }
}

int billow_batch_flush(cloud_batch *batch, billow_cloud *sorted, int room) {
    sort_by_byte(batch, NULL, batch->sorting[0], 0);
    sort_by_byte(batch, batch->sorting[0], batch->sorting[1], 8);
    int kept = batch->count < room ? batch->count : room;
    for (int i = 0; i < kept; i++) {
        sorted[i] = batch->clouds[batch->sorting[1][batch->count - kept + i]];
    }
    batch->count = 0;
    return kept;
}
