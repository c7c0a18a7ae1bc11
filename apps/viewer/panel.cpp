// C++ only because Dear ImGui is.
#include "viewer/panel.h"

#include "viewer/cutting_panel.h"
#include "viewer/files.h"
#include "viewer/look_panel.h"
#include "viewer/picture.h"
#include "viewer/sky_changes.h"

#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>
#include <imgui.h>

#include <cmath>
#include <string>

namespace {

constexpr ImGuiSliderFlags LINEAR = ImGuiSliderFlags_AlwaysClamp;
constexpr ImGuiSliderFlags LOGARITHMIC = LINEAR | ImGuiSliderFlags_Logarithmic;
constexpr float PANEL_WIDTH = 25, CONTROL_WIDTH = 14; // in heights of the font
constexpr int USUAL_COUNT = 128;                      // the paper's
constexpr float WIDE_RANGE = 1000;                    // has more steps than a slider has pixels

// Returns the number that was picked from a list of names, or -1.
int pick(const char *label, const char *shown, const char *(*name_at)(int)) {
    int picked = -1;
    if (ImGui::BeginCombo(label, shown, ImGuiComboFlags_HeightLarge)) {
        for (int i = 0; name_at(i); i++) {
            picked = ImGui::Selectable(name_at(i)) ? i : picked;
        }
        ImGui::EndCombo();
    }
    return picked;
}

// True when the user has pressed Enter in it. ImGui would miss a tap that fell within one slow frame.
bool submitted(viewer *self, text_field field, const char *label, const char *hint, char *text, size_t size) {
    if (self->wanted_field == field) {
        self->wanted_field = NO_FIELD;
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::InputTextWithHint(label, hint, text, size, ImGuiInputTextFlags_AutoSelectAll);
    const bool done = self->entered && (ImGui::IsItemActive() || ImGui::IsItemDeactivated());
    if (done) {
        ImGui::SetWindowFocus(nullptr);
    }
    return done;
}

bool edit_wind(billow_wind *wind) {
    const bool turned = ImGui::SliderFloat("wind from", &wind->from, 0, 360, "%.0f degrees", LINEAR);
    return ImGui::SliderFloat("wind speed", &wind->speed, 0, 60, "%.1f m/s", LINEAR) || turned;
}

// `owner` is the weather or the layer whose values are listed.
bool edit_values(void *owner, const billow_value_info *(*info_at)(int)) {
    bool changed = false;
    for (int i = 0; const billow_value_info *info = info_at(i); i++) {
        float *value = reinterpret_cast<float *>(static_cast<char *>(owner) + info->offset);
        const bool wide = info->maximum >= WIDE_RANGE;
        const std::string format = std::string(wide ? "%.0f " : "%.2f ") + info->unit;
        changed |= ImGui::SliderFloat(info->name, value, info->minimum, info->maximum, format.c_str(),
                                      wide || info->logarithmic ? LOGARITHMIC : LINEAR);
    }
    return changed;
}

bool edit_layer(billow_layer *layer) {
    const int type = pick("type", billow_cloud_type_name(layer->type), billow_cloud_type_name);
    bool changed = type >= 0;
    if (changed) {
        *layer = billow_layer_defaults(static_cast<billow_cloud_type>(type));
    }
    bool counted = layer->placement == BILLOW_BY_COUNT;
    changed |= counted ? ImGui::SliderInt("count", &layer->count, 0, BILLOW_MAX_COUNT, "%d", LOGARITHMIC)
                       : ImGui::SliderFloat("cover", &layer->cover, 0, 1, "%.2f", LINEAR);
    changed |= edit_values(layer, billow_layer_value_info);
    if (ImGui::Checkbox("by count", &counted)) {
        layer->placement = counted ? BILLOW_BY_COUNT : BILLOW_BY_COVER;
        layer->count = layer->count ? layer->count : USUAL_COUNT;
        changed = true;
    }
    layer->assumed = layer->assumed && !changed;
    ImGui::SameLine();
    changed |= ImGui::Checkbox("own wind", &layer->has_own_wind);
    return (layer->has_own_wind && edit_wind(&layer->wind)) || changed;
}

bool edit_layers(billow_weather *weather) {
    bool changed = false;
    for (int i = 0; i < weather->layer_count; i++) {
        bool kept = true;
        ImGui::PushID(i);
        if (ImGui::CollapsingHeader(billow_cloud_type_name(weather->layers[i].type), &kept,
                                    ImGuiTreeNodeFlags_DefaultOpen)) {
            changed |= edit_layer(&weather->layers[i]);
        }
        ImGui::PopID();
        if (!kept) {
            memmove(&weather->layers[i], &weather->layers[i + 1], (--weather->layer_count - i) * sizeof(billow_layer));
            return true;
        }
    }
    const int added =
        weather->layer_count < BILLOW_MAX_LAYERS ? pick("##add", "add a layer", billow_cloud_type_name) : -1;
    if (added >= 0) {
        weather->layers[weather->layer_count++] = billow_layer_defaults(static_cast<billow_cloud_type>(added));
    }
    return changed || added >= 0;
}

void weather_section(viewer *self) {
    static char metar[BILLOW_MAX_METAR_BYTES];
    const int preset = pick("preset", "keys 1 to 9", billow_preset_name);
    if (preset >= 0) {
        viewer_set_preset(self, billow_preset_name(preset));
    }
    if (submitted(self, METAR_FIELD, "METAR (M)", "EGLL 24012KT 9999 FEW030", metar, sizeof metar)) {
        viewer_set_metar(self, metar);
    }
    billow_weather weather = self->scene.change_count ? billow_sky_weather(self->sky) : self->scene.weather;
    bool changed = edit_wind(&weather.wind);
    changed |= edit_values(&weather, billow_weather_value_info);
    const uint32_t step = 1;
    if (ImGui::InputScalar("seed", ImGuiDataType_U32, &self->scene.seed, &step)) {
        billow_sky_set_seed(self->sky, self->scene.seed);
    }
    if (edit_layers(&weather) || changed) {
        viewer_set_weather(self, &weather);
    }
}

void time_section(viewer *self) {
    float hour = viewer_hour(self);
    if (ImGui::SliderFloat("time of day", &hour, 0, 23.99f, hour < 0 ? "fixed sun" : "%.1f h", LINEAR)) {
        viewer_set_hour(self, hour);
    }
    const billow_bearing sun = billow_sky_almanac(self->sky).sun;
    float azimuth = static_cast<float>(sun.azimuth);
    float elevation = static_cast<float>(sun.elevation);
    const bool turned = ImGui::SliderFloat("sun azimuth", &azimuth, 0, 360, "%.0f degrees", LINEAR);
    if (ImGui::SliderFloat("sun elevation", &elevation, -20, 90, "%.1f degrees", LINEAR) || turned) {
        viewer_set_sun(self, billow_bearing{azimuth, elevation});
    }
    ImGui::SliderFloat("speed of time", &self->time_speed, 1, 3600, "%.0f x", LOGARITHMIC);
    ImGui::Checkbox("paused (P)", &self->paused);
}

void view_section(viewer *self) {
    static char path[BILLOW_MAX_PATH_BYTES];
    for (int method = 0; method < METHOD_COUNT; method++) {
        if (ImGui::RadioButton(viewer_method_name(method), self->method == method)) {
            viewer_set_method(self, static_cast<sky_method>(method));
        }
        ImGui::SameLine();
    }
    ImGui::TextUnformatted("(B)");
    ImGui::Checkbox("outlines (O)", &self->outlines);
    ImGui::SameLine();
    ImGui::Checkbox("fly (F)", &self->flying);
    ImGui::SameLine();
    ImGui::Checkbox("cut (C)", &self->cutting.panel_open);
    if (submitted(self, PATH_FIELD, "load (L)", "or drop a photograph", path, sizeof path)) {
        viewer_open(self, path);
    }
    self->wants_screenshot |= ImGui::Button("screenshot (F2)");
    ImGui::SameLine();
    self->wants_scene_saved |= ImGui::Button("save scene (F3)");
    const billow_gl_stats cost = billow_gl_statistics(self->gl);
    ImGui::Text("frame %.1f ms, sky update %.2f ms", self->frame_ms, self->update_ms);
    ImGui::Text("%d billboards, %d draws, %.1f overdraw", cost.billboards, cost.draw_calls, cost.overdraw);
    ImGui::TextDisabled("WASD move, Q E down and up, drag to look");
}

// At the foot of the window. An error shows even when the panel is hidden.
void show_message(const billow_error &message) {
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos(ImVec2(display.x / 2, display.y - ImGui::GetFontSize()), ImGuiCond_Always, ImVec2(0.5f, 1));
    ImGui::Begin("message", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_AlwaysAutoResize |
                     ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_Tooltip);
    ImGui::PushTextWrapPos(0.8f * display.x);
    ImGui::TextColored(message.status ? ImVec4(1, 0.55f, 0.45f, 1) : ImVec4(1, 1, 1, 1), "%s", message.message);
    ImGui::PopTextWrapPos();
    ImGui::End();
}

void show_tabs(viewer *self) {
    if (!ImGui::BeginTabBar("sections")) {
        return;
    }
    if (ImGui::BeginTabItem("weather", nullptr,
                            self->wanted_field == METAR_FIELD ? ImGuiTabItemFlags_SetSelected : 0)) {
        weather_section(self);
        ImGui::EndTabItem();
    }
    if (ImGui::BeginTabItem("look")) {
        viewer_show_look_section(self);
        ImGui::EndTabItem();
    }
    ImGui::EndTabBar();
}

void show_panel(viewer *self) {
    const float unit = ImGui::GetFontSize();
    ImGui::SetNextWindowPos(ImVec2(unit, unit), ImGuiCond_Once);
    ImGui::SetNextWindowSizeConstraints(ImVec2(PANEL_WIDTH * unit, 0),
                                        ImVec2(PANEL_WIDTH * unit, ImGui::GetIO().DisplaySize.y - 2 * unit));
    if (self->wanted_field != NO_FIELD) {
        ImGui::SetNextWindowCollapsed(false);
        ImGui::SetNextWindowFocus();
    }
    if (ImGui::Begin("Billow (H hides this)", nullptr, ImGuiWindowFlags_AlwaysAutoResize)) {
        ImGui::PushItemWidth(CONTROL_WIDTH * unit);
        view_section(self);
        ImGui::Separator();
        time_section(self);
        show_tabs(self);
        ImGui::PopItemWidth();
    }
    ImGui::End();
}

} // namespace

void viewer_panel_open(viewer *self) {
    // Where a window is measured in points, as on macOS, its size needs no scaling but its font needs more pixels.
    float scale = 1;
    int points = 1;
    int pixels = 1;
    glfwGetWindowContentScale(self->window, &scale, nullptr);
    glfwGetWindowSize(self->window, &points, nullptr);
    glfwGetFramebufferSize(self->window, &pixels, nullptr);
    ImGui::CreateContext();
    ImGuiIO &io = ImGui::GetIO();
    ImFontConfig font;
    font.SizePixels = std::round(13 * scale);
    io.Fonts->AddFontDefault(&font);
    io.FontGlobalScale = static_cast<float>(points) / static_cast<float>(pixels);
    io.IniFilename = nullptr;
    ImGuiStyle &style = ImGui::GetStyle();
    style.WindowRounding = 6;
    style.FrameRounding = style.GrabRounding = 3;
    style.WindowBorderSize = 0;
    style.Colors[ImGuiCol_WindowBg].w = 0.75f;
    style.ScaleAllSizes(scale * io.FontGlobalScale);
    ImGui_ImplGlfw_InitForOpenGL(self->window, true);
    ImGui_ImplOpenGL3_Init("#version 330 core");
}

void viewer_panel_draw(viewer *self) {
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    ImGui::NewFrame();
    if (!self->panel_hidden) {
        show_panel(self);
    }
    if (!self->panel_hidden && self->cutting.panel_open) {
        viewer_show_cutting_panel(self);
    }
    if (*self->message.message && (self->message.status || !self->panel_hidden)) {
        show_message(self->message);
    }
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    self->entered = false;
    self->typing = ImGui::GetIO().WantTextInput;
    self->pointer_on_panel = ImGui::GetIO().WantCaptureMouse;
}

void viewer_panel_close() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
}
