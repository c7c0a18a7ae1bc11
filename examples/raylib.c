/* Hills under a moving sky, in raylib. Space changes the weather, and the left mouse button looks around.
 *
 *     cc raylib.c -o sky $(pkg-config --cflags --libs billow-gl raylib) */
#include <billow/raylib.h>

enum { TIME_LAPSE = 6, LAND_METRES = 40000, HILL_METRES = 700 };

static Model make_hills(Shader shader) {
    Image heights = GenImagePerlinNoise(192, 192, 0, 0, 9);
    ImageBlurGaussian(&heights, 1);
    Model hills = LoadModelFromMesh(GenMeshHeightmap(heights, (Vector3){LAND_METRES, HILL_METRES, LAND_METRES}));
    UnloadImage(heights);
    hills.materials[0].shader = shader;
    return hills;
}

static void change_weather(BillowSky *sky) {
    static int preset;
    preset = billow_preset_name(preset + 1) ? preset + 1 : 0;
    billow_weather weather;
    billow_weather_from_preset(billow_preset_name(preset), &weather, NULL);
    billow_sky_change_weather(sky->sky, &weather, 5 * TIME_LAPSE, NULL);
}

int main(void) {
    SetConfigFlags(FLAG_VSYNC_HINT | FLAG_WINDOW_RESIZABLE);
    InitWindow(960, 540, "Billow");
    rlSetClipPlanes(1, LAND_METRES);
    Camera3D camera = {.position = {0, 500, 0}, .target = {0, 501.5f, -10}, .up = {0, 1, 0}, .fovy = 55};
    BillowSky sky = LoadBillowSky();
    if (!IsBillowSkyValid(sky)) {
        return 1;
    }
    billow_sky_set_pace(sky.sky, TIME_LAPSE, NULL);
    const Shader lit = LoadBillowShader(NULL, NULL);
    const Model hills = make_hills(lit);

    while (!WindowShouldClose()) {
        if (IsMouseButtonDown(MOUSE_BUTTON_LEFT)) {
            UpdateCamera(&camera, CAMERA_FIRST_PERSON);
        }
        if (IsKeyPressed(KEY_SPACE)) {
            change_weather(&sky);
        }
        UpdateBillowSky(&sky, camera, TIME_LAPSE * GetTime());
        SetBillowShaderValues(&sky, lit);

        BeginDrawing();
        ClearBackground(BLACK);
        BeginMode3D(camera);
        DrawModel(hills, (Vector3){-LAND_METRES / 2.0f, -HILL_METRES / 2.0f, -LAND_METRES / 2.0f}, 1,
                  (Color){96, 116, 62, 255});
        BeginShaderMode(lit);
        DrawSphereEx((Vector3){-4, 498.5f, -12}, 1, 32, 32, LIGHTGRAY);
        EndShaderMode();
        DrawBillowSky(&sky);
        EndMode3D();
        DrawText("Space changes the weather", 12, 508, 20, WHITE);
        EndDrawing();
    }

    UnloadModel(hills);
    UnloadShader(lit);
    UnloadBillowSky(sky);
    CloseWindow();
    return 0;
}
