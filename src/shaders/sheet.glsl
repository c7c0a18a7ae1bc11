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

// `diffused` is the share of the light above that comes through. An eye sees a closed sheet's colours against its mean,
// which the air has too.
vec3 water_tint(float diffused) {
    float against_mean = diffused * (1.0 + slab_constants(FITTED_SLAB).transport * closed_optical_depth(sheet.optical_depth));
    return pow(vec3(diffused * pow(against_mean, 1.6 * sheet.veil)), vec3(WATER_TINT));
}
