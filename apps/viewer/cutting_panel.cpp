#include "viewer/cutting_panel.h"

#include "viewer/clouds.h"
#include "viewer/cutting.h"

#define IMGUI_DEFINE_MATH_OPERATORS
#include <imgui.h>
#include <imgui_internal.h>

#include <string>

namespace {

// Shares of the window, and heights of the font.
constexpr float PANEL_SHARE = 0.36f, PHOTOGRAPH_SHARE = 0.45f, NARROWEST_PANEL = 22, TILE_HEIGHT = 4.5f;
// Pixels. A shorter drag is a click.
constexpr float MIN_DRAG = 6;
constexpr ImU32 KEPT = IM_COL32(255, 214, 102, 255);
constexpr ImU32 SHADOW = IM_COL32(0, 0, 0, 90), INK = IM_COL32(20, 27, 39, 255), SKY_BLUE = IM_COL32(70, 120, 190, 255);

ImTextureID texture_id(GLuint texture) {
    return reinterpret_cast<ImTextureID>(static_cast<uintptr_t>(texture));
}

ImVec2 point(const double xy[2]) {
    return {static_cast<float>(xy[0]), static_cast<float>(xy[1])};
}

ImRect fitted(const billow_image &image, const ImRect &room) {
    const ImVec2 size(static_cast<float>(image.width), static_cast<float>(image.height));
    const ImVec2 half = size * (ImMin(room.GetWidth() / size.x, room.GetHeight() / size.y) / 2);
    return {room.GetCenter() - half, room.GetCenter() + half};
}

ImRect on_screen(const ImRect &frame, const ImRect &box) {
    return {frame.Min + box.Min * frame.GetSize(), frame.Min + box.Max * frame.GetSize()};
}

ImRect box_of(const billow_found_cloud &cloud) {
    return {point(cloud.origin.box), point(cloud.origin.box + 2)};
}

void outline(const ImRect &box, ImU32 colour, float thickness) {
    ImGui::GetWindowDrawList()->AddRect(box.Min, box.Max, SHADOW, 0, 0, thickness + 2);
    ImGui::GetWindowDrawList()->AddRect(box.Min, box.Max, colour, 0, 0, thickness);
}

void show_number(ImVec2 corner, int index) {
    const std::string text = std::to_string(index + 1);
    const ImVec2 padding(3, 1);
    ImGui::GetWindowDrawList()->AddRectFilled(corner, corner + ImGui::CalcTextSize(text.c_str()) + padding * 2, KEPT);
    ImGui::GetWindowDrawList()->AddText(corner + padding, INK, text.c_str());
}

// Marks the clouds that were cut. Returns the smallest place that was passed over and holds the pointer, or null.
const billow_found_cloud *show_findings(const viewer *self, const ImRect &frame) {
    const cloud_list &list = self->own.list;
    const billow_found_cloud *pointed = nullptr;
    for (const billow_found_cloud *each = list.passed_over; each < list.passed_over + list.passed_over_count; each++) {
        if (each->origin.photograph == self->cutting.request.path) {
            const ImRect box = on_screen(frame, box_of(*each));
            const bool smaller = !pointed || box_of(*each).GetArea() < box_of(*pointed).GetArea();
            pointed = smaller && box.Contains(point(self->cursor)) ? each : pointed;
        }
    }
    for (int i = 0; i < list.count; i++) {
        if (list.clouds[i].found.origin.photograph == self->cutting.request.path) {
            const ImRect box = on_screen(frame, box_of(list.clouds[i].found));
            outline(box, KEPT, 2);
            show_number(box.Min, i);
        }
    }
    return pointed;
}

// By the window's own record of the button, since ImGui sees the pointer only once in each slow frame.
ImRect dragged_box(const viewer *self, const ImRect &frame) {
    const ImVec2 from = point(self->pressed_at);
    const ImVec2 to = ImClamp(point(self->dragged_to), frame.Min, frame.Max);
    return {(ImMin(from, to) - frame.Min) / frame.GetSize(), (ImMax(from, to) - frame.Min) / frame.GetSize()};
}

void cut_box(viewer *self, ImRect box) {
    box.ClipWithFull(ImRect(0, 0, 1, 1));
    viewer_cut_box(self, billow_cut_box{box.Min.x, box.Min.y, box.Max.x, box.Max.y});
}

void photograph_section(viewer *self) {
    const cutting_state &cutting = self->cutting;
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 room(ImGui::GetContentRegionAvail().x, PHOTOGRAPH_SHARE * ImGui::GetIO().DisplaySize.y);
    ImRect frame = fitted(cutting.photograph, ImRect(corner, corner + room));
    frame.TranslateY(corner.y - frame.Min.y);
    ImGui::InvisibleButton("photograph", ImVec2(room.x, ImMax(frame.GetHeight(), 1.0f)));
    ImGui::GetWindowDrawList()->AddImage(texture_id(cutting.thumbnail), frame.Min, frame.Max);
    const billow_found_cloud *pointed = show_findings(self, frame);
    if (cutting.job && cutting.request.has_pick) {
        const billow_cut_box &pick = cutting.request.pick;
        outline(on_screen(frame, ImRect(pick.left, pick.top, pick.right, pick.bottom)), IM_COL32_WHITE, 2);
    }

    const ImRect box = dragged_box(self, frame);
    const ImVec2 dragged = on_screen(frame, box).GetSize();
    const bool is_box = frame.Contains(point(self->pressed_at)) && ImMin(dragged.x, dragged.y) >= MIN_DRAG;
    if (ImGui::IsItemDeactivated() && is_box) {
        cut_box(self, box);
    } else if (ImGui::IsItemDeactivated() && pointed && ImMax(dragged.x, dragged.y) < MIN_DRAG) {
        cut_box(self, box_of(*pointed));
    } else if (ImGui::IsItemActive() && is_box) {
        outline(on_screen(frame, box), IM_COL32_WHITE, 2);
    } else if (ImGui::IsItemHovered() && pointed) {
        outline(on_screen(frame, box_of(*pointed)), IM_COL32_WHITE, 2);
        ImGui::SetTooltip("passed over: %s\nclick to cut it", pointed->reason);
    }

    if (cutting.job) {
        const guint more = cutting.waiting.length;
        const std::string text = more ? "cutting; " + std::to_string(more) + " more to do" : "cutting";
        ImGui::ProgressBar(viewer_cutting_progress(self), ImVec2(room.x, 0), text.c_str());
    } else {
        ImGui::AlignTextToFramePadding();
        ImGui::TextUnformatted("Click a cloud, or drag a box round it.");
    }
}

// True if the user takes it out.
bool show_tile(const listed_cloud &cloud, int index, ImVec2 size) {
    const ImRect tile(ImGui::GetCursorScreenPos(), ImGui::GetCursorScreenPos() + size);
    const ImRect frame = fitted(cloud.found.picture, ImRect(tile.Min + ImVec2(2, 2), tile.Max - ImVec2(2, 2)));
    ImGui::GetWindowDrawList()->AddRectFilled(tile.Min, tile.Max, SKY_BLUE, ImGui::GetStyle().FrameRounding);
    ImGui::GetWindowDrawList()->AddImage(texture_id(cloud.thumbnail), frame.Min, frame.Max);
    show_number(tile.Min, index);
    ImGui::PushID(index);
    ImGui::BeginGroup();
    ImGui::Dummy(size);
    const ImVec2 cross(ImGui::GetFrameHeight(), ImGui::GetFrameHeight());
    ImGui::SetCursorScreenPos(ImVec2(tile.Max.x - cross.x, tile.Min.y));
    const bool removed = ImGui::Button("x", cross);
    if (ImGui::IsItemHovered()) {
        ImGui::SetTooltip("take it out");
    }
    ImGui::EndGroup();
    ImGui::PopID();
    return removed;
}

void clouds_section(viewer *self) {
    const cloud_list &list = self->own.list;
    const float height = TILE_HEIGHT * ImGui::GetFontSize();
    const float gap = ImGui::GetStyle().ItemSpacing.y;
    const float room = ImGui::GetContentRegionAvail().x + gap;
    const int columns = ImMax(static_cast<int>(room / (1.5f * height)), 1);
    int removed = -1;
    for (int i = 0; i < list.count; i++) {
        if (i % columns) {
            ImGui::SameLine(0, gap);
        }
        const ImVec2 size(ImFloor(room / static_cast<float>(columns) - gap), height);
        removed = show_tile(list.clouds[i], i, size) ? i : removed;
    }
    if (removed >= 0) {
        viewer_remove_cloud(self, removed);
    }
    bool shown = self->own.shown;
    if (ImGui::Checkbox("in the sky", &shown)) {
        viewer_show_own_clouds(self, shown);
    }
    ImGui::SameLine();
    bool as_photographed = self->scene.art.as_photographed;
    if (ImGui::Checkbox("as photographed", &as_photographed)) {
        viewer_set_as_photographed(self, as_photographed);
    }
    if (ImGui::Button("save the set (F4)")) {
        viewer_save_own_clouds(self);
    }
    ImGui::SameLine();
    ImGui::TextDisabled("%s", *self->own.saved_in ? self->own.saved_in : "not saved");
}

} // namespace

void viewer_show_cutting_panel(viewer *self) {
    const float unit = ImGui::GetFontSize();
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    const float width = ImFloor(ImMax(PANEL_SHARE * display.x, NARROWEST_PANEL * unit));
    ImGui::SetNextWindowPos(ImVec2(display.x - unit - width, unit));
    ImGui::SetNextWindowSizeConstraints(ImVec2(width, 0), ImVec2(width, display.y - 2 * unit));
    if (ImGui::Begin("Your clouds (C)", &self->cutting.panel_open, ImGuiWindowFlags_AlwaysAutoResize)) {
        if (self->cutting.thumbnail) {
            photograph_section(self);
        } else {
            ImGui::TextWrapped("Drop a photograph of clouds on the window, or press L and type its name.");
        }
        if (self->own.list.count) {
            clouds_section(self);
        }
    }
    ImGui::End();
}
