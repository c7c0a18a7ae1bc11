// A tree turned to the light and laid along the ground, with room round its foot for the sky that it hides.
layout(location = 0) in vec4 root;
layout(location = 1) in vec4 form;
layout(location = 2) in vec2 standing;
out vec3 place;
out vec2 from_foot;
out float opacity;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    vec2 away = -normalize(light_direction.xz + 1e-5), right = vec2(away.y, -away.x);
    float fall = -dot(textureLod(relief, terrain_place(root.xz), 0.0).xy, away);
    float level = length(light_direction.xz), radius = 0.5 * abs(form.y);
    float stretch = form.x * level / max(light_direction.y - fall * level, 0.12);
    // A crown has depth, which a picture lacks: under a high sun, its shade is still round.
    float whole = length(vec2(stretch, 1.7 * radius)), start = 0.5 * (stretch - whole);
    vec2 offset = vec2((2.0 * corner.x - 1.0) * radius, mix(-radius, start + whole, corner.y));
    place = vec3(0.5 + 0.5 * offset.x / radius, (offset.y - start) / whole, 2.0 * form.z + 1.0);
    from_foot = offset / radius;
    opacity = 1.0 - smoothstep(0.8 * root.w, root.w, standing.y);
    gl_Position = vec4(tree_shade_place(root.xz + right * offset.x + away * offset.y), 0.0, 1.0);
}
