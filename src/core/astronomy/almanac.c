/* The sun and the moon, by the formulas of Jean Meeus, Astronomical Algorithms (chapters 12, 22, 25 and 47), with the
 * lunar series of Chapront's ELP-2000/82 cut down to its largest terms. */
#include "billow/astronomy.h"

#include "core/checks.h"
#include "core/maths.h"

#define J2000_UNIX_TIME 946728000.0
#define SECONDS_PER_DAY 86400.0
#define DAYS_PER_CENTURY 36525.0

/* In equatorial radii of the earth. */
#define SUN_DISTANCE 23455.0
#define MEAN_MOON_DISTANCE 60.3625

/* Centuries. The slow changes of the orbits are fits that run away beyond this, so there they are held. */
#define FITTED_SPAN 40.0

/* Centuries of dynamical time since J2000. */
typedef struct epoch {
    double centuries, held_centuries;
} epoch;

/* From the middle of the earth, in radians, referred to the mean equinox of the date. */
typedef struct ecliptic_place {
    double longitude, latitude, distance;
} ecliptic_place;

/* Radians. */
typedef struct observer {
    double nutation, obliquity, sidereal_angle, latitude;
} observer;

static epoch epoch_of(double days) {
    double centuries = days / DAYS_PER_CENTURY;
    /* Clocks follow the earth, which runs slow. A minute's error here moves the moon by half an arc minute. */
    double seconds_behind = 60 + 55 * centuries;
    centuries += seconds_behind / (SECONDS_PER_DAY * DAYS_PER_CENTURY);
    return (epoch){centuries, fmin(fmax(centuries, -FITTED_SPAN), FITTED_SPAN)};
}

static double turn_of(double degrees) {
    double turns = degrees / 360;
    return (turns - floor(turns)) * 2 * PI;
}

/* Takes degrees, and degrees a century and a century squared; gives radians. */
static double mean_angle(epoch when, double at_j2000, double rate, double acceleration) {
    return turn_of(at_j2000 + rate * when.centuries + acceleration * when.held_centuries * when.held_centuries);
}

static double sun_anomaly(epoch when) {
    return mean_angle(when, 357.52911, 35999.05029, -0.0001537);
}

static ecliptic_place sun_place(epoch when) {
    const double aberration = 0.00569;
    double anomaly = sun_anomaly(when);
    double equation_of_centre = (1.914602 - 0.004817 * when.held_centuries) * sin(anomaly) +
                                0.019993 * sin(2 * anomaly) + 0.000289 * sin(3 * anomaly);
    double mean_longitude = mean_angle(when, 280.46646, 36000.76983, 0.0003032);
    return (ecliptic_place){mean_longitude + (equation_of_centre - aberration) * DEGREE, 0, SUN_DISTANCE};
}

/* The multiples are of the moon's elongation, the sun's anomaly, the moon's anomaly, and its angle from its node. */
typedef struct lunar_term {
    int8_t multiples[4];
    float amplitude;
} lunar_term;

/* Sines, in degrees. */
static const lunar_term longitude_terms[] = {
    {{0, 0, 1, 0}, 6.288774f},  {{2, 0, -1, 0}, 1.274027f},  {{2, 0, 0, 0}, 0.658314f},   {{0, 0, 2, 0}, 0.213618f},
    {{0, 1, 0, 0}, -0.185116f}, {{0, 0, 0, 2}, -0.114332f},  {{2, 0, -2, 0}, 0.058793f},  {{2, -1, -1, 0}, 0.057066f},
    {{2, 0, 1, 0}, 0.053322f},  {{2, -1, 0, 0}, 0.045758f},  {{0, 1, -1, 0}, -0.040923f}, {{1, 0, 0, 0}, -0.034720f},
    {{0, 1, 1, 0}, -0.030383f}, {{2, 0, 0, -2}, 0.015327f},  {{0, 0, 1, 2}, -0.012528f},  {{0, 0, 1, -2}, 0.010980f},
    {{4, 0, -1, 0}, 0.010675f}, {{0, 0, 3, 0}, 0.010034f},   {{4, 0, -2, 0}, 0.008548f},  {{2, 1, -1, 0}, -0.007888f},
    {{2, 1, 0, 0}, -0.006766f}, {{1, 0, -1, 0}, -0.005163f}, {{1, 1, 0, 0}, 0.004987f},
};

/* Sines, in degrees. */
static const lunar_term latitude_terms[] = {
    {{0, 0, 0, 1}, 5.128122f},  {{0, 0, 1, 1}, 0.280602f},   {{0, 0, 1, -1}, 0.277693f},  {{2, 0, 0, -1}, 0.173237f},
    {{2, 0, -1, 1}, 0.055413f}, {{2, 0, -1, -1}, 0.046271f}, {{2, 0, 0, 1}, 0.032573f},   {{0, 0, 2, 1}, 0.017198f},
    {{2, 0, 1, -1}, 0.009266f}, {{0, 0, 2, -1}, 0.008822f},  {{2, -1, 0, -1}, 0.008216f},
};

/* Cosines, in earth radii. */
static const lunar_term distance_terms[] = {
    {{0, 0, 1, 0}, -3.2777f}, {{2, 0, -1, 0}, -0.5800f}, {{2, 0, 0, 0}, -0.4635f}};

static double sum_series(const lunar_term *terms, int count, const double arguments[4], double phase) {
    double sum = 0;
    for (const lunar_term *term = terms; term < terms + count; term++) {
        double angle = phase;
        for (int i = 0; i < 4; i++) {
            angle += term->multiples[i] * arguments[i];
        }
        sum += term->amplitude * sin(angle);
    }
    return sum;
}

static ecliptic_place moon_place(epoch when) {
    const double arguments[4] = {mean_angle(when, 297.8501921, 445267.1114034, -0.0018819), sun_anomaly(when),
                                 mean_angle(when, 134.9633964, 477198.8675055, 0.0087414),
                                 mean_angle(when, 93.2720950, 483202.0175233, -0.0036539)};
    double mean_longitude = mean_angle(when, 218.3164477, 481267.88123421, -0.0015786);
    return (ecliptic_place){
        mean_longitude + sum_series(longitude_terms, COUNT_OF(longitude_terms), arguments, 0) * DEGREE,
        sum_series(latitude_terms, COUNT_OF(latitude_terms), arguments, 0) * DEGREE,
        MEAN_MOON_DISTANCE + sum_series(distance_terms, COUNT_OF(distance_terms), arguments, PI / 2)};
}

static observer observer_at(double days, epoch when, double latitude, double longitude) {
    double node = mean_angle(when, 125.04452, -1934.136261, 0);
    double nutation = -0.00478 * DEGREE * sin(node);
    double obliquity = (23.439291 - 0.0130042 * when.held_centuries + 0.00256 * cos(node)) * DEGREE;
    double greenwich = 280.46061837 + 360.98564736629 * days + 0.000387933 * when.held_centuries * when.held_centuries;
    return (observer){nutation, obliquity, turn_of(greenwich + longitude + nutation * cos(obliquity) / DEGREE),
                      latitude * DEGREE};
}

/* Turns (x, y) from the x axis toward the y axis. */
static void rotate(double *x, double *y, double angle) {
    double turned_x = *x * cos(angle) - *y * sin(angle);
    *y = *x * sin(angle) + *y * cos(angle);
    *x = turned_x;
}

static billow_bearing bearing_of(ecliptic_place body, const observer *from) {
    double x = body.distance * cos(body.latitude);
    double y = 0;
    double z = body.distance * sin(body.latitude);
    rotate(&x, &y, body.longitude + from->nutation);
    rotate(&y, &z, from->obliquity);       /* z to the pole */
    rotate(&x, &y, -from->sidereal_angle); /* x to the meridian, and y east */
    rotate(&x, &z, -from->latitude);       /* x up, and z north */
    double above_ground = x - 1;           /* which is all there is to parallax */
    return (billow_bearing){fmod(atan2(y, z) / DEGREE + 360, 360), atan2(above_ground, sqrt(y * y + z * z)) / DEGREE};
}

billow_status billow_almanac_at(double unix_time, double latitude, double longitude, billow_almanac *almanac,
                                billow_error *error) {
    /* Past all that a calendar can reach, and far from overflow. */
    const double farthest_date = 1e30;
    if (!almanac) {
        return REFUSE(error, "the almanac to fill in is NULL");
    }
    if (!within(unix_time, -farthest_date, farthest_date)) {
        return REFUSE(error, "%g seconds from 1970 is not a date", unix_time);
    }
    if (check_place_on_earth(latitude, longitude, error)) {
        return BILLOW_BAD_INPUT;
    }
    double days = (unix_time - J2000_UNIX_TIME) / SECONDS_PER_DAY;
    epoch when = epoch_of(days);
    observer from = observer_at(days, when, latitude, longitude);
    ecliptic_place sun = sun_place(when);
    ecliptic_place moon = moon_place(when);
    *almanac = (billow_almanac){.sun = bearing_of(sun, &from),
                                .moon = bearing_of(moon, &from),
                                .moon_lit_fraction = (1 - cos(moon.latitude) * cos(moon.longitude - sun.longitude)) / 2,
                                .sidereal_angle = from.sidereal_angle / DEGREE};
    return BILLOW_OK;
}
