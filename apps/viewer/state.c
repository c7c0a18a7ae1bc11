#include "viewer/state.h"

#include <stdio.h>

void viewer_tell(viewer *self, const billow_error *message) {
    self->message = *message;
    fprintf(stderr, "billow: %s\n", message->message);
}
