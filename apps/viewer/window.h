/* The viewer's window, and its loop of frames. */
#ifndef BILLOW_VIEWER_WINDOW_H
#define BILLOW_VIEWER_WINDOW_H

#include "common/arguments.h"

billow_status viewer_run(const billow_arguments *arguments, billow_error *error);

#endif
