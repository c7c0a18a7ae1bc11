/* From a sprite's stored optical depth to a living cloud's. C and GLSL both read this: see portable.h. */
#ifndef BILLOW_FORMULAS_SPRITE_OPACITY_H
#define BILLOW_FORMULAS_SPRITE_OPACITY_H

#include "core/formulas/portable.h"

/* Cloud units by which the fine noise moves an edge, at most. It gives a magnified sprite an edge finer than its own.
 */
#define FINE_DISTORTION 0.012f
/* And by which a misty cloud's veil passes its outline. */
#define VEIL_REACH 0.025f

/* As in billow_cloud and billow_pose. */
STRUCT(cloud_weathering) {
    float distortion, mistiness, churn, noise_origin, development;
};

/* Where to read a view, once noise rising through the cloud has bent it. */
STRUCT(bent_place) {
    float x, y;
    float grain, wisp; /* in deviations: broad patches, and filaments */
    float raggedness, mist;
};

FORMULA bent_place bend_place(billow_pattern noise, float x, float y, cloud_weathering cloud, float level,
                              bool is_picture) {
    /* Eddies do not shrink with their cloud, so a small one, which is misty, has fewer and larger ones. */
    float scale = 1.2f - 0.18f * cloud.mistiness;
    /* A variation is coarser than the pictures beside it, and needs the finer noise to match them. */
    scale *= is_picture ? 1.25f : 1.0f;
    /* A storm's ice is drawn out into level fibres. */
    float storm = saturate(cloud.development - 1.0f);
    float u = scale * x * (1.0f - 0.55f * storm);
    float v = scale * y;
    level -= 0.5f * cloud.mistiness;

    /* The broad noise decides a cloud's shape, which must not change with the lens. */
    pattern_texel broad =
        billow_pattern_at(noise, 0.16f * u + cloud.noise_origin, 0.16f * v + 7.0f * cloud.noise_origin - cloud.churn,
                          maxf(level - 1.0f, 2.0f));
    pattern_texel fine =
        billow_pattern_at(noise, 0.36f * u + 3.0f * cloud.noise_origin, 0.43f * v - 2.0f * cloud.churn, level - 0.8f);
    pattern_texel finest =
        billow_pattern_at(noise, 0.9f * u + 0.012f * fine.x, 1.3f * v - 6.0f * cloud.churn, level + 0.6f);
    float distortion = cloud.distortion;
    float roughness = minf(FINE_DISTORTION, 30.0f * square(distortion));
    bent_place bent;
    bent.x = x + (distortion * broad.x + roughness * (0.7f * fine.z + 0.8f * finest.w)) / 3.0f;
    bent.y = y + (distortion * scale * broad.w - roughness * (0.7f * fine.y + 0.8f * finest.x)) / 3.0f;
    bent.grain = 0.55f * broad.x + 0.83f * fine.x;
    bent.wisp = finest.x;
    /* A cloud is firm on one side, and dissolves on another. */
    bent.mist = saturate(cloud.mistiness * (1.15f + 0.55f * broad.w) +
                         0.3f * saturate(4.0f * cloud.mistiness) * (broad.w + 0.2f));
    /* Small clouds, which are the most distorted, mix most with the dry air about them. So does the base of any. */
    bent.raggedness = saturate(maxf(70.0f * distortion - 0.55f, 1.2f - 6.5f * y));
    /* The rising top of a tower is firm, and so is a storm's column below its ice. */
    float in_column = 0.85f * smoothstep(0.1f, 0.3f, y) * (1.0f - smoothstep(0.65f, 0.95f, y + 0.06f * broad.w));
    float rising = mix(smoothstep(0.45f, 1.0f, y - 0.15f * broad.w) * cloud.development, in_column, storm);
    bent.raggedness *= 1.0f - 0.27f * rising;
    /* Mist gathers about the base. */
    bent.mist = saturate(bent.mist * (1.0f - rising) * mix(1.85f, 0.15f, smoothstep(0.05f, 0.45f, y)));
    /* A picture has its own edge, unless it is bent out of all likeness. */
    bent.raggedness *= is_picture ? saturate(90.0f * distortion - 1.9f) : 1.0f;
    return bent;
}

STRUCT(cloud_form) {
    float thickness; /* the cube root of the optical depth, 0 to 1 */
    float inside;    /* cloud units from the outline */
    float grain, wisp, raggedness, mist;
};

/* Each view takes over in patches, since an even mix of two would be blurred. */
FORMULA float next_view_share(cloud_form here, cloud_form next, float morph) {
    return saturate(morph + 0.6f * morph * (1.0f - morph) * (next.grain - here.grain));
}

/* The outline moves from one view's to the other's, so neither shows as a ghost. */
FORMULA cloud_form morphed_form(cloud_form here, cloud_form next, float morph) {
    float share = next_view_share(here, next, morph);
    float midway = sqrtf(4.0f * morph * (1.0f - morph));
    cloud_form form;
    form.inside = mix(here.inside, next.inside, share);
    form.grain = mix(here.grain, next.grain, share);
    form.wisp = mix(here.wisp, next.wisp, share);
    form.mist = mix(here.mist, next.mist, share);
    form.raggedness = mix(here.raggedness, next.raggedness, share);
    form.thickness = mix(here.thickness, next.thickness, share) *
                     mix(1.0f, smoothstep(-0.04f, 0.04f, form.inside + 0.012f * form.grain), midway);
    return form;
}

/* An outline is torn into filaments, in patches. A cloud that is forming or dissolving is eaten from there, and thins.
 */
FORMULA float worn_thickness(cloud_form form, float strength) {
    float weakness = 1.0f - strength;
    float spared = 0.3f * square(square(square(strength)));
    float left = form.inside + spared + weakness * (0.12f * form.grain + 0.035f * form.wisp + 0.14f - 0.36f * weakness);
    float thickness =
        minf(form.thickness, maxf(left, 0.0f) * mix(6.0f, 2.6f, sqrtf(weakness)) * mix(2.6f, 1.0f, form.raggedness));
    float torn = 0.12f + 0.11f * form.wisp + 0.12f * form.grain + 4.5f * maxf(form.inside, 0.0f);
    /* A stored fringe is smooth once it is magnified, so filaments cut into it and steepen it. */
    float cut = (0.046f - 0.05f * form.wisp) * (1.0f - smoothstep(0.1f, 0.55f, thickness));
    float fringe = thickness * (1.25f - 0.25f * saturate(2.0f * thickness)) - maxf(cut, -0.3f * thickness);
    thickness = mix(thickness, maxf(minf(torn, fringe), 0.0f), form.raggedness);
    /* Where it is misty, its billows have mixed with the air into a broad, uneven veil. */
    float veil = 0.2f + (3.2f - 1.4f * form.mist) * form.inside + 0.025f * form.grain + 0.056f * form.wisp;
    veil = maxf(veil, 0.0f) * (1.0f + 0.07f * form.wisp);
    float spread = 0.12f * saturate(10.0f * left + 0.5f) * saturate(1.0f + form.inside / VEIL_REACH);
    thickness = mix(thickness, minf(veil * (1.0f + veil * veil), thickness + spread), form.mist);
    /* Toward its rim it is dense in some parts, and thin in others. */
    float denser = clamp(0.15f - 0.5f * form.mist + 0.1f * form.grain, -0.25f, 0.35f);
    thickness *= 1.0f + denser * form.raggedness * saturate(1.5f - 5.0f * form.inside);
    return thickness * (1.0f - weakness * (0.55f + 0.45f * square(weakness)));
}

FORMULA float optical_depth_of(float thickness, float density) {
    return 32.0f * density * thickness * thickness * thickness;
}

/* For a cloud or a sheet that is listed twice: see billow_cloud. */
FORMULA float shared_opacity(float own, float opacity, float opacity_nearer) {
    return own * opacity / maxf(1.0f - own * opacity_nearer, 1e-4f);
}

#endif
