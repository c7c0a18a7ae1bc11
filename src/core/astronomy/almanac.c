/* The sun and the moon, by the formulas of Jean Meeus, Astronomical Algorithms (chapters 12, 21, 22, 25 and 47), with
 * the lunar series of Chapront's ELP-2000/82 cut down to what an eclipse needs. */
#include "core/astronomy/ephemeris.h"

#include "core/checks.h"

#define J2000_UNIX_TIME 946728000.0
#define SECONDS_PER_DAY 86400.0
#define DAYS_PER_CENTURY 36525.0

/* In equatorial radii of the earth. */
#define SUN_DISTANCE 23455.0
#define MEAN_MOON_DISTANCE 60.3625
#define SUN_RADIUS 109.12
#define MOON_RADIUS 0.2724
#define SHADOW_RADIUS 1.01 /* the air adds to it */
#define FLATTENING (1 / 298.257)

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
    /* Venus, Jupiter and the moon pull the earth about. */
    double pulled = 0.00134 * cos(mean_angle(when, 351.98, 22518.7541, 0)) +
                    0.00154 * cos(mean_angle(when, 254.08, 45037.5082, 0)) +
                    0.00200 * cos(mean_angle(when, 157.05, 32964.3577, 0)) +
                    0.00179 * sin(mean_angle(when, 297.85, 445267.1142, 0)) +
                    0.00178 * sin(mean_angle(when, 251.39, 20.20, 0));
    return (ecliptic_place){mean_longitude + (equation_of_centre + pulled - aberration) * DEGREE, 0,
                            SUN_DISTANCE * (1 - 0.01671 * cos(anomaly))};
}

/* The multiples are of the moon's elongation, the sun's anomaly, the moon's anomaly, and its angle from its node. */
typedef struct lunar_term {
    int8_t multiples[4];
    float amplitude;
} lunar_term;

/* Sines, in degrees. */
static const lunar_term longitude_terms[] = {
    {{0, 0, 1, 0}, 6.288774f},   {{2, 0, -1, 0}, 1.274027f},  {{2, 0, 0, 0}, 0.658314f},   {{0, 0, 2, 0}, 0.213618f},
    {{0, 1, 0, 0}, -0.185116f},  {{0, 0, 0, 2}, -0.114332f},  {{2, 0, -2, 0}, 0.058793f},  {{2, -1, -1, 0}, 0.057066f},
    {{2, 0, 1, 0}, 0.053322f},   {{2, -1, 0, 0}, 0.045758f},  {{0, 1, -1, 0}, -0.040923f}, {{1, 0, 0, 0}, -0.034720f},
    {{0, 1, 1, 0}, -0.030383f},  {{2, 0, 0, -2}, 0.015327f},  {{0, 0, 1, 2}, -0.012528f},  {{0, 0, 1, -2}, 0.010980f},
    {{4, 0, -1, 0}, 0.010675f},  {{0, 0, 3, 0}, 0.010034f},   {{4, 0, -2, 0}, 0.008548f},  {{2, 1, -1, 0}, -0.007888f},
    {{2, 1, 0, 0}, -0.006766f},  {{1, 0, -1, 0}, -0.005163f}, {{1, 1, 0, 0}, 0.004987f},   {{2, -1, 1, 0}, 0.004036f},
    {{2, 0, 2, 0}, 0.003994f},   {{4, 0, 0, 0}, 0.003861f},   {{2, 0, -3, 0}, 0.003665f},  {{0, 1, -2, 0}, -0.002689f},
    {{2, 0, -1, 2}, -0.002602f}, {{2, -1, -2, 0}, 0.002390f}, {{1, 0, 1, 0}, -0.002348f},  {{2, -2, 0, 0}, 0.002236f},
    {{0, 1, 2, 0}, -0.002120f},  {{0, 2, 0, 0}, -0.002069f},  {{2, -2, -1, 0}, 0.002048f}, {{2, 0, 1, -2}, -0.001773f},
    {{2, 0, 0, 2}, -0.001595f},  {{4, -1, -1, 0}, 0.001215f}, {{0, 0, 2, 2}, -0.001110f},  {{3, 0, -1, 0}, -0.000892f},
    {{2, 1, 1, 0}, -0.000810f},  {{4, -1, -2, 0}, 0.000759f}, {{0, 2, -1, 0}, -0.000713f}, {{2, 2, -1, 0}, -0.000700f},
    {{2, 1, -2, 0}, 0.000691f},  {{2, -1, 0, -2}, 0.000596f}, {{4, 0, 1, 0}, 0.000549f},   {{0, 0, 4, 0}, 0.000537f},
    {{4, -1, 0, 0}, 0.000520f},
};

/* Sines, in degrees. */
static const lunar_term latitude_terms[] = {
    {{0, 0, 0, 1}, 5.128122f},   {{0, 0, 1, 1}, 0.280602f},    {{0, 0, 1, -1}, 0.277693f},
    {{2, 0, 0, -1}, 0.173237f},  {{2, 0, -1, 1}, 0.055413f},   {{2, 0, -1, -1}, 0.046271f},
    {{2, 0, 0, 1}, 0.032573f},   {{0, 0, 2, 1}, 0.017198f},    {{2, 0, 1, -1}, 0.009266f},
    {{0, 0, 2, -1}, 0.008822f},  {{2, -1, 0, -1}, 0.008216f},  {{2, 0, -2, -1}, 0.004324f},
    {{2, 0, 1, 1}, 0.004200f},   {{2, 1, 0, -1}, -0.003359f},  {{2, -1, -1, 1}, 0.002463f},
    {{2, -1, 0, 1}, 0.002211f},  {{2, -1, -1, -1}, 0.002065f}, {{0, 1, -1, -1}, -0.001870f},
    {{4, 0, -1, -1}, 0.001828f}, {{0, 1, 0, 1}, -0.001794f},   {{0, 0, 0, 3}, -0.001749f},
    {{0, 1, -1, 1}, -0.001565f}, {{1, 0, 0, 1}, -0.001491f},   {{0, 1, 1, 1}, -0.001475f},
    {{0, 1, 1, -1}, -0.001410f}, {{0, 1, 0, -1}, -0.001344f},  {{1, 0, 0, -1}, -0.001335f},
    {{0, 0, 3, 1}, 0.001107f},   {{4, 0, 0, -1}, 0.001021f},   {{4, 0, -1, 1}, 0.000833f},
    {{0, 0, 1, -3}, 0.000777f},  {{4, 0, -2, 1}, 0.000671f},   {{2, 0, 0, -3}, 0.000607f},
    {{2, 0, 2, -1}, 0.000596f},
};

/* Cosines, in earth radii. */
static const lunar_term distance_terms[] = {
    {{0, 0, 1, 0}, -3.2777f},  {{2, 0, -1, 0}, -0.5800f}, {{2, 0, 0, 0}, -0.4635f}, {{0, 0, 2, 0}, -0.0894f},
    {{2, 0, -2, 0}, 0.0386f},  {{2, -1, 0, 0}, -0.0321f}, {{2, 0, 1, 0}, -0.0268f}, {{2, -1, -1, 0}, -0.0239f},
    {{0, 1, -1, 0}, -0.0203f}, {{1, 0, 0, 0}, 0.0170f},   {{0, 1, 1, 0}, 0.0164f},
};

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

static double moon_mean_longitude(epoch when) {
    return mean_angle(when, 218.3164477, 481267.88123421, -0.0015786);
}

static ecliptic_place moon_place(epoch when) {
    const double arguments[4] = {mean_angle(when, 297.8501921, 445267.1114034, -0.0018819), sun_anomaly(when),
                                 mean_angle(when, 134.9633964, 477198.8675055, 0.0087414),
                                 mean_angle(when, 93.2720950, 483202.0175233, -0.0036539)};
    double mean_longitude = moon_mean_longitude(when);
    /* From Venus, and from the earth's flattening. */
    double longitude =
        0.003958 * sin(mean_angle(when, 119.75, 131.849, 0)) + 0.001962 * sin(mean_longitude - arguments[3]);
    double latitude = -0.002235 * sin(mean_longitude);
    longitude += sum_series(longitude_terms, COUNT_OF(longitude_terms), arguments, 0);
    latitude += sum_series(latitude_terms, COUNT_OF(latitude_terms), arguments, 0);
    return (ecliptic_place){mean_longitude + longitude * DEGREE, latitude * DEGREE,
                            MEAN_MOON_DISTANCE +
                                sum_series(distance_terms, COUNT_OF(distance_terms), arguments, PI / 2)};
}

static double moon_node(epoch when) {
    return mean_angle(when, 125.04452, -1934.136261, 0);
}

static observer observer_at(double days, epoch when, double latitude, double longitude) {
    double node = moon_node(when);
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

/* Along the observer's axes. */
typedef struct local_vector {
    double up, east, north;
} local_vector;

/* Takes x toward the equinox of the date, and z toward its pole. */
static local_vector from_equator(double x, double y, double z, const observer *from) {
    rotate(&x, &y, -from->sidereal_angle); /* x to the meridian, and y east */
    rotate(&x, &z, -from->latitude);
    return (local_vector){x, y, z};
}

static local_vector from_ecliptic(ecliptic_place body, const observer *from) {
    double x = body.distance * cos(body.latitude);
    double y = 0;
    double z = body.distance * sin(body.latitude);
    rotate(&x, &y, body.longitude + from->nutation);
    rotate(&y, &z, from->obliquity);
    return from_equator(x, y, z, from);
}

/* Moves the origin from the middle of the earth to the observer, which is all there is to parallax. */
static local_vector from_ground(local_vector body, const observer *from) {
    return (local_vector){body.up - 1 + FLATTENING * pow(sin(from->latitude), 2), body.east,
                          body.north + FLATTENING * sin(2 * from->latitude)};
}

static billow_bearing bearing_of(local_vector body) {
    return (billow_bearing){fmod(atan2(body.east, body.north) / DEGREE + 360, 360),
                            atan2(body.up, hypot(body.east, body.north)) / DEGREE};
}

static float3 in_sky_frame(local_vector vector) {
    return (float3){(float)vector.east, (float)vector.up, (float)-vector.north};
}

static void precess_star_axes(epoch when, const observer *from, float3 axes[3]) {
    const double t = when.held_centuries;
    const double arc_second = DEGREE / 3600;
    for (int i = 0; i < 3; i++) {
        double x = i == 0;
        double y = i == 1;
        double z = i == 2;
        rotate(&x, &y, t * (2306.2181 + t * (0.30188 + t * 0.017998)) * arc_second);
        rotate(&x, &z, t * (2004.3109 - t * (0.42665 + t * 0.041833)) * arc_second);
        rotate(&x, &y, t * (2306.2181 + t * (1.09468 + t * 0.018203)) * arc_second);
        axes[i] = in_sky_frame(from_equator(x, y, z, from));
    }
}

static earth_shadow shadow_at(ecliptic_place moon, ecliptic_place sun, const observer *from) {
    const float3 axis = in_sky_frame(from_ecliptic((ecliptic_place){sun.longitude + PI, 0, moon.distance}, from));
    const double reach = moon.distance / sun.distance;
    return (earth_shadow){scale3(sub3(axis, in_sky_frame(from_ecliptic(moon, from))), (float)(1 / MOON_RADIUS)),
                          (float)((SHADOW_RADIUS - reach * (SUN_RADIUS - 1)) / MOON_RADIUS),
                          (float)((SHADOW_RADIUS + reach * (SUN_RADIUS + 1)) / MOON_RADIUS)};
}

ephemeris billow_ephemeris_at(double unix_time, double latitude, double longitude) {
    const double days = (unix_time - J2000_UNIX_TIME) / SECONDS_PER_DAY;
    const epoch when = epoch_of(days);
    const observer from = observer_at(days, when, latitude, longitude);
    const ecliptic_place sun = sun_place(when);
    const ecliptic_place moon = moon_place(when);
    const local_vector to_moon = from_ground(from_ecliptic(moon, &from), &from);
    /* Cassini's laws: the moon faces where the earth is on average, and leans away from its orbit's pole. */
    const ecliptic_place pole = {moon_node(when) + PI / 2, (90 - 1.543) * DEGREE, 1};
    const ecliptic_place meridian = {moon_mean_longitude(when) + PI, 0, 1};
    ephemeris found = {
        .almanac = {.sun = bearing_of(from_ground(from_ecliptic(sun, &from), &from)),
                    .moon = bearing_of(to_moon),
                    .moon_lit_fraction = (1 - cos(moon.latitude) * cos(moon.longitude - sun.longitude)) / 2,
                    .sidereal_angle = from.sidereal_angle / DEGREE},
        .sun_radius = (float)(SUN_RADIUS / sun.distance),
        .moon_radius = (float)MOON_RADIUS / length3(in_sky_frame(to_moon)),
        .moon_pole = in_sky_frame(from_ecliptic(pole, &from)),
        .moon_meridian = in_sky_frame(from_ecliptic(meridian, &from)),
        .shadow = shadow_at(moon, sun, &from)};
    precess_star_axes(when, &from, found.star_axes);
    return found;
}

ephemeris billow_ephemeris_for_sun(billow_bearing sun) {
    /* A waxing moon 140 degrees round from it, which climbs as the sun sinks. */
    const billow_bearing moon = {fmod(sun.azimuth + 140, 360), fmin(14 - 0.9 * sun.elevation, 60)};
    const float3 to_moon = direction_of(moon.azimuth, moon.elevation);
    /* A summer's night at 45 degrees north, when the Milky Way arches from the north-east to the south. */
    const double sidereal_angle = 275;
    const observer from = {.sidereal_angle = sidereal_angle * DEGREE, .latitude = 45 * DEGREE};
    ephemeris made = {
        .almanac = {.sun = sun,
                    .moon = moon,
                    .moon_lit_fraction = (1 - dot3(to_moon, direction_of(sun.azimuth, sun.elevation))) / 2,
                    .sidereal_angle = sidereal_angle},
        .sun_radius = USUAL_DISC_RADIUS,
        .moon_radius = USUAL_DISC_RADIUS,
        .moon_pole = direction_of(moon.azimuth, moon.elevation + 90),
        .moon_meridian = scale3(to_moon, -1),
        .shadow = NO_EARTH_SHADOW};
    precess_star_axes((epoch){0}, &from, made.star_axes);
    return made;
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
    *almanac = billow_ephemeris_at(unix_time, latitude, longitude).almanac;
    return BILLOW_OK;
}
