#include "sprite_tools/patterns/mixing.h"

enum { STEPS = 6, STEADY_OCTAVES = 2 };
/* Each octave turns over so much faster than the one before. Kolmogorov's law gives 1.59. */
#define QUICKENING 1.55f
/* The deviation of the logarithm of the small eddies' strength, from place to place. */
#define INTERMITTENCY 0.3f

float3 billow_trace_back(const turbulence *eddies, mixing flow, float3 place) {
    const float activity = expf(INTERMITTENCY * tiling_eddy(eddies, place, flow.tiles, 3.3f).value);
    for (int step = 0; step < STEPS; step++) {
        float carried = flow.strain / STEPS * TEXELS_PER_EDDY / (float)(flow.tiles * EDDY_TEXELS);
        for (int octave = 0; octave < flow.octaves; octave++) {
            const float moment = 2.7f * (float)octave + 0.05f * (float)(step * (1 + octave));
            const float3 velocity = tiling_eddy(eddies, place, flow.tiles << octave, moment).flow;
            place = add_scaled3(place, velocity, carried * (octave < STEADY_OCTAVES ? 1 : activity));
            carried *= QUICKENING / 2;
        }
    }
    return place;
}
