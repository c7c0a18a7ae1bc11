/* The tone curve that hosts are given for their own shaders. */
#include "gl/support/stage.h"

static picture taken, other;

static void display_on_the_host(const picture *radiance, picture *displayed) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, WIDTH, HEIGHT, 0, GL_RGBA, GL_FLOAT, radiance->pixels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    begin_picture(BILLOW_TARGET_BYTES);
    draw_triangle();
    read_picture(BILLOW_TARGET_BYTES, displayed);
    glDeleteTextures(1, &texture);
}

TEST(hdr_through_billow_display_is_close_to_the_display_output) {
    use_screen_program("uniform highp sampler2D radiance; in vec2 place; out vec4 pixel;"
                       "void main() { pixel = vec4(billow_display(texture(radiance, place * 0.5 + 0.5).rgb), 1); }");
    const char *const presets[] = {"scattered", "mackerel", "overcast"};
    const double suns[] = {45, 3, -25};
    for (int i = 0; i < COUNT_OF(presets) * COUNT_OF(suns); i++) {
        put_sun(sky_showing(preset(presets[i % 3])), 40, suns[i / 3]);
        shoot(shared_renderer(BILLOW_QUALITY_REFERENCE), looking(0, 22, 50), pass_for(BILLOW_OUTPUT_HDR), &other);
        display_on_the_host(&other, &other);
        shoot(shared_renderer(BILLOW_QUALITY_REFERENCE), looking(0, 22, 50), pass_for(BILLOW_OUTPUT_DISPLAY), &taken);
        assert_alike(&taken, &other, 5, 30);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(hdr_through_billow_display_is_close_to_the_display_output)};
    return cmocka_run_group_tests(tests, open_stage, close_stage);
}
