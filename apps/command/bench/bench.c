#include "command/bench/bench.h"

#include "command/commands.h"
#include "command/device_flag.h"
#include "common/fail.h"
#include "common/progress.h"

#include <assert.h>
#include <glib.h>
#include <jansson.h>

/* Two seconds of sky, and enough for a 99th percentile that is not simply the worst. */
enum { USUAL_FRAMES = 120, MAX_FRAMES = 1000000, MAX_CASES = 64, DIGITS = 5 };

typedef struct bench_request {
    bench_case cases[MAX_CASES];
    int case_count;
    int frames;
    const char *quality;
} bench_request;

static billow_status choose_cases(const char *only, bool all, bench_request *request, billow_error *error) {
    if (only && all) {
        return REFUSE(error, "--all: cannot go with --only");
    }
    g_auto(GStrv) wanted = g_strsplit(only ? only : "", ",", 0);
    const char *names[MAX_CASES + 1] = {0};
    bench_case next;
    for (int i = 0; bench_case_at(i, &next); i++) {
        assert(i < MAX_CASES);
        names[i] = next.name;
        if (*wanted ? g_strv_contains((const char *const *)wanted, next.name) : all || next.group != BENCH_STRESS) {
            request->cases[request->case_count++] = next;
        }
    }
    for (char **name = wanted; *name; name++) {
        if (!g_strv_contains(names, *name)) {
            return REFUSE(error, "--only: unknown case \"%s\"; the nearest is \"%s\"", *name,
                          billow_nearest_word(*name, names));
        }
    }
    return BILLOW_OK;
}

static void add_to_json(json_t *report, const bench_case *subject, const bench_result *result) {
    static const char *const groups[] = {"cases", "game", "stress", "qualities", "growth"};
    if (!json_object_get(report, groups[subject->group])) {
        json_object_set_new(report, groups[subject->group], json_array());
    }
    json_array_append_new(
        json_object_get(report, groups[subject->group]),
        json_pack("{ss ss s[ii] si sf sf sf sf sf sf sf sf sf sf sf sf sf sf sI}", "name", subject->name, "preset",
                  subject->flags[0].text, "size", result->width, result->height, "frames", result->frames, "frame_ms",
                  result->frame, "dome_ms", result->dome, "update_ms", result->update, "p99_ms", result->slow_frame,
                  "device_ms", result->device, "start_ms", result->start, "shaders_ms", result->shaders, "overdraw",
                  result->overdraw, "shaded", result->shaded, "draw_calls", result->draw_calls, "billboards",
                  result->billboards, "mean_frame_ms", result->mean_frame, "mean_dome_ms", result->mean_dome,
                  "resolution", result->resolution, "gpu_bytes", (json_int_t)result->gpu_bytes));
}

static void print_heading(const char *device) {
    printf("%s; costs are in domes\n\n"
           "                            shaded   frame    dome                                  device  over-  draw    "
           "GPU\n"
           "case             screen         at      ms      ms  median   mean   99th update  start     ms   draw calls "
           "    MB\n",
           device);
}

/* A picture of the size that it was shaded at would be as fine in its middle. */
static void print_row(const bench_case *subject, const bench_result *result) {
    printf("%-13s %4dx%-4d %5.0fx%-4.0f %7.2f %7.2f %7.2f %6.2f %6.2f %6.3f %6.1f %6.2f %6.2f %5.1f %6.1f\n",
           subject->name, result->width, result->height, result->width * result->resolution,
           result->height * result->resolution, result->frame, result->dome, result->frame / result->dome,
           result->mean_frame / result->mean_dome, result->slow_frame / result->mean_dome,
           result->update / result->dome, result->start / result->dome, result->device, result->overdraw,
           result->draw_calls, (double)result->gpu_bytes / 1e6);
    fflush(stdout);
}

/* The table grows a row at a time, which is progress enough. */
static billow_status run_cases(const bench_request *request, const bench_dome *dome, bool as_json,
                               billow_error *error) {
    const char *device = dome->canvas->device_name;
    json_auto_t *report = json_pack("{ss s[]}", "renderer", device, "cases");
    billow_progress progress = billow_progress_start("measuring");
    billow_status status = BILLOW_OK;
    for (int i = 0; !status && i < request->case_count; i++) {
        bench_result result;
        status = bench_measure(&request->cases[i], request->quality, request->frames, dome, &result, error);
        if (!status && as_json) {
            add_to_json(report, &request->cases[i], &result);
            billow_progress_show(&progress, (i + 1.0) / request->case_count);
        } else if (!status) {
            if (i == 0) {
                print_heading(device);
            }
            print_row(&request->cases[i], &result);
        }
    }
    billow_progress_end(&progress);
    if (!status && as_json) {
        billow_print_and_free(json_dumps(report, JSON_INDENT(2) | JSON_REAL_PRECISION(DIGITS)));
    }
    return status;
}

static billow_status run(const billow_arguments *arguments, billow_error *error) {
    bench_request request = {.quality = billow_argument(arguments, "quality")};
    int64_t frames = USUAL_FRAMES;
    billow_headless_device device;
    if (device_argument(arguments, &device, error) ||
        billow_whole_argument(arguments, "frames", 1, MAX_FRAMES, &frames, error) ||
        choose_cases(billow_argument(arguments, "only"), billow_argument(arguments, "all"), &request, error)) {
        return error->status;
    }
    request.frames = (int)frames;
    bool takes_quality = false;
    for (int i = 0; i < request.case_count; i++) {
        takes_quality = takes_quality || (request.cases[i].group != BENCH_QUALITIES &&
                                          strcmp(request.cases[i].name, "low-quality") != 0);
    }
    if (request.quality && !takes_quality) {
        return REFUSE(error, "--quality: each of these cases sets its own");
    }
    bench_dome dome = {0};
    bool failed =
        bench_dome_open(&dome, device, error) || run_cases(&request, &dome, billow_argument(arguments, "json"), error);
    bench_dome_close(&dome);
    return failed ? error->status : BILLOW_OK;
}

static const billow_option options[] = {
    {"json", NULL, "print JSON, not a table"},
    {"only", "CASE,...", "run just these: any preset, or any name in the table of --all"},
    {"all", NULL, "add the harder skies: changes, styles, rain and flight"},
    {"frames", "N", "to time in each case (120)"},
    {"quality", "LEVEL", "of the cases that do not set their own: low, medium (the default), high"},
    DEVICE_OPTION,
    {"", NULL, ""},
};

const billow_command bench_command = {
    "bench", "[--json] [options]", "frame cost beside the static dome", options, false, 0, run};
