/* Decides which clouds are shaded anew in a frame, and where their pictures go. No GL here.
 *
 * A tile is judged by how far the cloud has changed since it was shaded, never by its age, so a pause costs nothing and
 * a jump refreshes everything. */
#ifndef BILLOW_GL_TILE_CACHE_H
#define BILLOW_GL_TILE_CACHE_H

#include "gl/fineness.h"
#include "gl/tile_ring.h"

enum { TILE_WAYS = 8, TILE_SETS = 1024 };

typedef struct tile {
    tile_room room; /* no width when unused */
    uint32_t last_draw;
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

typedef struct cache_quality {
    int width, height;
    float largest_tile;   /* texels */
    float oversampling;   /* texels to a pixel, which makes up for being filtered again */
    float refresh_budget; /* of the frame's pixels, each draw */
    float tolerance;      /* about the texels, or hundredths of brightness, by which a tile may lag */
} cache_quality;

typedef struct tile_cache {
    cache_quality quality;
    tile_ring ring;
    uint32_t draw;
    float credit; /* texels that may yet be refreshed */
    float spent;  /* texels shaded in this draw */
    float density;
    uint32_t density_draw;
    bool as_photographed; /* the tiles of pictures then hold colours, and not amounts of light */
    tile tiles[TILE_SETS][TILE_WAYS];
} tile_cache;

/* Texels that a shaded polygon reaches past the placed one, so that filtering reads nothing stale. */
#define TILE_BORDER 1.5f

void billow_cache_start(tile_cache *cache, billow_gl_quality quality);

/* Gives every cloud a tile, and marks those to shade. False if this view had better be drawn without the cache. */
bool billow_cache_plan(tile_cache *cache, visible_cloud *clouds, int count, const float light_direction[3],
                       fineness wanted);

/* After a plan has been carried out: spends what is left of a quiet draw on a cloud that is about to come into view.
 * False if it marks none. */
bool billow_cache_plan_ahead(tile_cache *cache, visible_cloud *clouds, int count, const float light_direction[3]);

#endif
