#include "command/bench/bench.h"

#include <glib.h>

#define SCATTERED                                                                                                      \
    { "preset", "scattered" }

/* A game at 1080p, in the afternoon, with a day that runs at this rate. */
#define GAME(preset, rate)                                                                                             \
    {"preset", preset}, {"size", "1920x1080"}, {"date", "2000-06-21T16:00Z"}, {"at", "51.48,0"}, {                     \
        "date-rate", rate                                                                                              \
    }

/* clang-format off */
#define DOWNPOUR {"preset", "overcast"}, {"size", "1920x1080"}, {"rain", "25"}
#define TOWARD_THE_SUN {"preset", "scattered"}, {"size", "1920x1080"}, {"sun", "0,20"}
#define DRY_STORM {"preset", "storm"}, {"size", "1920x1080"}, {"rain", "0"}
#define FLIGHT_AT_1080P {"reachable", NULL}, {"size", "1920x1080"}, {"look", "0,0"}
/* clang-format on */

static const bench_case others[] = {
    {"standing", BENCH_GAME, .fewer_frames = 2, .flags = {GAME("scattered", "1")}},
    {"grey-day", BENCH_GAME, .fewer_frames = 2, .flags = {GAME("overcast", "1")}},
    {"running", BENCH_GAME, .flags = {GAME("scattered", "72")}, .turn_rate = 90, .eye_speed = 6},
    {"lit-scene", BENCH_GAME, .flags = {GAME("scattered", "72")}, .turn_rate = 90, .eye_speed = 6,
     .lights_scene = true},
    {"zooming", BENCH_GAME, .flags = {GAME("scattered", "1")}, .zooms = true},
    {"scope", BENCH_GAME, .fewer_frames = 2, .flags = {GAME("scattered", "1")},
     .screens = {{180, 12, 0.3}, {0, 60, 1}}},
    {"three-screens", BENCH_GAME, .fewer_frames = 2, .flags = {GAME("scattered", "1")},
     .screens = {{-60, 36, 0.6}, {60, 36, 0.6}, {0, 36, 0.6}}},
    {"time-lapse", BENCH_GAME, .flags = {GAME("broken", "1")}, .pace = 30},
    {"low-flight", BENCH_GAME, .fewer_frames = 2, .flags = {GAME("overcast", "1")}, .turn_rate = 3, .eye_speed = 120},
    {"budget-3", BENCH_GAME, .fewer_frames = 2, .flags = {GAME("broken", "1")}, .pace = 30, .budget = 3},
    {"low-quality", BENCH_GAME, .fewer_frames = 2, .flags = {GAME("scattered", "1"), {"quality", "low"}}},
    {"mid-change", BENCH_STRESS, .flags = {SCATTERED}, .changes_into = "storm"},
    /* The dearest cover: a sheet has begun, and the billboards have not yet given way to it. */
    {"cover-0.5", BENCH_STRESS, .flags = {SCATTERED, {"cover", "0.5"}}},
    {"cover-0.75", BENCH_STRESS, .flags = {SCATTERED, {"cover", "0.75"}}},
    /* The sun is about 4 degrees up, where its light changes fastest. */
    {"sunset-60x", BENCH_STRESS,
     .flags = {SCATTERED, {"date", "2026-03-20T17:45Z"}, {"at", "45,0"}, {"date-rate", "60"}}},
    {"turning", BENCH_STRESS, .flags = {SCATTERED}, .turn_rate = 360},
    /* An airliner's speed. */
    {"flying", BENCH_STRESS, .flags = {SCATTERED}, .eye_speed = 250},
    /* Each against `scattered` and `broken`. */
    {"dramatic", BENCH_STRESS, .fewer_frames = 2, .flags = {SCATTERED, {"style", "dramatic"}}},
    {"anime", BENCH_STRESS, .fewer_frames = 2, .flags = {SCATTERED, {"style", "anime"}}},
    {"alien", BENCH_STRESS, .fewer_frames = 2, .flags = {SCATTERED, {"style", "alien"}}},
    {"alien-away", BENCH_STRESS, .fewer_frames = 2, .flags = {SCATTERED, {"style", "alien"}, {"planet", "180,30"}}},
    {"anime-broken", BENCH_STRESS, .fewer_frames = 2, .flags = {{"preset", "broken"}, {"style", "anime"}}},
    /* In pairs: the first of each is the same sky without. */
    {"no-drops", BENCH_STRESS, .flags = {DOWNPOUR, {"drops", "0"}}, .fewer_frames = 4},
    {"heavy-rain", BENCH_STRESS, .flags = {DOWNPOUR}, .fewer_frames = 4},
    {"no-shafts", BENCH_STRESS, .flags = {TOWARD_THE_SUN, {"shafts", "0"}}, .fewer_frames = 4},
    {"shafts", BENCH_STRESS, .flags = {TOWARD_THE_SUN}, .fewer_frames = 4},
    {"no-flash", BENCH_STRESS, .flags = {DRY_STORM, {"flash-limit", "0"}}, .fewer_frames = 4, .in_flash = true},
    {"flash", BENCH_STRESS, .flags = {DRY_STORM}, .fewer_frames = 4, .in_flash = true},
    {"above-deck", BENCH_STRESS, .fewer_frames = 4, .eye_speed = 250,
     .flags = {{"preset", "overcast"}, FLIGHT_AT_1080P, {"eye", "0,4000,0"}}},
    {"in-cumulus", BENCH_STRESS, .fewer_frames = 4, .eye_speed = 100,
     .flags = {SCATTERED, FLIGHT_AT_1080P, {"eye", "0,1800,0"}}},
    {"low", BENCH_QUALITIES, .flags = {SCATTERED, {"quality", "low"}}},
    {"medium", BENCH_QUALITIES, .flags = {SCATTERED, {"quality", "medium"}}},
    {"high", BENCH_QUALITIES, .flags = {SCATTERED, {"quality", "high"}}},
    {"paper-x10", BENCH_GROWTH, .flags = {{"preset", "paper"}, {"count", "1280"}}, .fewer_frames = 4},
    {"1080p", BENCH_GROWTH, .flags = {SCATTERED, {"size", "1920x1080"}}, .fewer_frames = 2},
    {"4k", BENCH_GROWTH, .flags = {SCATTERED, {"size", "3840x2160"}}, .fewer_frames = 6},
};

bool bench_case_at(int index, bench_case *found) {
    const char *preset = billow_preset_name(index);
    if (preset) {
        *found = (bench_case){preset, BENCH_PRESETS, .flags = {{"preset", preset}}};
        return true;
    }
    for (int i = 0; billow_preset_name(i); i++) {
        index--;
    }
    if (index >= (int)G_N_ELEMENTS(others)) {
        return false;
    }
    *found = others[index];
    return true;
}
