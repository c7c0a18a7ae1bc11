/* For views that do without a mosaic: decides which clouds are shaded anew in a frame, and where their pictures go.
 *
 * A tile is judged by how far the cloud has changed since it was shaded, never by its age, so a pause costs nothing and
 * a jump refreshes everything. Views share a tile if they want it about equally fine. */
#ifndef BILLOW_RENDER_TILE_CACHE_H
#define BILLOW_RENDER_TILE_CACHE_H

#include "render/resolution.h"
#include "render/tile_ring.h"

enum { TILE_WAYS = 8, TILE_SETS = 1024 };

typedef struct tile {
    tile_room room;     /* no width when unused */
    uint32_t last_use;  /* by the cache's clock */
    int view;           /* that had it shaded */
    uint32_t list;      /* in which it was */
    billow_cloud cloud; /* as it was shaded */
    billow_pose pose;
    float light_cosine;
    float texels_per_unit;
    float mapping[4]; /* scale and offset from the pose's plane to the texture */
} tile;

typedef struct visible_cloud {
    const billow_cloud *cloud;
    billow_pose pose;
    tile *tile;
    float texels_per_unit, staleness;
    bool needs_shading;
} visible_cloud;

typedef struct tile_quality {
    int width, height;
    float largest_tile;   /* texels */
    float oversampling;   /* texels to a pixel, which makes up for being filtered again */
    float refresh_budget; /* of the frame's pixels, each plan */
    float tolerance;      /* about the texels, or hundredths of brightness, by which a tile may lag */
} tile_quality;

typedef struct tile_cache {
    tile_quality quality;
    tile_ring ring;
    uint32_t clock; /* counts plans and look-ups */
    float credit;   /* texels that may yet be refreshed */
    tile tiles[TILE_SETS][TILE_WAYS];
} tile_cache;

/* The clouds that one view wants tiles for. */
typedef struct tile_request {
    visible_cloud *clouds;
    int count;
    float3 light;
    cache_resolution resolution;
    int view;
    uint32_t list;
} tile_request;

/* Texels that a shaded polygon reaches past the placed one, so that filtering reads nothing stale. */
#define TILE_BORDER 1.5f

void billow_tiles_start(tile_cache *cache, billow_quality quality, int largest_texture);

/* Gives every cloud a tile, and marks those to shade. False if they had better be drawn without the cache. */
bool billow_tiles_plan(tile_cache *cache, const tile_request *request);

/* Gives each cloud a tile that may be shown as it is, or NULL. */
void billow_tiles_look_up(tile_cache *cache, const tile_request *request);

/* Forgets what a dropped list would have shaded. */
void billow_tiles_drop(tile_cache *cache, uint32_t list);

#endif
