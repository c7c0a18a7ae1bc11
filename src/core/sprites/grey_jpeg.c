#include "core/sprites/grey_jpeg.h"

#include "core/sprites/jpeg_layout.h"
#include "core/support.h"

#include <limits.h>

typedef struct decoder_memory {
    const billow_allocator *allocator;
    bool exhausted;
} decoder_memory;

/* stb's allocation hooks take no context, so it travels here for the length of one call. */
#ifdef _MSC_VER
static __declspec(thread) decoder_memory *current_memory;
#else
static _Thread_local decoder_memory *current_memory;
#endif

/* NOLINTNEXTLINE(clang-diagnostic-unused-function): only stb calls it, and the analyser is not shown stb */
static inline void *decoder_allocate(size_t bytes) {
    void *memory = allocate(current_memory->allocator, bytes, NULL);
    current_memory->exhausted |= !memory;
    return memory;
}

#define STBI_MALLOC(bytes) decoder_allocate(bytes)
#define STBI_FREE(memory) release(current_memory->allocator, memory)
#define STBI_REALLOC(memory, bytes) NULL /* the JPEG decoder never calls it */
#define STBI_ONLY_JPEG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_NO_FAILURE_STRINGS
#define STB_IMAGE_STATIC
#ifdef __clang_analyzer__
#undef STB_IMAGE_STATIC /* analyse our calls, not stb's code */
#else
#define STB_IMAGE_IMPLEMENTATION
#endif
#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wunused-function"
#endif
#include <stb_image.h>

billow_status billow_decode_grey_jpeg(const uint8_t *bytes, size_t size, int width, int height, uint8_t *pixels,
                                      const billow_allocator *allocator, billow_error *error) {
    decoder_memory memory = {allocator, false};
    current_memory = &memory;
    int found_width = 0;
    int found_height = 0;
    int channels = 0;
    uint8_t *decoded = NULL;
    /* The web build can write only three channels, of which the luma is read. */
    if (size <= INT_MAX && billow_jpeg_is_plain(bytes, size) &&
        stbi_info_from_memory(bytes, (int)size, &found_width, &found_height, &channels) && found_width == width &&
        found_height == height && (channels == 1 || channels == 3)) {
        decoded = stbi_load_from_memory(bytes, (int)size, &found_width, &found_height, &channels, 1);
    }
    current_memory = NULL;
    if (!decoded) {
        return memory.exhausted ? FAIL(error, BILLOW_OUT_OF_MEMORY, "out of memory while unpacking clouds")
                                : REFUSE(error, "the sprite set is damaged: one of its pictures cannot be read");
    }
    memcpy(pixels, decoded, (size_t)width * height);
    release(allocator, decoded);
    return BILLOW_OK;
}
