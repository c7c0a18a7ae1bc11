/* How a look hardens or softens the edges of clouds. C and GLSL both read this: see portable.h. */
#ifndef BILLOW_FORMULAS_STYLED_EDGE_H
#define BILLOW_FORMULAS_STYLED_EDGE_H

#include "core/formulas/portable.h"

/* What is more opaque than `middle` becomes solid, and the rest goes, so the cover stays. */
FORMULA float hardened_opacity(float opacity, float middle, float hardness) {
    float width = 0.1f + 0.28f * square(1.0f - hardness);
    return mix(opacity, smoothstep(middle - width, middle + width, opacity), minf(2.0f * hardness, 1.0f));
}

/* The first steps toward a hard edge only make a cloud less misty. */
FORMULA float firmness_of(float hardness) {
    return saturate(8.0f * hardness);
}

/* The share of a cloud's raggedness and mist that is left. A drawn, hard outline is round, and not torn. */
FORMULA float styled_wear(float stepped, float hardness) {
    return 1.0f - maxf(stepped, firmness_of(hardness)) * mix(0.45f, 1.0f, hardness);
}

/* `inside` is cloud units from the outline. */
FORMULA float styled_cloud_opacity(float opacity, float inside, float hardness, float softness) {
    float feathered = smoothstep(-0.02f, 0.16f * softness + 1e-3f, inside);
    float gain = 1.0f + firmness_of(hardness) * square(1.0f - hardness);
    opacity *= gain / (opacity * gain + 1.0f - opacity);
    return hardened_opacity(opacity, 0.46f, hardness) * mix(1.0f, feathered, minf(4.0f * softness, 1.0f));
}

/* Ice is never near opaque. Hardened, it loses its faint veil, and then turns into strokes of a thin, even white. */
FORMULA float styled_sheet_opacity(float opacity, float relief, float hardness, float softness) {
    float strokes = 0.3f * smoothstep(0.1f, 0.24f, opacity) + 0.45f * smoothstep(0.36f, 0.52f, opacity) +
                    0.25f * smoothstep(0.75f, 0.9f, opacity);
    float unveiled = opacity * mix(1.0f, smoothstep(0.0f, 0.3f, opacity), minf(5.0f * hardness, 1.0f));
    /* Half hardened, a thin sheet's cells would be left as ghosts. */
    float cells = hardened_opacity(opacity, 0.6f - 0.8f * hardness * (1.0f - hardness), hardness);
    /* A firm sheet loses the veil between its cells. */
    cells = mix(cells, smoothstep(0.35f, 1.0f, cells), 0.4f * firmness_of(hardness) * (1.0f - hardness));
    float hardened = mix(mix(unveiled, strokes, square(hardness)), cells, relief);
    return hardened * mix(1.0f, hardened, 0.7f * softness * relief);
}

#endif
