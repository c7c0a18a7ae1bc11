#include "exchange.h"

#include <stdlib.h>

billow_sky *web_sky;
billow_error web_error;

EXPORT_AS(allocate) void *web_allocate(size_t bytes);
EXPORT_AS(release) void web_release(void *memory);
EXPORT_AS(lastMessage) const char *web_last_message(void);

void *web_allocate(size_t bytes) {
    return malloc(bytes ? bytes : 1);
}

void web_release(void *memory) {
    free(memory);
}

const char *web_last_message(void) {
    return web_error.message;
}
