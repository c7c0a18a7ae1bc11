#include "cameras.h"

#include <math.h>

/* Null if that view is hidden. */
static value editor_camera(int index) {
    value viewport = CALL(godot_singleton("EditorInterface"), "get_editor_viewport_3d", godot_int(index));
    const bool is_shown = godot_as_bool(CALL(CALL(viewport, "get_parent"), "is_visible_in_tree"));
    return is_shown ? CALL(viewport, "get_camera_3d") : godot_null();
}

static value main_camera(value node) {
    return godot_is_editor() ? editor_camera(0) : CALL(CALL(node, "get_viewport"), "get_camera_3d");
}

void locate_main_camera(value node, double eye[3], float ahead[3]) {
    value camera = main_camera(node);
    if (godot_is_alive(camera) && godot_as_bool(CALL(camera, "is_inside_tree"))) {
        value transform = CALL(camera, "get_camera_transform");
        godot_as_point(godot_get(transform, "origin"), eye);
        godot_as_numbers(godot_get(godot_get(transform, "basis"), "z"), ahead, 3);
        for (int i = 0; i < 3; i++) {
            ahead[i] = -ahead[i];
        }
    }
}

static void read_matrix(value projection, float matrix[16]) {
    for (int column = 0; column < 4; column++) {
        godot_as_numbers(godot_at(projection, column), &matrix[4 * column], 4);
    }
}

/* Godot gives an orthogonal camera's sky a perspective that it does not tell us, so that one gets the cubemap. */
static bool read_camera(value camera, view_camera *read) {
    if (!godot_is_a(camera, "Camera3D") || !godot_as_bool(CALL(camera, "is_inside_tree")) ||
        godot_same(godot_get(camera, "projection"), godot_constant("Camera3D", "PROJECTION_ORTHOGONAL"))) {
        return false;
    }
    value viewport = CALL(camera, "get_viewport");
    float size[2];
    float stretch[2];
    godot_as_numbers(godot_get(CALL(viewport, "get_visible_rect"), "size"), size, 2);
    godot_as_numbers(CALL(CALL(viewport, "get_stretch_transform"), "get_scale"), stretch, 2);
    const float scale = (float)godot_as_float(godot_get(viewport, "scaling_3d_scale"));
    read->width = (int)lroundf(size[0] * stretch[0] * scale);
    read->height = (int)lroundf(size[1] * stretch[1] * scale);
    read_matrix(CONSTRUCT(GODOT_PROJECTION, CALL(CALL(camera, "get_camera_transform"), "affine_inverse")), read->view);
    read_matrix(CALL(camera, "get_camera_projection"), read->projection);
    return read->width > 0 && read->height > 0;
}

static value listed_camera(value node, value entry) {
    value path = godot_convert(entry, GODOT_NODE_PATH);
    return path ? CALL(node, "get_node_or_null", path) : entry;
}

int read_cameras(value node, value extra_paths, view_camera cameras[MAX_VIEWS]) {
    const bool is_editor = godot_is_editor();
    const int candidates = is_editor ? MAX_VIEWS : 1 + godot_size(extra_paths);
    const int mark = godot_mark();
    int count = 0;
    for (int i = 0; i < candidates && count < MAX_VIEWS; i++) {
        value camera = i == 0      ? main_camera(node)
                       : is_editor ? editor_camera(i)
                                   : listed_camera(node, godot_at(extra_paths, i - 1));
        count += read_camera(camera, &cameras[count]);
        godot_release(mark);
    }
    return count;
}
