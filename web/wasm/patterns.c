/* The patterns of core/sprites/builtin.h. With these names defined here, the linker leaves the library's own out. A sky
 * starts from small copies, unless it has first been given the true files, which come with the full set. */
#include "exchange.h"

#define EACH_PATTERN(DO) DO(noise, 0) DO(lumps, 1) DO(cells, 2) DO(fibres, 3)

#define DECLARE(name, index)                                                                                           \
    extern const unsigned char *const web_small_##name;                                                                \
    extern const size_t web_small_##name##_size;                                                                       \
    const unsigned char *billow_builtin_##name;                                                                        \
    size_t billow_builtin_##name##_size;
EACH_PATTERN(DECLARE)

#define CHOOSE(name, index)                                                                                            \
    billow_builtin_##name = is_given ? as_pointer(numbers[1 + 2 * (index)]) : web_small_##name;                        \
    billow_builtin_##name##_size = is_given ? (size_t)numbers[2 + 2 * (index)] : web_small_##name##_size;

/* Before `create`. The number of files, which is 0 or 4, and then each one's bytes and size. */
COMMAND(choosePatterns) {
    const bool is_given = numbers[0] == 4;
    EACH_PATTERN(CHOOSE)
    return BILLOW_OK;
}
