#include "sprite_tools/light_components.h"

#include "core/random.h"

#include <string.h>

enum { SUNS = BILLOW_STORED_SUNS, LOW_SUNS = 6 };

/* A component's range is at least this, or noise in a faint one would fill its byte and swell the packed file. */
#define MIN_RANGE 2.6f
/* A sun of the lowest ring stands for a third as much of the sky as the others. This is about the root. */
#define LOWEST_RING_SCALE 0.55
/* Statistics need only some of the pixels. It shares no factor with a view's usual width. */
enum { PIXEL_STRIDE = 7 };

float3 billow_traced_sun(int index) {
    float direction[3];
    if (billow_stored_sun(index, direction)) {
        return load3(direction);
    }
    const int below = index - SUNS;
    return below < LOW_SUNS ? direction_of(360.0 * below / LOW_SUNS, -25)
                            : direction_of(360.0 * (below + 0.5) / (TRACED_SUNS - SUNS - LOW_SUNS), -60);
}

static const float *light_at(const raw_view *view, int pixel) {
    return view->light + (size_t)pixel * TRACED_SUNS;
}

typedef struct moments {
    double means[SUNS], scales[SUNS];
    double covariance[SUNS][SUNS];
} moments;

/* Weighted by opacity. A display squeezes the brightest pictures, so they are scaled to count for less. */
static void find_moments(const raw_view *view, moments *found) {
    double total = 1e-9;
    memset(found, 0, sizeof *found);
    for (int pixel = 0; pixel < view->width * view->height; pixel += PIXEL_STRIDE) {
        const double opacity = 1 - exp(-(double)view->optical_depth[pixel]);
        double roots[SUNS];
        for (int i = 0; opacity > 0 && i < SUNS; i++) {
            roots[i] = sqrt((double)light_at(view, pixel)[i]);
            found->means[i] += opacity * roots[i];
            for (int j = 0; j <= i; j++) {
                found->covariance[i][j] += opacity * roots[i] * roots[j];
            }
        }
        total += opacity;
    }
    for (int i = 0; i < SUNS; i++) {
        found->means[i] /= total;
        found->scales[i] = (billow_traced_sun(i).y < 0 ? LOWEST_RING_SCALE : 1) * 1.2 / (0.5 + found->means[i]);
        for (int j = 0; j <= i; j++) {
            const double shared = found->covariance[i][j] / total - found->means[i] * found->means[j];
            found->covariance[i][j] = found->covariance[j][i] = shared * found->scales[i] * found->scales[j];
        }
    }
}

/* Finds the greatest eigenvector by power iteration, and takes it out of the matrix. */
static void take_eigenvector(double matrix[SUNS][SUNS], uint32_t seed, double vector[SUNS]) {
    enum { ROUNDS = 300 };
    double eigenvalue = 0;
    for (int i = 0; i < SUNS; i++) {
        vector[i] = random_unit(&seed);
    }
    for (int round = 0; round < ROUNDS; round++) {
        double next[SUNS] = {0};
        double squares = 1e-60;
        for (int i = 0; i < SUNS; i++) {
            for (int j = 0; j < SUNS; j++) {
                next[i] += matrix[i][j] * vector[j];
            }
            squares += next[i] * next[i];
        }
        eigenvalue = sqrt(squares);
        for (int i = 0; i < SUNS; i++) {
            vector[i] = next[i] / eigenvalue;
        }
    }
    for (int i = 0; i < SUNS * SUNS; i++) {
        matrix[i / SUNS][i % SUNS] -= eigenvalue * vector[i / SUNS] * vector[i % SUNS];
    }
}

static float projected(const raw_view *view, const float axis[SUNS], int pixel) {
    float sum = 0;
    for (int i = 0; i < SUNS; i++) {
        sum += axis[i] * sqrtf(light_at(view, pixel)[i]);
    }
    return sum;
}

void billow_find_light_basis(const raw_view *view, light_basis *basis) {
    moments found;
    find_moments(view, &found);
    for (int i = 0; i < SUNS; i++) {
        basis->suns[i].bias = (float)found.means[i];
    }
    for (int component = 0; component < BILLOW_LIGHT_COMPONENTS; component++) {
        double vector[SUNS];
        take_eigenvector(found.covariance, (uint32_t)component, vector);
        float *axis = basis->axes[component];
        float mean = 0;
        for (int i = 0; i < SUNS; i++) {
            axis[i] = (float)(vector[i] * found.scales[i]);
            mean += axis[i] * (float)found.means[i];
        }
        float low = mean;
        float high = mean;
        for (int pixel = 0; pixel < view->width * view->height; pixel += PIXEL_STRIDE) {
            const float value = view->optical_depth[pixel] > 0.1f ? projected(view, axis, pixel) : mean;
            low = minf(low, value);
            high = maxf(high, value);
        }
        const float range = maxf(high - low, MIN_RANGE);
        basis->offsets[component] = 0.5f - (low + high) / 2 / range;
        basis->means[component] = basis->offsets[component] + mean / range;
        for (int i = 0; i < SUNS; i++) {
            axis[i] /= range;
            basis->suns[i].weights[component] = (float)(range * vector[i] / found.scales[i]);
            basis->suns[i].bias -= basis->suns[i].weights[component] * basis->means[component];
        }
    }
}

void billow_light_component(const raw_view *view, const light_basis *basis, int component, float *plane) {
    for (int pixel = 0; pixel < view->width * view->height; pixel++) {
        const bool clear = view->optical_depth[pixel] == 0;
        plane[pixel] = clear ? 0 : basis->offsets[component] + projected(view, basis->axes[component], pixel);
    }
}

/* Droplets absorb nothing, so under an even light from all round a cloud is as bright as that light. The suns are
 * spread evenly enough to say where it came from. */
void billow_sky_shares(const raw_view *view, float *plane) {
    /* Each sun below stands for more of the sphere than one above. */
    const float low_weight = 3.0f;
    float from_sky[TRACED_SUNS];
    for (int i = 0; i < TRACED_SUNS; i++) {
        from_sky[i] = saturate(0.5f + 2.5f * billow_traced_sun(i).y);
    }
    for (int pixel = 0; pixel < view->width * view->height; pixel++) {
        float sky = 0;
        float all = 1e-9f;
        for (int i = 0; view->optical_depth[pixel] > 0 && i < TRACED_SUNS; i++) {
            sky += from_sky[i] * light_at(view, pixel)[i];
            all += (i < SUNS ? 1 : low_weight) * light_at(view, pixel)[i];
        }
        plane[pixel] = sky / all;
    }
}
