#include "command/bench/bench.h"

#include <glib.h>

#define SCATTERED                                                                                                      \
    { "preset", "scattered" }

static const bench_case others[] = {
    {BENCH_STRESS, "mid-change", {SCATTERED}, .changes_into = "storm"},
    {BENCH_STRESS, "cover-0.75", .flags = {SCATTERED, {"cover", "0.75"}}},
    /* The sun is about 4 degrees up, where its light changes fastest. */
    {BENCH_STRESS, "sunset-60x",
     .flags = {SCATTERED, {"date", "2026-03-20T17:45Z"}, {"at", "45,0"}, {"date-rate", "60"}}},
    {BENCH_STRESS, "turning", {SCATTERED}, .turn_rate = 360},
    {BENCH_QUALITIES, "low", .flags = {SCATTERED, {"quality", "low"}}},
    {BENCH_QUALITIES, "medium", .flags = {SCATTERED, {"quality", "medium"}}},
    {BENCH_QUALITIES, "high", .flags = {SCATTERED, {"quality", "high"}}},
    {BENCH_GROWTH, "paper-x10", {{"preset", "paper"}, {"count", "1280"}}, .fewer_frames = 2},
    {BENCH_GROWTH, "1080p", {SCATTERED, {"size", "1920x1080"}}, .fewer_frames = 2},
    {BENCH_GROWTH, "4k", {SCATTERED, {"size", "3840x2160"}}, .fewer_frames = 6},
};

bool bench_case_at(int index, bench_case *found) {
    const char *preset = billow_preset_name(index);
    if (preset) {
        *found = (bench_case){BENCH_PRESETS, preset, .flags = {{"preset", preset}}};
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
