#include "core/weather/metar/falling.h"

#include "core/precipitation/kinds.h"
#include "core/scan.h"
#include "core/support.h"
#include "core/weather/metar/groups.h"

static bool names_any(const char *group, const char *codes) {
    for (; *group; group += 2) {
        for (const char *code = codes; *code; code += 2) {
            if (upper_case(group[0]) == code[0] && upper_case(group[1]) == code[1]) {
                return true;
            }
        }
    }
    return false;
}

static void raise_to(fall_intensity *kept, fall_intensity intensity) {
    *kept = intensity > *kept ? intensity : *kept;
}

void billow_metar_read_fall(const char *group, reported_fall *fall) {
    static const char *const codes[BILLOW_PRECIPITATION_KINDS] = {[BILLOW_DRIZZLE] = "DZ",
                                                                  [BILLOW_RAIN] = "RAUP",
                                                                  [BILLOW_SNOW] = "SNSG",
                                                                  [BILLOW_SLEET] = "PLPE",
                                                                  [BILLOW_HAIL] = "GRGS"};
    if (!billow_metar_phenomena(group, &(unsigned){0})) {
        return;
    }
    const fall_intensity intensity = take(&group, "+") ? HEAVY_FALL : take(&group, "-") ? LIGHT_FALL : MODERATE_FALL;
    if (names_any(group, "BLDR")) { /* the wind has lifted it from the ground */
        return;
    }
    const bool is_nearby = names_any(group, "VC");
    if (names_any(group, "TS")) {
        raise_to(&fall->thunder, is_nearby ? LIGHT_FALL : intensity);
    }
    if (is_nearby) {
        fall->showers_nearby |= names_any(group, "SHTS");
        return;
    }
    fall->showers |= names_any(group, "SH");
    /* Rain and snow together are sleet, as the British have the word. Ice pellets are, as Americans do. */
    const bool is_mixed = names_any(group, "RA") && names_any(group, "SN");
    for (int kind = 0; kind < BILLOW_PRECIPITATION_KINDS; kind++) {
        if (names_any(group, codes[kind])) {
            const bool melts = is_mixed && (kind == BILLOW_RAIN || kind == BILLOW_SNOW);
            raise_to(&fall->kinds[melts ? BILLOW_SLEET : kind], intensity);
        }
    }
}

void billow_metar_set_rates(const reported_fall *fall, billow_weather *weather) {
    /* The least and the usual rate of each intensity. Rain's classes part at 2.5 and 7.6 mm an hour, as in the US
     * Federal Meteorological Handbook 1. The others are classed by visibility, and these rates give about that. */
    static const float classes[BILLOW_PRECIPITATION_KINDS][HEAVY_FALL + 1][2] = {
        [BILLOW_DRIZZLE] = {{0, 0}, {0.05f, 0.15f}, {0.25f, 0.4f}, {0.5f, 1}},
        [BILLOW_RAIN] = {{0, 0}, {0.5f, 1.2f}, {2.6f, 4.5f}, {7.7f, 18}},
        [BILLOW_SNOW] = {{0, 0}, {0.05f, 0.5f}, {0.5f, 1.8f}, {2.5f, 5}},
        [BILLOW_SLEET] = {{0, 0}, {0.3f, 1}, {1.5f, 3}, {4, 8}},
        [BILLOW_HAIL] = {{0, 0}, {0.5f, 1}, {2, 4}, {6, 12}}};
    float *const rates[BILLOW_PRECIPITATION_KINDS] = {[BILLOW_DRIZZLE] = &weather->drizzle,
                                                      [BILLOW_RAIN] = &weather->rain,
                                                      [BILLOW_SNOW] = &weather->snow,
                                                      [BILLOW_SLEET] = &weather->sleet,
                                                      [BILLOW_HAIL] = &weather->hail};
    static const float strikes_a_minute[HEAVY_FALL + 1] = {0, 3, 6, 14};
    /* A shower's rate is that of its core, and a station is seldom there. */
    const float core_over_station = 2.5f;
    const bool has_thunder = fall->thunder != NOT_FALLING;
    float total = 0;
    for (int kind = 0; kind < BILLOW_PRECIPITATION_KINDS; kind++) {
        const float *range = classes[kind][fall->kinds[kind]];
        const float allowed =
            powf(DEPTH_AT_VISIBILITY / weather->visibility / falling_kind_of(kind)->extinction, 1 / EXTINCTION_POWER);
        *rates[kind] = clamp(allowed, range[0], range[1]) * (fall->showers || has_thunder ? core_over_station : 1);
        total += *rates[kind];
    }
    weather->lightning = strikes_a_minute[fall->thunder];
    if (total > 0) {
        /* A thunderstorm at the station rains there, and harder in its cells. */
        weather->showers = fall->showers ? 1 : has_thunder ? 1 - 1 / core_over_station : 0;
    } else if (fall->showers || fall->showers_nearby) {
        weather->rain = classes[BILLOW_RAIN][MODERATE_FALL][1];
        weather->showers = 1;
    }
}
