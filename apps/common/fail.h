/* How the programs fill in an error. Theirs is never NULL. */
#ifndef BILLOW_APPS_FAIL_H
#define BILLOW_APPS_FAIL_H

#include "billow/base.h"

#include <stdio.h>

/* Has the value `code`. */
#define FAIL(error, code, ...)                                                                                         \
    (snprintf((error)->message, sizeof(error)->message, __VA_ARGS__), (error)->status = (code))
#define REFUSE(error, ...) FAIL(error, BILLOW_BAD_INPUT, __VA_ARGS__)

/* Good news, for the viewer to show in the same place. */
#define ANNOUNCE(news, ...) FAIL(news, BILLOW_OK, __VA_ARGS__)

#endif
