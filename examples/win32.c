/* A moving sky in a plain Windows window, with no library but Billow. Escape closes it. */
#include <billow/gl.h>

#include <windows.h>

#include <GL/gl.h>
#include <stdio.h>

/* wglGetProcAddress lacks the functions of OpenGL 1.1, which opengl32.dll exports itself. */
static billow_gl_function find_function(const char *name) {
    const PROC function = wglGetProcAddress(name);
    return (billow_gl_function)(function ? function : GetProcAddress(GetModuleHandleA("opengl32.dll"), name));
}

static LRESULT CALLBACK on_message(HWND window, UINT message, WPARAM key, LPARAM detail) {
    if (message == WM_CLOSE || (message == WM_KEYDOWN && key == VK_ESCAPE)) {
        PostQuitMessage(0);
        return 0;
    }
    return DefWindowProcA(window, message, key, detail);
}

/* Drivers give this plain kind of context the latest version that they have. */
static HWND open_window(void) {
    RegisterClassA(&(WNDCLASSA){.style = CS_OWNDC, .lpfnWndProc = on_message, .lpszClassName = "Billow"});
    HWND window =
        CreateWindowA("Billow", "Billow", WS_OVERLAPPEDWINDOW | WS_VISIBLE, 0, 0, 960, 540, NULL, NULL, NULL, NULL);
    HDC surface = GetDC(window);
    const PIXELFORMATDESCRIPTOR format = {.nSize = sizeof format,
                                          .nVersion = 1,
                                          .dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL | PFD_DOUBLEBUFFER,
                                          .cColorBits = 24,
                                          .cDepthBits = 24};
    SetPixelFormat(surface, ChoosePixelFormat(surface, &format), &format);
    wglMakeCurrent(surface, wglCreateContext(surface));
    return window;
}

static bool is_closed(void) {
    MSG message = {0};
    while (PeekMessageA(&message, NULL, 0, 0, PM_REMOVE) && message.message != WM_QUIT) {
        DispatchMessageA(&message);
    }
    return message.message == WM_QUIT;
}

int main(void) {
    HWND window = open_window();
    billow_error error = {0};
    billow_sky *sky = billow_sky_create(NULL, &error);
    billow_gl *gl = sky ? billow_gl_create(sky, find_function, NULL, &error) : NULL;
    const DWORD start = GetTickCount();

    while (!error.status && !is_closed()) {
        RECT area;
        GetClientRect(window, &area);
        if (area.right > 0 && area.bottom > 0) { /* a minimised window has no pixels */
            /* North and 22 degrees up, through a lens that is 55 degrees high. */
            const float view[16] = {1, 0, 0, 0, 0, 0.927f, -0.375f, 0, 0, 0.375f, 0.927f, 0, 0, 0, 0, 1};
            const float across = 1.92f * (float)area.bottom / (float)area.right;
            const float projection[16] = {across, 0, 0, 0, 0, 1.92f, 0, 0, 0, 0, -1, -1, 0, 0, -0.2f, 0};
            glViewport(0, 0, area.right, area.bottom);
            glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);

            billow_sky_update(sky, (GetTickCount() - start) / 1000.0, NULL, &error);
            billow_gl_draw(gl, view, projection, NULL, &error);
            SwapBuffers(wglGetCurrentDC());
        } else {
            WaitMessage();
        }
    }

    if (error.status) {
        fprintf(stderr, "%s\n", error.message);
    }
    billow_gl_destroy(gl);
    billow_sky_destroy(sky);
    return error.status != BILLOW_OK;
}
