#include "viewer/look_panel.h"

#include "viewer/sky_changes.h"
#include "viewer/stage.h"

#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <string>

namespace {

constexpr float LOOK_CONTROL_WIDTH = 12.5f; // in heights of the font, which leaves room for the longest name

constexpr float DISPLAY_GAMMA = 2.2f;

// A swatch that shows a linear colour as the screen would, and opens a picker. That keeps a strength of more than 1.
bool pick_colour(float colour[3]) {
    const float strength = std::max({colour[0], colour[1], colour[2], 1.0f});
    float shown[3];
    for (int i = 0; i < 3; i++) {
        shown[i] = std::pow(colour[i] / strength, 1 / DISPLAY_GAMMA);
    }
    const bool picked =
        ImGui::ColorEdit3("##swatch", shown,
                          ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_NoOptions);
    for (int i = 0; picked && i < 3; i++) {
        colour[i] = strength * std::pow(shown[i], DISPLAY_GAMMA);
    }
    return picked;
}

bool edit_colour(const char *label, float colour[3], const billow_look_control &control) {
    const float gap = ImGui::GetStyle().ItemInnerSpacing.x;
    ImGui::PushID(label);
    ImGui::BeginGroup();
    bool changed = pick_colour(colour);
    ImGui::SameLine(0, gap);
    ImGui::SetNextItemWidth(ImGui::CalcItemWidth() - ImGui::GetFrameHeight() - gap);
    changed |= ImGui::DragFloat3(label, colour, 0.004f, control.minimum, control.maximum, "%.3f",
                                 ImGuiSliderFlags_AlwaysClamp);
    ImGui::EndGroup();
    ImGui::PopID();
    return changed;
}

bool edit_bearing(const char *label, float bearing[2], const billow_look_control &control) {
    const bool changed = ImGui::DragFloat2(label, bearing, 0.25f, -360, 360, "%.1f", ImGuiSliderFlags_AlwaysClamp);
    bearing[1] = std::min(std::max(bearing[1], control.minimum), control.maximum);
    return changed;
}

bool edit_control(billow_look *look, const billow_look_control &control) {
    std::string label = control.name;
    std::replace(label.begin(), label.end(), '_', ' ');
    void *member = reinterpret_cast<char *>(look) + control.offset;
    auto *numbers = static_cast<float *>(member);
    switch (control.kind) {
    case BILLOW_LOOK_SWITCH:
        return ImGui::Checkbox(label.c_str(), static_cast<bool *>(member));
    case BILLOW_LOOK_COLOR:
        return edit_colour(label.c_str(), numbers, control);
    case BILLOW_LOOK_BEARING:
        return edit_bearing(label.c_str(), numbers, control);
    default:
        const std::string format = control.zero_is_off && *numbers == 0 ? "off" : std::string("%.3g ") + control.unit;
        return ImGui::SliderFloat(label.c_str(), numbers, control.minimum, control.maximum, format.c_str(),
                                  ImGuiSliderFlags_AlwaysClamp | ImGuiSliderFlags_NoRoundToFormat |
                                      (control.logarithmic ? ImGuiSliderFlags_Logarithmic : 0));
    }
}

size_t bytes_of(const billow_look_control &control) {
    return control.kind == BILLOW_LOOK_SWITCH    ? sizeof(bool)
           : control.kind == BILLOW_LOOK_COLOR   ? 3 * sizeof(float)
           : control.kind == BILLOW_LOOK_BEARING ? 2 * sizeof(float)
                                                 : sizeof(float);
}

// True if a right click on the control that was just shown has put it back to natural.
bool reset_control(billow_look *look, const billow_look_control &control) {
    const bool clicked = ImGui::IsItemClicked(ImGuiMouseButton_Right);
    if (clicked) {
        const billow_look natural = billow_look_defaults();
        std::memcpy(reinterpret_cast<char *>(look) + control.offset,
                    reinterpret_cast<const char *>(&natural) + control.offset, bytes_of(control));
    }
    return clicked;
}

const char *style_of(const billow_look &look) {
    for (int i = 0; billow_style_name(i); i++) {
        billow_look styled = look;
        billow_look_apply_style(&styled, billow_style_name(i), nullptr);
        bool same = true;
        for (int at = 0; const billow_look_control *control = billow_look_control_at(at); at++) {
            same = same && !std::memcmp(reinterpret_cast<const char *>(&look) + control->offset,
                                        reinterpret_cast<const char *>(&styled) + control->offset, bytes_of(*control));
        }
        if (same) {
            return billow_style_name(i);
        }
    }
    return "your own";
}

bool pick_style(billow_look *look) {
    bool picked = false;
    if (ImGui::BeginCombo("style", style_of(*look))) {
        for (int i = 0; billow_style_name(i); i++) {
            picked |= ImGui::Selectable(billow_style_name(i)) &&
                      !billow_look_apply_style(look, billow_style_name(i), nullptr);
        }
        ImGui::EndCombo();
    }
    return picked;
}

bool edit_groups(billow_look *look) {
    bool changed = false;
    bool open = false;
    std::string group;
    for (int i = 0; const billow_look_control *control = billow_look_control_at(i); i++) {
        if (group != control->group) {
            group = control->group;
            open = ImGui::CollapsingHeader(group.c_str());
        }
        if (open) {
            changed |= edit_control(look, *control);
            changed |= reset_control(look, *control);
            if (ImGui::IsItemHovered() && !ImGui::IsItemActive()) {
                ImGui::SetTooltip("%s", control->description);
            }
        }
    }
    return changed;
}

void edit_body_pictures(viewer *self) {
    static const char *const labels[] = {"sun picture", "planet picture", "moon picture"};
    static char paths[BILLOW_MOON + 1][BILLOW_MAX_PATH_BYTES];
    if (!ImGui::CollapsingHeader("pictures")) {
        return;
    }
    for (int body = 0; body <= BILLOW_MOON; body++) {
        ImGui::InputTextWithHint(labels[body], "a file's path", paths[body], sizeof paths[body]);
        if (ImGui::IsItemDeactivatedAfterEdit()) {
            viewer_set_body_picture(self, static_cast<billow_body>(body), paths[body]);
        }
        if (!ImGui::IsItemActive()) {
            g_strlcpy(paths[body], self->scene.body_pictures[body], sizeof paths[body]);
        }
    }
}

} // namespace

void viewer_show_look_section(viewer *self) {
    billow_look look = viewer_look(self);
    ImGui::PushItemWidth(LOOK_CONTROL_WIDTH * ImGui::GetFontSize());
    const bool picked = pick_style(&look);
    if (edit_groups(&look) || picked) {
        viewer_stage_look(self, &look);
    }
    edit_body_pictures(self);
    ImGui::TextDisabled("a right click resets a control");
    ImGui::PopItemWidth();
}
