#include "viewer/stage.h"

#include "common/panorama.h"
#include "common/scene_terrain.h"
#include "viewer/clouds.h"
#include "viewer/sky_changes.h"

typedef struct stage {
    billow_terrain *terrain;
    billow_landscape *landscape;
    billow_sky *sky;
    billow_gl *gl;
} stage;

static void release(stage parts, bool land_too) {
    billow_gl_destroy(parts.gl);
    billow_sky_destroy(parts.sky);
    if (land_too && parts.terrain) {
        billow_landscape_destroy(parts.landscape);
        billow_terrain_release(parts.terrain);
        g_free(parts.terrain);
    }
}

static bool same_land(const billow_scene *a, const billow_scene *b) {
    return !strcmp(a->heightmap, b->heightmap) && a->heightmap_width == b->heightmap_width &&
           a->heightmap_range[0] == b->heightmap_range[0] && a->heightmap_range[1] == b->heightmap_range[1];
}

static billow_status build(const viewer *self, billow_scene *scene, stage *parts, billow_error *error) {
    if (!parts->terrain) {
        parts->terrain = g_new0(billow_terrain, 1);
        if (billow_scene_terrain(scene, parts->terrain, error)) {
            return error->status;
        }
        parts->landscape = billow_landscape_create(parts->terrain, self->quality, error);
    }
    billow_gl_options options = billow_gl_defaults();
    options.quality = self->quality;
    parts->sky = parts->landscape ? billow_scene_sky_over(scene, parts->terrain, error) : NULL;
    parts->gl = parts->sky ? billow_gl_create(parts->sky, glfwGetProcAddress, &options, error) : NULL;
    return parts->gl ? billow_scene_panorama(parts->gl, scene, error) : error->status;
}

/* If that fails, the old stage stays. */
static billow_status replace_stage(viewer *self, billow_scene *scene, billow_error *error) {
    const bool new_land = !self->terrain || !same_land(scene, &self->scene);
    stage parts = new_land ? (stage){0} : (stage){.terrain = self->terrain, .landscape = self->landscape};
    if (build(self, scene, &parts, error)) {
        release(parts, new_land);
        return error->status;
    }
    release((stage){self->terrain, self->landscape, self->sky, self->gl}, new_land);
    self->terrain = parts.terrain;
    self->landscape = parts.landscape;
    self->sky = parts.sky;
    self->gl = parts.gl;
    self->method = METHOD_BILLBOARDS;
    return BILLOW_OK;
}

/* Takes over the scene, whether or not it can be shown. */
billow_status viewer_stage(viewer *self, billow_scene *scene, billow_error *error) {
    if (replace_stage(self, scene, error)) {
        billow_scene_release(scene);
        return error->status;
    }
    billow_scene_release(&self->scene);
    self->scene = *scene;
    self->scene.landscape = true;
    self->flying =
        scene->eye[1] > billow_terrain_height(self->terrain, scene->eye[0], scene->eye[2]) + 2 * BILLOW_EYE_HEIGHT;
    return BILLOW_OK;
}

void viewer_stage_look(viewer *self, const billow_look *look) {
    const double ground = billow_scene_cloud_ground(&self->scene, self->terrain);
    viewer_set_look(self, look);
    if (billow_scene_cloud_ground(&self->scene, self->terrain) != ground &&
        !replace_stage(self, &self->scene, &self->message)) {
        viewer_carry_own_clouds(self, true);
    }
}

void viewer_release_stage(viewer *self) {
    release((stage){self->terrain, self->landscape, self->sky, self->gl}, true);
    billow_scene_release(&self->scene);
}
