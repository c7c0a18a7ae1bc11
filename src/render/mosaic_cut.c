/* How finely a mosaic is cut: as the view asks, as far as its pages, a zoom and the host's budget allow. */
#include "render/mosaic.h"

#include "core/support.h"

/* The patches are cut anew when they are this much too coarse, or too fine. */
#define TOO_COARSE 1.06f
#define TOO_FINE 1.12f
/* In a zoom they last for so many frames, though they get up to this much too coarse. The motion hides it. */
#define ZOOM_FRAMES 24.0f
#define COARSEST_IN_ZOOM 1.55f
/* How much of a zoom's rate is remembered from one frame to the next: while it goes on, and once it has all but ended.
 */
#define ZOOM_MEMORY 0.99f
#define ENDED_ZOOM_MEMORY 0.85f
#define SLOWEST_ZOOM 3e-4f
/* A soft start's first picture costs about so many sky boxes. Of the resolution, it has at least the share of its
 * coarse sprites, and little more. */
#define SOFT_START_COST 2.0f
#define SOFTEST 0.25f
#define LEAST_SOFT 0.4f
/* Former patches stand in only if they are within these factors of being as fine as the new ones. */
#define COARSEST_STAND_IN (0.9f * SOFTEST)
#define FINEST_STAND_IN 1.8f
/* The least of the resolution that a budget may leave. */
#define LEAST_THRIFT 0.35f
/* It comes back by steps that former patches can stand in for. */
#define GREATEST_REFINING 1.7f
/* A new cut redraws everything, so it waits until renewing takes only this share of what is allowed. */
#define WORTH_REFINING 0.35f
/* The cost of renewing is not judged until its estimate has settled this far, which takes six frames. */
#define FIRST_VERDICT 0.3f
/* So many frames' budget may go on a frame that has to draw everything, as the first does. */
#define BUDGETS_FOR_A_START 2.0f

bool billow_mosaic_size_pool(mosaic *self) {
    /* Enough for any lens, with its overhang and for some that it has just left. It does not shrink with the viewport.
     */
    const float pages_across = sqrtf(self->request.viewport_pixels) * self->quality.oversampling / LARGEST_PATCH;
    const float enough = minf(5 + 5 * pages_across, 20) + 1.9f * square(pages_across);
    const int limit = needs_half_floats(self->request.subject) ? self->quality.half_float_pages : self->quality.pages;
    page_pool *pool = &self->pool;
    const float pages = minf(maxf(enough, (float)page_count(pool)), (float)limit);
    const int columns = clamp_int((int)ceilf(sqrtf(pages)), 1, self->max_columns);
    const int rows = clamp_int((int)ceilf(pages / (float)columns), 1, clamp_int(limit / columns, 1, self->max_columns));
    const bool changed = columns * rows != page_count(pool);
    pool->columns = changed ? columns : pool->columns;
    pool->rows = changed ? rows : pool->rows;
    return changed;
}

static void replace_grid(mosaic_cut *cut, patch_grid grid) {
    const float ratio = texels_per_radian_of(cut->grid) / texels_per_radian_of(grid);
    const bool stands_in =
        within(ratio, COARSEST_STAND_IN, FINEST_STAND_IN) && cut->grid.divisions <= 3 * grid.divisions;
    if (!is_same_grid(cut->grid, grid)) {
        cut->former = stands_in ? cut->grid : (patch_grid){0};
        cut->grid = grid;
    }
}

/* The finest whose patches fit in the pool, wherever the view turns. */
static patch_grid grid_within_pool(const mosaic *self, float pixels_per_radian) {
    const cache_resolution view = self->request.resolution;
    const float patches_per_division = 0.73f * sqrtf(view.frame_pixels) / view.pixels_per_radian;
    const float across = sqrtf((float)page_count(&self->pool) / (self->stratum_count > 1 ? 1.8f : 1)) - 1.3f;
    const float divisions = maxf(floorf(across / patches_per_division), 1);
    const float finest = divisions * (LARGEST_PATCH - 0.5f) / (PI_F / 2);
    return billow_patch_grid(minf(pixels_per_radian * self->quality.oversampling, finest), LARGEST_PATCH);
}

/* Renewing costs with the cube of the resolution: there are more texels, and each is behind sooner. But where motion
 * hides the lag, it goes with the square. This is the power that errs toward a higher cost. */
static float renewal_power(bool refines) {
    return refines ? 3 : 2;
}

static void follow_budget(mosaic *self) {
    const float allowed = maxf(self->request.budget - SHOWING_COST * (float)self->stratum_count, 0.1f);
    mosaic_cut *cut = &self->cut;
    const float in_force = cut->made_for / self->request.resolution.pixels_per_radian;
    const float settled = self->strata[0].settled;
    const float renewal = self->renewal / maxf(settled, FIRST_VERDICT);
    if (self->request.budget == 0) {
        cut->thrift = 1;
    } else if (settled > FIRST_VERDICT && !cut->former.divisions &&
               !within(renewal, WORTH_REFINING * allowed, allowed)) {
        const float share = 0.7f * allowed / maxf(renewal, 1e-3f);
        const float scaling = minf(powf(share, 1 / renewal_power(share > 1)), GREATEST_REFINING);
        cut->thrift = clamp(in_force * scaling, LEAST_THRIFT, 1);
    }
}

void billow_mosaic_cut(mosaic *self, bool afresh) {
    mosaic_cut *cut = &self->cut;
    const float asked_for = self->request.resolution.pixels_per_radian;
    if (afresh) {
        const float budget = self->request.budget;
        const float affordable = sqrtf(BUDGETS_FOR_A_START * budget / self->request.whole_cost);
        *cut = (mosaic_cut){.asked_for = asked_for, .thrift = budget > 0 ? clamp(affordable, LEAST_THRIFT, 1) : 1};
    } else {
        follow_budget(self);
    }
    const float step = logf(asked_for / cut->asked_for);
    const bool leaps = fabsf(step) > logf(TOO_FINE);
    const float rate =
        maxf(fabsf(step), (fabsf(step) < SLOWEST_ZOOM ? ENDED_ZOOM_MEMORY : ZOOM_MEMORY) * fabsf(cut->zoom_rate));
    cut->zoom_rate = leaps ? 0 : copysignf(rate, step != 0 ? step : cut->zoom_rate);
    cut->asked_for = asked_for;
    const float soft = clamp(sqrtf(SOFT_START_COST / self->request.whole_cost), SOFTEST, LEAST_SOFT);
    const float wanted = asked_for * minf(cut->thrift, self->request.is_soft ? soft : 1);
    const float leeway = clamp(expf(ZOOM_FRAMES * fabsf(cut->zoom_rate)), TOO_COARSE, COARSEST_IN_ZOOM);
    /* A view that widens fast would only pay for more patches than it can show. */
    const float finest = cut->zoom_rate < -logf(TOO_FINE) / ZOOM_FRAMES ? 0.96f : TOO_FINE;
    /* While some patches still have stand-ins, another cut would leave them with nothing. */
    const float wait = cut->former.divisions && !leaps ? TOO_FINE : 1;
    if (within(cut->made_for, wanted / leeway / wait, wanted * finest * wait)) {
        return;
    }
    /* A view that widens will soon want coarser ones still. */
    const bool widens = cut->zoom_rate < 0 && cut->made_for > wanted * finest;
    const float made_for = widens ? wanted * TOO_COARSE / leeway : wanted;
    self->renewal *= cut->made_for > 0 ? powf(made_for / cut->made_for, renewal_power(made_for > cut->made_for)) : 0;
    cut->made_for = made_for;
    replace_grid(cut, grid_within_pool(self, made_for));
    cut->former = leaps ? (patch_grid){0} : cut->former;
}

bool billow_mosaic_coarsen(mosaic *self) {
    const patch_grid grid = self->cut.grid;
    if (grid.divisions == 1) {
        return false;
    }
    const int divisions = grid.divisions - 1 - grid.divisions / 16;
    replace_grid(&self->cut,
                 (patch_grid){divisions, clamp_int(grid.texels * grid.divisions / divisions, 1, LARGEST_PATCH)});
    return true;
}
