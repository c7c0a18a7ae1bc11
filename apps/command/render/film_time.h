/* The sky's time in each frame of a film, and the loop that makes one join up. */
#ifndef BILLOW_APPS_FILM_TIME_H
#define BILLOW_APPS_FILM_TIME_H

#include "billow/scene.h"

static inline double time_of_frame(const billow_scene *scene, int frame) {
    return scene->time + scene->speed * frame / scene->fps;
}

/* Gives a looping scene's look the film's length as its period, or says what keeps the film from joining up. */
billow_status settle_loop(billow_scene *scene, billow_error *error);

#endif
