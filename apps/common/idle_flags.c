#include "common/idle_flags.h"

#include "common/fail.h"

#include <glib.h>
#include <string.h>

typedef struct idle_rule {
    bool applies;
    const char *flags[10];
    const char *cause;
} idle_rule;

/* All that a style sets, but for the edges of clouds, is colour. */
static billow_status refuse_colours(const billow_arguments *arguments, billow_error *error) {
    const billow_look_control *control = NULL;
    for (int i = 0; (control = billow_look_control_at(i)); i++) {
        g_autofree char *flag = g_strdelimit(g_strdup(control->name), "_", '-');
        const bool shapes =
            !strcmp(control->group, "scene") || !strcmp(flag, "cloud-softness") || !strcmp(flag, "cloud-steps");
        if (!shapes && billow_argument(arguments, flag)) {
            return REFUSE(error, "--%s: changes colours, and --pass alpha has none", flag);
        }
    }
    return BILLOW_OK;
}

static billow_status refuse_idle_flags(billow_scene_use use, const billow_arguments *arguments,
                                       const billow_scene *scene, billow_error *error) {
    const bool viewing = use == BILLOW_TO_VIEW;
    const bool rendering = use == BILLOW_TO_RENDER;
    const bool photographic = scene->backdrop == BILLOW_BACKDROP_DOME || scene->backdrop == BILLOW_BACKDROP_BOX;
    const bool opacity = !viewing && scene->pass == BILLOW_PASS_ALPHA;
    const bool still = !scene->frames && !scene->first_frame && !billow_argument(arguments, "first-frame");
    const idle_rule rules[] = {
        {viewing,
         {"projection", "pass", "sixteen-bits", "frames", "fps", "first-frame", "loop"},
         "describes a file, which billow render writes"},
        {scene->projection != BILLOW_ORTHOGRAPHIC, {"view-height"}, "sizes --projection orthographic"},
        {scene->projection == BILLOW_ORTHOGRAPHIC, {"fov"}, "an orthographic view has a --view-height instead"},
        {scene->art.reachable, {"loop", "loop-seconds"}, "clouds that are --reachable do not repeat"},
        {rendering && still, {"velocity"}, "moves the eye through a sequence or a film, which needs --frames"},
        {!viewing && (scene->projection == BILLOW_EQUIRECT || scene->projection == BILLOW_CUBEMAP),
         {"look", "fov"},
         "aims a perspective view, and this projection shows the whole sky"},
        {opacity,
         {"exposure", "tint", "ground", "no-discs", "panorama", "panorama-span", "sun-picture", "moon-picture",
          "planet-picture"},
         "changes colours, and --pass alpha has none"},
        {opacity && scene->backdrop != BILLOW_BACKDROP_NONE, {"backdrop"}, "--pass alpha shows no backdrop"},
        {!viewing && !*scene->clouds, {"as-photographed"}, "draws the pictures of --clouds, and there are none"},
        {!*scene->panorama, {"panorama-span"}, "describes a --panorama, and there is none"},
        /* The viewer can go over to a dome or a box at any time. */
        {!viewing && !photographic, {"panorama", "panorama-span"}, "only a --backdrop of dome or box shows it"},
        {scene->backdrop != BILLOW_BACKDROP_ATMOSPHERE,
         {"no-discs"},
         "only the atmosphere has a sun and a moon to leave out"},
        {!viewing && scene->backdrop != BILLOW_BACKDROP_ATMOSPHERE,
         {"sun-picture", "moon-picture", "planet-picture"},
         "only the atmosphere shows it"},
        {rendering && !scene->realtime, {"quality"}, "sets the caches, which only --realtime draws through"},
        {rendering && scene->loop, {"loop-seconds"}, "--loop makes that the length of the film"},
        {rendering && still, {"fps", "speed"}, "paces a sequence or a film, which needs --frames"},
    };
    for (const idle_rule *rule = rules; rule < rules + G_N_ELEMENTS(rules); rule++) {
        for (const char *const *flag = rule->flags; rule->applies && *flag; flag++) {
            if (billow_argument(arguments, *flag)) {
                return REFUSE(error, "--%s: %s", *flag, rule->cause);
            }
        }
    }
    return opacity ? refuse_colours(arguments, error) : BILLOW_OK;
}

billow_status billow_scene_for(billow_scene_use use, const billow_arguments *arguments, billow_scene *scene,
                               billow_error *error) {
    if (billow_scene_argument(arguments, scene, error)) {
        return error->status;
    }
    const billow_status status = refuse_idle_flags(use, arguments, scene, error);
    if (status) {
        billow_scene_release(scene);
    }
    return status;
}
