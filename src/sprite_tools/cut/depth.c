/* The body behind a picture: two height fields, through which light is marched. */
#include "sprite_tools/cut/relight.h"

#include "core/support.h"
#include "sprite_tools/planes.h"

/* A billow's height, for each unit of its width and of its contrast. */
#define RELIEF 7.0f
/* Cloud units over which light dies away inside: that which has kept its course, and that which has scattered. */
#define DIRECT_REACH 0.11f
#define SCATTERED_REACH 0.7f
/* The root of the light on a side that faces the sun, and deep in shade under a low sun and a high one. The path-traced
 * clouds have these. */
#define SUNLIT 0.8f
#define SHADED_AT_DUSK 0.07f
#define SHADED_AT_NOON 0.24f

static float find_inside(const canvas *sheet, float pixel_size) {
    const float outline = 0.5f * billow_canvas_quantile(sheet, ALPHA, ALPHA, 0.5f, 1);
    float *inside = sheet->plane[INSIDE];
    for (int i = 0; i < sheet->area; i++) {
        inside[i] = sheet->plane[ALPHA][i] - outline;
    }
    billow_plane_signed_distance(inside, sheet->plane[FLAT_SCRATCH], sheet->width, sheet->height);
    float deepest = pixel_size;
    for (int i = 0; i < sheet->area; i++) {
        inside[i] = clamp(inside[i] * pixel_size, 0, 1);
        deepest = maxf(deepest, inside[i]);
    }
    return deepest;
}

void billow_inflate(const flat_cloud *cloud) {
    const canvas *sheet = &cloud->sheet;
    const float pixel_size = cloud->view.pixel_size;
    const float radius = find_inside(sheet, pixel_size);
    const float *inside = sheet->plane[INSIDE];
    for (int i = 0; i < sheet->area; i++) {
        sheet->plane[BACK][i] = sqrtf(inside[i] * (2 * radius - inside[i]));
    }
    /* Distance has creases, which would show in the light: the deeper in, the more they are smoothed. */
    billow_canvas_blur(sheet, BACK, FLAT_SCRATCH, 0.12f / pixel_size);
    billow_canvas_blur(sheet, BACK, BACK, 0.03f / pixel_size);
    const float slope_of_base = tanf((90 - cloud->view.elevation) * DEGREE_F);
    for (int i = 0; i < sheet->area; i++) {
        const float bulge = mix(sheet->plane[BACK][i], sheet->plane[FLAT_SCRATCH][i], smoothstep(0, 0.2f, inside[i]));
        const float base = slope_of_base * height_in_view(cloud, i);
        /* The level base takes most of what would hang below it. */
        sheet->plane[FRONT][i] = mix(bulge, clamp(base, -0.6f * bulge, bulge), 0.65f);
        sheet->plane[BACK][i] = -bulge;
    }
    billow_canvas_blur(sheet, FRONT, FRONT, 0.03f / pixel_size);
}

/* A bright patch is the side of a billow that faces the sun, so the billow's top lies a little beyond it. */
void billow_raise_billows(const flat_cloud *cloud, float3 sun) {
    static const float widths[] = {0.012f, 0.028f, 0.065f, 0.15f};
    const canvas *sheet = &cloud->sheet;
    for (int octave = 0; octave + 1 < COUNT_OF(widths); octave++) {
        const float pixels = widths[octave] / cloud->view.pixel_size;
        billow_canvas_blur(sheet, TONE, FLAT_WORK, pixels);
        billow_canvas_blur(sheet, TONE, MORE_FLAT_WORK, widths[octave + 1] / cloud->view.pixel_size);
        const int dx = (int)lroundf(pixels * sun.x);
        const int dy = (int)lroundf(-pixels * sun.y);
        for (int i = 0; i < sheet->area; i++) {
            const int lit = beside(sheet, i, dx, dy);
            const float contrast = sheet->plane[FLAT_WORK][lit] - sheet->plane[MORE_FLAT_WORK][lit];
            sheet->plane[FRONT][i] += RELIEF * widths[octave + 1] * clamp(contrast, -0.12f, 0.12f);
        }
    }
}

/* Cloud units of cloud between a pixel's surface and the sun. */
static float depth_toward(const flat_cloud *cloud, int i, float3 sun) {
    enum { STEPS = 13 };
    const canvas *sheet = &cloud->sheet;
    const float pixels_per_unit = 1 / cloud->view.pixel_size;
    const float start_x = u_of(sheet, i) * (float)sheet->width;
    const float start_y = v_of(sheet, i) * (float)sheet->height;
    float depth = 0;
    float along = 0;
    float step = 0.016f;
    for (int n = 0; n < STEPS; n++) {
        const float middle = along + step / 2;
        const float x = start_x + sun.x * middle * pixels_per_unit;
        const float y = start_y - sun.y * middle * pixels_per_unit;
        if (x < 0 || y < 0 || x >= (float)sheet->width || y >= (float)sheet->height) {
            break;
        }
        const int at = (int)y * sheet->width + (int)x;
        const float z = sheet->plane[FRONT][i] + sun.z * middle;
        /* Scattering blurs a shadow more the farther it is cast. */
        const float within_body = minf(sheet->plane[FRONT][at] - z, z - sheet->plane[BACK][at] + 0.02f);
        depth += step * square(sheet->plane[ALPHA][at]) * saturate(0.4f + within_body / (0.02f + 0.8f * middle));
        along += step;
        step *= 1.3f;
    }
    return depth;
}

float billow_body_light(const flat_cloud *cloud, int i, float3 sun) {
    const float depth = depth_toward(cloud, i, sun);
    const float scattered = 1 / square(1 + depth / SCATTERED_REACH);
    const float elevation = cloud->view.elevation * DEGREE_F;
    const float shaded =
        mix(SHADED_AT_DUSK, SHADED_AT_NOON, saturate(sun.y * cosf(elevation) - sun.z * sinf(elevation)));
    return mix(shaded, SUNLIT, 0.42f / square(1 + depth / (2 * DIRECT_REACH)) + 0.58f * scattered);
}
