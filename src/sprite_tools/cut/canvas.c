#include "sprite_tools/cut/canvas.h"

#include "core/support.h"
#include "sprite_tools/planes.h"

/* Keeps every count of bytes inside an int. */
enum { MAX_IMAGE_PIXELS = 500 * 1000 * 1000, LONGEST_IMAGE_SIDE = 1000 * 1000 };

billow_status billow_check_image(const billow_image *image, const char *name, billow_error *error) {
    if (!image || !image->rgba) {
        return REFUSE(error, "the %s or its pixels are NULL", name);
    }
    if (!within(image->width, 1, LONGEST_IMAGE_SIDE) || !within(image->height, 1, LONGEST_IMAGE_SIDE) ||
        (double)image->width * image->height > MAX_IMAGE_PIXELS) {
        return REFUSE(error, "a %s of %d by %d pixels: sides must be 1 to %d, and pixels at most %d", name,
                      image->width, image->height, LONGEST_IMAGE_SIDE, MAX_IMAGE_PIXELS);
    }
    return BILLOW_OK;
}

billow_status billow_canvas_allocate(canvas *sheet, int width, int height, int planes, billow_error *error) {
    *sheet = (canvas){.width = width, .height = height, .area = width * height};
    float *memory = allocate(NULL, sizeof(float) * sheet->area * planes, error);
    if (!memory) {
        return BILLOW_OUT_OF_MEMORY;
    }
    sheet->plane[0] = memory;
    for (int i = 1; i < planes; i++) {
        sheet->plane[i] = memory + sheet->area * i;
    }
    return BILLOW_OK;
}

void billow_canvas_release(canvas *sheet) {
    free(sheet->plane[0]);
    sheet->plane[0] = NULL;
}

static int scaled_side(int side, float scale) {
    return (int)maxf(roundf((float)side * scale), 1);
}

/* The pixels of one axis that make a resized one, under Keys's (1981) cubic, which is widened for shrinking. */
typedef struct footprint {
    int first, last;
    float middle, step;
} footprint;

static footprint footprint_of(int index, int from_side, int to_side) {
    const float ratio = (float)from_side / (float)to_side;
    const float middle = ((float)index + 0.5f) * ratio - 0.5f;
    const float reach = from_side == to_side ? 0 : 2 * maxf(ratio, 1);
    return (footprint){clamp_int((int)ceilf(middle - reach), 0, from_side - 1),
                       clamp_int((int)floorf(middle + reach), 0, from_side - 1), middle, 1 / maxf(ratio, 1)};
}

static float weight_in(const footprint *print, int index) {
    const float x = fabsf((float)index - print->middle) * print->step;
    return x < 1 ? (1.5f * x - 2.5f) * x * x + 1 : ((2.5f - 0.5f * x) * x - 4) * x + 2;
}

/* One resized row, premultiplied, at the part's own width. */
static void blend_rows(const billow_image *image, box part, footprint rows, float *line) {
    float total = 0;
    for (int y = rows.first; y <= rows.last; y++) {
        total += weight_in(&rows, y);
    }
    memset(line, 0, sizeof(float) * IMAGE_PLANES * part.width);
    for (int y = rows.first; y <= rows.last; y++) {
        const uint8_t *pixels = image->rgba + IMAGE_PLANES * ((size_t)(part.top + y) * image->width + part.left);
        const float weight = weight_in(&rows, y) / (total * UINT8_MAX * UINT8_MAX);
        for (int i = 0; i < IMAGE_PLANES * part.width; i += IMAGE_PLANES) {
            const float share = weight * (float)pixels[i + ALPHA];
            line[i + RED] += share * (float)pixels[i + RED];
            line[i + GREEN] += share * (float)pixels[i + GREEN];
            line[i + BLUE] += share * (float)pixels[i + BLUE];
            line[i + ALPHA] += share * UINT8_MAX;
        }
    }
}

billow_status billow_canvas_from_image(canvas *sheet, const billow_image *image, box part, float scale, int planes,
                                       billow_error *error) {
    if (billow_canvas_allocate(sheet, scaled_side(part.width, scale), scaled_side(part.height, scale), planes, error)) {
        return BILLOW_OUT_OF_MEMORY;
    }
    float *line = allocate(NULL, sizeof(float) * IMAGE_PLANES * part.width, error);
    if (!line) {
        billow_canvas_release(sheet);
        return BILLOW_OUT_OF_MEMORY;
    }
    for (int y = 0; y < sheet->height; y++) {
        blend_rows(image, part, footprint_of(y, part.height, sheet->height), line);
        for (int x = 0; x < sheet->width; x++) {
            const footprint columns = footprint_of(x, part.width, sheet->width);
            float sums[IMAGE_PLANES] = {0};
            float total = 0;
            for (int column = columns.first; column <= columns.last; column++) {
                const float weight = weight_in(&columns, column);
                total += weight;
                for (int plane = 0; plane < IMAGE_PLANES; plane++) {
                    sums[plane] += weight * line[IMAGE_PLANES * column + plane];
                }
            }
            for (int plane = 0; plane < IMAGE_PLANES; plane++) {
                sheet->plane[plane][y * sheet->width + x] = saturate(sums[plane] / total);
            }
        }
    }
    free(line);
    return BILLOW_OK;
}

/* The share of a span that lies in one pixel. */
static float overlap(int pixel, float start, float length) {
    return (minf((float)pixel + 1, start + length) - maxf((float)pixel, start)) / length;
}

billow_status billow_canvas_shrink(canvas *sheet, const canvas *from, int longest_side, int kept, int planes,
                                   billow_error *error) {
    float scale = minf((float)longest_side / maxf((float)from->width, (float)from->height), 1);
    if (billow_canvas_allocate(sheet, scaled_side(from->width, scale), scaled_side(from->height, scale), planes,
                               error)) {
        return BILLOW_OUT_OF_MEMORY;
    }
    const float across = (float)from->width / (float)sheet->width;
    const float down = (float)from->height / (float)sheet->height;
    for (int i = 0; i < sheet->area; i++) {
        const int row = i / sheet->width;
        const float left = (float)(i % sheet->width) * across;
        const float top = (float)row * down;
        for (int y = (int)top; (float)y < top + down && y < from->height; y++) {
            for (int x = (int)left; (float)x < left + across && x < from->width; x++) {
                const float share = overlap(x, left, across) * overlap(y, top, down);
                for (int plane = 0; plane < kept; plane++) {
                    sheet->plane[plane][i] += share * from->plane[plane][y * from->width + x];
                }
            }
        }
    }
    return BILLOW_OK;
}

void billow_canvas_blur(const canvas *sheet, int from, int to, float deviation) {
    /* Tails that decay toward zero would pass through the subnormal numbers, which are many times slower. */
    const float bias = 1e-15f;
    for (int i = 0; i < sheet->area; i++) {
        sheet->plane[to][i] = sheet->plane[from][i] + bias;
    }
    billow_plane_blur(sheet->plane[to], sheet->width, sheet->height, deviation);
}

void billow_canvas_sample_planes(const canvas *sheet, int first, int count, float u, float v, float *values) {
    float x = clamp(u * (float)sheet->width - 0.5f, 0, (float)sheet->width - 1);
    float y = clamp(v * (float)sheet->height - 0.5f, 0, (float)sheet->height - 1);
    int column = (int)x;
    int row = (int)y;
    int right = column + 1 < sheet->width;
    int down = row + 1 < sheet->height ? sheet->width : 0;
    x -= (float)column;
    for (int plane = 0; plane < count; plane++) {
        const float *at = sheet->plane[first + plane] + row * sheet->width + column;
        values[plane] = mix(mix(at[0], at[right], x), mix(at[down], at[down + right], x), y - (float)row);
    }
}

float billow_canvas_sample(const canvas *sheet, int plane, float u, float v) {
    float value = 0;
    billow_canvas_sample_planes(sheet, plane, 1, u, v, &value);
    return value;
}

float billow_canvas_quantile(const canvas *sheet, int plane, int weights, float share, float otherwise) {
    enum { BINS_PER_UNIT = 4096, BINS = 4 * BINS_PER_UNIT };
    float histogram[BINS] = {0};
    double total = 0;
    for (int i = 0; i < sheet->area; i++) {
        histogram[(int)clamp((sheet->plane[plane][i] + 2) * BINS_PER_UNIT, 0, BINS - 1)] += sheet->plane[weights][i];
        total += sheet->plane[weights][i];
    }
    double below = 0;
    for (int bin = 0; bin < BINS; bin++) {
        below += histogram[bin];
        if (below > share * total) {
            return (float)bin / BINS_PER_UNIT - 2;
        }
    }
    return otherwise;
}

float billow_canvas_mean(const canvas *sheet, int plane) {
    double sum = 0;
    for (int i = 0; i < sheet->area; i++) {
        sum += sheet->plane[plane][i];
    }
    return (float)(sum / sheet->area);
}
