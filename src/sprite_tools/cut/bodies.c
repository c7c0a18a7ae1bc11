/* What stands out from the backdrop, and the edges within it. */
#include "sprite_tools/cut/chart.h"
#include "sprite_tools/cut/paths.h"

/* A body's edge is at this share of the greatest contrast within so many pixels, and has at least this contrast. */
#define EDGE_SHARE 0.35f
enum { EDGE_REACH = 7 };
#define FAINTEST_BODY 0.07f
/* The slope that makes an edge beside a smooth region, and how many times rougher than a rough one an edge must be. */
#define FAINTEST_EDGE 0.012f
#define EDGE_OVER_TEXTURE 2.2f

/* A billow among billows is not an outline, but as faint an edge beside a smooth veil is. */
static void find_edges(const canvas *sheet, int scratch) {
    float *calm = sheet->plane[scratch];
    for (int i = 0; i < sheet->area; i++) {
        sheet->plane[EDGE][i] = slope_at(sheet, i);
        calm[i] = -maxf(sheet->plane[EDGE][i], FAINTEST_EDGE * (1 - sheet->plane[BODY][i]));
    }
    billow_canvas_blur(sheet, scratch, scratch, 2.5f);
    billow_dilate(sheet, scratch, scratch + 1, 6);
    for (int i = 0; i < sheet->area; i++) {
        sheet->plane[EDGE][i] /= FAINTEST_EDGE - EDGE_OVER_TEXTURE * calm[i];
    }
}

void billow_spread_shade(const canvas *sheet, int within, int to, int scratch, float reach) {
    float *shade = sheet->plane[to];
    float *blue = sheet->plane[scratch];
    for (int i = 0; i < sheet->area; i++) {
        shade[i] = sheet->plane[SHADE][i] * sheet->plane[within][i];
        blue[i] = shade[i] * (sheet->plane[BLUE][i] - sheet->plane[RED][i]);
    }
    billow_canvas_blur(sheet, to, to, reach);
    billow_canvas_blur(sheet, scratch, scratch, reach);
    for (int i = 0; i < sheet->area; i++) {
        const float bluer = sheet->plane[BLUE][i] - sheet->plane[RED][i] - blue[i] / (shade[i] + 1e-6f);
        shade[i] *= smoothstep(0.09f, 0.04f, bluer);
    }
}

/* Between a lit side and its shade, a cloud can pass through the backdrop's own colour. */
static void bridge_to_shade(const canvas *sheet, int scratch) {
    float *body = sheet->plane[BODY];
    const float *shaded = sheet->plane[scratch];
    float *lit = sheet->plane[scratch + 1];
    billow_spread_shade(sheet, BODY, scratch, scratch + 1, EDGE_REACH);
    for (int i = 0; i < sheet->area; i++) {
        sheet->plane[SHADE][i] *= body[i];
        lit[i] = body[i] - sheet->plane[SHADE][i];
    }
    billow_canvas_blur(sheet, scratch + 1, scratch + 1, EDGE_REACH);
    for (int i = 0; i < sheet->area; i++) {
        const float between =
            smoothstep(0.06f, 0.16f, minf(lit[i], shaded[i])) * smoothstep(0.35f, 0.55f, lit[i] + shaded[i]);
        body[i] = maxf(body[i], between * sheet->plane[OPEN_SKY][i]);
    }
}

void billow_find_bodies(const canvas *sheet, int scratch) {
    float *peak = sheet->plane[BODY];
    for (int i = 0; i < sheet->area; i++) {
        const float3 off = sub3(colour_at(sheet, RED, i), colour_at(sheet, BACKDROP, i));
        const float greyer = greyness(colour_at(sheet, RED, i)) - greyness(colour_at(sheet, BACKDROP, i));
        sheet->plane[CONTRAST][i] = length3(off);
        sheet->plane[SHADE][i] =
            smoothstep(-0.01f, -0.04f, off.z) * smoothstep(0.1f, 0.05f, luma(off)) *
            maxf(smoothstep(-0.06f, -0.02f, greyer),
                 smoothstep(-0.12f, -0.2f, luma(off) / (luma(colour_at(sheet, BACKDROP, i)) + 0.02f)));
        peak[i] = sheet->plane[OPEN_SKY][i] > 0.99f ? sheet->plane[CONTRAST][i] : 0;
    }
    billow_dilate(sheet, BODY, scratch, EDGE_REACH);
    billow_canvas_blur(sheet, BODY, BODY, EDGE_REACH);
    for (int i = 0; i < sheet->area; i++) {
        const float edge = maxf(EDGE_SHARE * peak[i] * (1 - sheet->plane[SHADE][i]), FAINTEST_BODY);
        peak[i] = smoothstep(0.6f * edge, 1.4f * edge, sheet->plane[CONTRAST][i]) * sheet->plane[OPEN_SKY][i];
    }
    bridge_to_shade(sheet, scratch);
    find_edges(sheet, scratch);
}
