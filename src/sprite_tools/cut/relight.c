/* The outline is inflated to a body, which each light shades and shadows; the picture's own relief is laid over that.
 * Light from above is the picture itself, so that at midday the cloud looks like its photograph. */
#include "sprite_tools/cut/relight.h"

#include "sprite_tools/planes.h"

/* As shares of a white card's brightness. */
#define SUNLIT 0.95f
#define SHADED 0.19f
#define THIN_EDGE 0.56f
/* A picture's opacity is for blending sRGB values. Mixed as light, a cloud this many times brighter than the sky looks
 * the same with less. */
#define CLOUD_OVER_SKY 3.2f
/* Optical depth for each cloud unit of the body's thickness. */
#define DENSITY 22.0f
/* Cloud units: how far scattered light gets into a cloud, and how high a bump is for each doubling of the detail. */
#define LIGHT_REACH 0.55f
#define RELIEF 0.05f

/* A picture is lit from six sides, and a sun mixes those by its squared cosines. */
enum { FROM_RIGHT, FROM_LEFT, FROM_ABOVE, FROM_BELOW, FROM_FRONT, FROM_BEHIND };

static void add_light(const raw_view *view, int pixel, int side, float radiance) {
    static _Thread_local float suns[TRACED_SUNS][3];
    for (int sun = 0; suns[TRACED_SUNS - 1][1] == 0; sun++) {
        store3(suns[sun], billow_traced_sun(sun));
    }
    for (int sun = 0; sun < TRACED_SUNS; sun++) {
        const float *toward = suns[sun];
        view->light[(size_t)pixel * TRACED_SUNS + sun] +=
            0.75f * radiance * square(most(side % 2 ? -toward[side / 2] : toward[side / 2], 0));
    }
}

static void inflate(const canvas *flat, float pixel_size) {
    float *inside = flat->plane[INSIDE];
    for (int i = 0; i < flat->area; i++) {
        inside[i] = flat->plane[ALPHA][i] - 0.5f;
    }
    billow_plane_signed_distance(inside, flat->plane[FLAT_SCRATCH], flat->width, flat->height);
    float radius = pixel_size;
    for (int i = 0; i < flat->area; i++) {
        /* A picture with no outline is infinitely deep. */
        inside[i] = clamp(inside[i] * pixel_size, 0, 1);
        radius = most(radius, inside[i]);
    }
    for (int i = 0; i < flat->area; i++) {
        flat->plane[BULGE][i] = sqrtf(inside[i] * (2 * radius - inside[i]));
    }
    /* Distance has creases, which would show in the light: the deeper in, the more they are smoothed. */
    billow_canvas_blur(flat, BULGE, FLAT_SCRATCH, 0.12f / pixel_size);
    billow_canvas_blur(flat, BULGE, BULGE, 0.025f / pixel_size);
    for (int i = 0; i < flat->area; i++) {
        flat->plane[BULGE][i] =
            mix(flat->plane[BULGE][i], flat->plane[FLAT_SCRATCH][i], 0.8f * smoothstep(0, 0.15f, inside[i]));
    }
    billow_canvas_blur(flat, INSIDE, INSIDE, 0.03f / pixel_size);
    billow_canvas_blur(flat, DETAIL, MORE_FLAT_SCRATCH, 0.012f / pixel_size);
}

static float surface_at(const canvas *flat, int i) {
    return flat->plane[BULGE][i] + RELIEF * 2 * flat->plane[MORE_FLAT_SCRATCH][i];
}

/* Sweeps across the picture from the light, which lies toward (dx, dy), spreading it sideways as scattering does. */
static void cast_shadow(const canvas *flat, int dx, int dy, float pixel_size) {
    int lines = dx ? flat->width : flat->height;
    int length = flat->area / lines;
    float *passed = flat->plane[SHADOW];
    for (int n = 0; n < flat->area; n++) {
        int line = dx + dy > 0 ? lines - 1 - n / length : n / length;
        int i = dx ? n % length * flat->width + line : line * flat->width + n % length;
        float arriving = 0;
        for (int side = -3; side <= 3; side += 2) {
            arriving += n < length ? 0.25f : passed[beside(flat, i, dx + dy * side, dy + dx * side)] / 4;
        }
        /* Past a gap, light comes round the cloud again. */
        passed[i] = mix(arriving, 1 - flat->plane[ALPHA][i], pixel_size / LIGHT_REACH);
    }
}

/* Thin cloud has no shaded side. Whitening any deeper would draw a pale line under a dark base. */
static float whiten_edge(const canvas *flat, int i, float light) {
    float thin = 1 - smoothstep(0.3f, 0.8f, flat->plane[ALPHA][i]);
    return mix(light, most(light, THIN_EDGE), thin);
}

/* Views count their rows from the bottom. */
static int in_view(const canvas *flat, int i) {
    return (flat->height - 1 - i / flat->width) * flat->width + i % flat->width;
}

/* A light in the picture's plane. `likeness` is the share of the picture's own tone that is kept. */
static void light_across(const canvas *flat, const raw_view *view, int light, int dx, int dy, float likeness) {
    cast_shadow(flat, dx, dy, view->pixel_size);
    for (int i = 0; i < flat->area; i++) {
        float slope = (surface_at(flat, beside(flat, i, -dx, -dy)) - surface_at(flat, beside(flat, i, dx, dy))) /
                      (2 * view->pixel_size);
        float facing = slope / sqrtf(1 + square(slope));
        float lit = saturate(0.05f + 0.85f * flat->plane[SHADOW][i] + 0.4f * facing);
        /* What is dark in the picture is mostly an underside, which no level light reaches well. */
        float exposed = light == FROM_BELOW ? 1 : mix(0.35f, 1, smoothstep(0.15f, 0.7f, flat->plane[TONE][i]));
        float modelled = mix(SHADED, SUNLIT, lit * exposed) * flat->plane[DETAIL][i];
        add_light(view, in_view(flat, i), light, whiten_edge(flat, i, mix(modelled, flat->plane[TONE][i], likeness)));
    }
}

/* Lights from the viewer and from beyond the cloud, and the depth. */
static void light_along(const canvas *flat, const raw_view *view, int near, int far, float likeness) {
    for (int i = 0; i < flat->area; i++) {
        float opacity = flat->plane[ALPHA][i];
        float detail = flat->plane[DETAIL][i];
        float tone = flat->plane[TONE][i];
        float core = smoothstep(0.88f, 1, opacity) * smoothstep(0.02f, 0.2f, flat->plane[INSIDE][i]);
        int at = in_view(flat, i);
        view->optical_depth[at] =
            -logf(1 - 0.97f * opacity / mix(CLOUD_OVER_SKY, 1, opacity)) + DENSITY * core * flat->plane[BULGE][i];
        float through = mix(SHADED, SUNLIT, expf(-flat->plane[INSIDE][i] / 0.09f)) * detail;
        add_light(view, at, far, whiten_edge(flat, i, through * mix(1, 0.5f + tone, likeness)));
        add_light(view, at, near, whiten_edge(flat, i, mix(SUNLIT * sqrtf(detail), tone, likeness)));
    }
}

void billow_light_side_view(const canvas *flat, const raw_view *view) {
    inflate(flat, view->pixel_size);
    light_across(flat, view, FROM_RIGHT, 1, 0, 0.15f);
    light_across(flat, view, FROM_LEFT, -1, 0, 0.15f);
    light_across(flat, view, FROM_ABOVE, 0, -1, 0.9f);
    light_across(flat, view, FROM_BELOW, 0, 1, 0);
    light_along(flat, view, FROM_FRONT, FROM_BEHIND, 0.7f);
    for (int i = 0; i < flat->area; i++) {
        float up = view->bottom + (1 - v_of(flat, i)) * (float)flat->height * view->pixel_size;
        view->heights[in_view(flat, i)] =
            up / cosf(view->elevation * DEGREE_F) - flat->plane[BULGE][i] * sinf(view->elevation * DEGREE_F);
    }
}

void billow_light_base_view(const canvas *flat, const raw_view *view) {
    /* Cloud units by which the rim of a base curls up. */
    const float curl = 0.2f;
    inflate(flat, view->pixel_size);
    for (int i = 0; i < flat->area; i++) {
        float through = mix(SHADED, SUNLIT, expf(-flat->plane[INSIDE][i] / 0.17f));
        flat->plane[TONE][i] = mix(through * flat->plane[DETAIL][i], flat->plane[TONE][i], 0.25f);
        view->heights[in_view(flat, i)] = curl * smoothstep(0.3f, 0, flat->plane[INSIDE][i]);
    }
    light_across(flat, view, FROM_RIGHT, 1, 0, 0.3f);
    light_across(flat, view, FROM_LEFT, -1, 0, 0.3f);
    light_across(flat, view, FROM_FRONT, 0, -1, 0.3f);
    light_across(flat, view, FROM_BEHIND, 0, 1, 0.3f);
    light_along(flat, view, FROM_BELOW, FROM_ABOVE, 0);
}
