/* Far to near, with no swap that shows.
 *
 * Sorting by distance would flip two overlapping clouds in one frame as they pass. So clouds are sorted into rings
 * about the eye, and keep a fixed rank within a ring. One that is crossing into another ring is drawn in both, with
 * its opacity shared so that the two copies hide exactly what one would. */
#ifndef BILLOW_CORE_DRAW_ORDER_H
#define BILLOW_CORE_DRAW_ORDER_H

#include "core/frame.h"

enum { RANK_BITS = 9 };

/* A counted layer at its limit, with every cloud listed twice. A cover layer needs less. */
enum { BATCH_CAPACITY = 2 * BILLOW_MAX_COUNT };

/* One layer's clouds, as yet in no order. */
typedef struct cloud_batch {
    int count;
    billow_cloud clouds[BATCH_CAPACITY];
    uint16_t order_keys[BATCH_CAPACITY]; /* lowest is drawn first */
    uint16_t sorting[2][BATCH_CAPACITY];
} cloud_batch;

/* `ground_distance` is in metres. A higher `rank`, below 2^RANK_BITS, is drawn in front. */
void billow_batch_add(cloud_batch *batch, const billow_cloud *cloud, float ground_distance, unsigned rank);

/* Moves the batch to `sorted`, less its farthest clouds if they exceed `room`, and returns how many it wrote. */
int billow_batch_flush(cloud_batch *batch, billow_cloud *sorted, int room);

#endif
