#include "command/render/film_time.h"

#include "common/fail.h"

#include <math.h>

/* Seconds, as a look's loop_seconds may be. */
#define SHORTEST_FILM 0.01
#define LONGEST_FILM 1e6
#define SECONDS_PER_DAY 86400.0
/* Of the date, in which the sun moves by a quarter of a degree. */
#define UNSEEN_SECONDS 60.0

static billow_status check_changes(const billow_scene *scene, billow_error *error) {
    bool changing = false;
    const double end = time_of_frame(scene, scene->frames);
    for (const billow_change *each = scene->changes; each && each < scene->changes + scene->change_count; each++) {
        changing = changing || (each->at < end && each->at + each->over > scene->time);
    }
    for (int i = 0; i < scene->art_change_count; i++) {
        const billow_look_change *each = &scene->art_changes[i];
        changing = changing || (each->at < end && each->at + each->over > scene->time);
    }
    return changing ? REFUSE(error, "--loop: the film cannot join up while one of the scene's changes is under way")
                    : BILLOW_OK;
}

billow_status settle_loop(billow_scene *scene, billow_error *error) {
    if (!scene->loop) {
        return BILLOW_OK;
    }
    const double seconds = scene->speed * scene->frames / scene->fps;
    if (scene->frames < 2) {
        return REFUSE(error, "--loop: needs a film of 2 or more --frames");
    }
    if (scene->velocity[0] != 0 || scene->velocity[1] != 0 || scene->velocity[2] != 0) {
        return REFUSE(error, "--loop: an eye with a --velocity never comes back to where it began");
    }
    if (scene->first_frame) {
        return REFUSE(error, "--loop: one piece does not know the whole film's length; give that as --loop-seconds");
    }
    if (seconds < SHORTEST_FILM || seconds > LONGEST_FILM) {
        return REFUSE(error, "--loop: a film must span %g to %.0f seconds of the sky's time, not %g", SHORTEST_FILM,
                      LONGEST_FILM, seconds);
    }
    if (scene->sun_source == BILLOW_SUN_BY_CALENDAR &&
        fabs(remainder(seconds * scene->calendar.rate, SECONDS_PER_DAY)) > UNSEEN_SECONDS) {
        return REFUSE(error, "--loop: the sun of a --date would jump at the join; hold it with --date-rate 0, or let "
                             "the film span a whole day");
    }
    scene->art.loop_seconds = (float)seconds;
    for (int i = 0; i < scene->art_change_count; i++) {
        scene->art_changes[i].look.loop_seconds = (float)seconds;
    }
    return check_changes(scene, error);
}
