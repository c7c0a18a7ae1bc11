layout(location = 0) in vec4 root;     // and the distance at which it is gone
layout(location = 1) in vec4 form;     // height, width, shape, hue
layout(location = 2) in vec2 standing; // crowding, distance
out vec2 place;
out vec3 sunlight, skylight;
out vec3 leaf, wood, haze_colour;
out vec4 sides;   // the weights of the light from the left, the right, above and the front
out vec4 picture; // its first layer, the weight of the light from behind, its opacity, the share that fades in

void main() {
    bool grass = form.z >= FIRST_GRASS;
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    // From the eye's place and not its direction, so that turning the head turns no tree.
    vec2 front = normalize(eye.xz - root.xz + 1e-4), right = vec2(front.y, -front.x);
    float across = (corner.x - 0.5) * (form.z >= FIRST_SPRUCE && !grass ? 0.56 : 1.0);
    float sway = corner.y * form.x * (grass ? 0.07 : 0.006) * sin(time * 1.7453293 + 0.2 * root.x + 3.0 * form.w);
    // Far ground is coarse, so far trees are planted deeper.
    float sunk = 0.04 * form.x + 0.0006 * standing.y * (1.0 - corner.y);
    vec3 position = root.xyz + vec3(right * (across * abs(form.y) + sway), corner.y * form.x - sunk).xzy;
    place = vec2(0.5 + across * sign(form.y), corner.y);
    gl_Position = project(position);

    vec3 toward = vec3(dot(light_direction.xz, right) * sign(form.y), light_direction.y,
                       dot(light_direction.xz, front));
    vec3 weights = toward * abs(toward);
    sides = max(vec4(-weights.x, weights), 0.0);
    float opacity = 1.0 - smoothstep(0.8 * root.w, root.w, standing.y);
    picture = vec4(2.0 * form.z, max(-weights.z, 0.0), opacity, grass ? 0.3 : 0.01);

    vec2 ground = terrain_place(root.xz);
    vec4 region = textureLod(regions, ground, 0.0);
    float broad = textureLod(grain, BROAD * root.xz, 0.0).r - 0.5;
    vec2 open;
    if (grass) {
        float middling = textureLod(grain, MIDDLING * root.xz, 0.0).r - 0.5;
        vec3 normal = normalize(vec3(-textureLod(relief, ground, 0.0).xy, 1.0).xzy);
        leaf = grassland(region, textureLod(parcels, root.xz / PARCELS_METRES, 0.0), broad, middling) *
               (0.9 + 1.25 * form.w * form.w);
        wood = mix(leaf, STRAW, 0.75);
        open = under_trees(root.xz) * vec2(clamp(dot(normal, light_direction) * 0.9 + 0.3, 0.0, 1.0), 1.0);
    } else {
        float hue = form.w + 1.5 * broad;
        leaf = (form.z >= FIRST_SPRUCE ? SPRUCE : BROADLEAF) *
               mix(vec3(0.7, 0.85, 1.1), vec3(1.3, 1.15, 0.95), hue) * 1.45;
        wood = vec3(0.1, 0.09, 0.07);
        // In a wood, its neighbours shade all but a tree's top.
        open = mix(vec2(1.0), mix(vec2(0.7 * light_direction.y - 0.35, 0.2), vec2(1.05), corner.y), standing.x);
    }
    vec3 through, glow;
    air_before(position - eye, through, glow);
    sunlight = direct * sunlit(root.xyz, corner.y * form.x) * open.x * through;
    skylight = (ambient_on(vec3(0.0, 1.0, 0.0)) + ambient_on(vec3(front, 0.0).xzy)) * 0.8 * region.b * open.y * through;
    haze_colour = glow;
}
