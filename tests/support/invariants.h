/* What holds of every sky, whatever it has been asked to do. */
#ifndef BILLOW_TESTS_INVARIANTS_H
#define BILLOW_TESTS_INVARIANTS_H

#include "billow/sky.h"

/* Every number of the frame and of the queries is finite and in its range, every cloud is on the upper hemisphere, and
 * layers and clouds are listed from far to near. */
void assert_invariants(const billow_sky *sky);

#endif
