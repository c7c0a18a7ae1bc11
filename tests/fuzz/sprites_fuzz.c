#include "fuzz.h"

#include "billow/sprites.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    billow_error error = {0};
    billow_sprites *sprites = billow_sprites_unpack(bytes, size, NULL, &error);
    EXPECT(sprites ? billow_sprites_count(sprites) > 0 : error.message[0]);
    billow_sprites_destroy(sprites);
    return 0;
}
