/* The same library on OpenGL ES 3.0, as on a phone: an evening sky in an SDL2 window, in a world where +Z is up. */
#include <billow/gl.h>

#include <GLES3/gl3.h>
#include <SDL.h>
#include <cglm/cglm.h>

/* SDL2 returns a data pointer, which ISO C will not cast to a function pointer. */
static billow_gl_function load_function(const char *name) {
    union {
        void *data;
        billow_gl_function function;
    } address = {SDL_GL_GetProcAddress(name)};
    return address.function;
}

static bool still_open(void) {
    SDL_Event event;
    while (SDL_PollEvent(&event)) {
        if (event.type == SDL_QUIT) {
            return false;
        }
    }
    return true;
}

static void show_sky(SDL_Window *window, billow_error *error) {
    billow_sky_options options = billow_sky_defaults();
    options.world = (billow_world){.east = {1, 0, 0}, .north = {0, 1, 0}, .up = {0, 0, 1}, .metres_per_unit = 1};
    billow_gl_options modest = billow_gl_defaults();
    modest.quality = BILLOW_QUALITY_LOW;

    billow_sky *sky = billow_sky_create(&options, error);
    billow_gl *gl = sky ? billow_gl_create(sky, load_function, &modest, error) : NULL;
    if (gl) {
        billow_sky_set_sun(sky, (billow_bearing){.azimuth = 265, .elevation = 12}, error);
    }
    while (!error->status && still_open()) {
        int size[2];
        SDL_GL_GetDrawableSize(window, &size[0], &size[1]);
        glViewport(0, 0, size[0], size[1]);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        mat4 view;
        mat4 projection;
        glm_look(GLM_VEC3_ZERO, (vec3){0, 1, 0.4f}, GLM_ZUP, view);
        glm_perspective_default((float)size[0] / (float)size[1], projection);

        billow_sky_update(sky, (double)SDL_GetTicks64() / 1000, NULL, error);
        billow_gl_draw(gl, (float *)view, (float *)projection, NULL, error);
        SDL_GL_SwapWindow(window);
    }
    billow_gl_destroy(gl);
    billow_sky_destroy(sky);
}

int main(void) {
    SDL_Init(SDL_INIT_VIDEO);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 0);
    SDL_Window *window = SDL_CreateWindow("Billow on GLES", SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED, 960, 540,
                                          SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE);
    SDL_GLContext context = window ? SDL_GL_CreateContext(window) : NULL;
    if (!context) {
        SDL_Log("no OpenGL ES 3.0 window: %s", SDL_GetError());
        return 1;
    }
    billow_error error = {0};
    show_sky(window, &error);
    if (error.status) {
        SDL_Log("%s", error.message);
    }
    SDL_GL_DeleteContext(context);
    SDL_Quit();
    return error.status != BILLOW_OK;
}
