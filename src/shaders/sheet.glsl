// What the light of decks and of ice share.

#ifdef FLAT
// Cirrus lies over most skies. With these as constants, the compiler drops about half of the work.
sheet_values flattened(sheet_values any_sheet) {
    any_sheet.relief = 0.0;
    any_sheet.slices = 1.0;
    return any_sheet;
}
#define sheet flattened(sheet)
#elif OUTPUT != OUTPUT_OPACITY
// Only a shadow map draws a flat sheet with this program.
sheet_values in_relief(sheet_values any_sheet) {
    any_sheet.relief = 1.0;
    return any_sheet;
}
#define sheet in_relief(sheet)
#endif

struct sheet_lighting {
    float direct, sky_share; // as cloud_pixel takes them
    float sunny;             // about the share of the sun that reaches it
    vec3 tint;
};

// What an even slab of this optical depth sends along a ray. The top of a real sheet is not level, and catches a sun that is.
float slab_light(float depth, vec3 along, float sun, float cosine) {
    return slab_radiance(slab_constants(FITTED_SLAB), depth, max(sun, 0.0) + 0.02, 0.5 * max(along.y, 0.0) + 0.25, cosine);
}

float diffused_through(float depth) {
    return 1.0 / (1.0 + slab_constants(FITTED_SLAB).transport * depth);
}

// `diffused` is the share of the light above that comes through. An eye sees a closed sheet's colours against its mean,
// which the air has too.
vec3 water_tint(float diffused) {
    float against_mean = diffused * (1.0 + slab_constants(FITTED_SLAB).transport * closed_optical_depth(sheet.optical_depth));
    return pow(vec3(diffused * pow(against_mean, 1.6 * sheet.veil)), vec3(WATER_TINT));
}
