// Instance 0 is the sun and instance 1 the moon, each on a square that holds its glare.

const float DISC_RADIUS = 0.00465; // radians

void main() {
    bool moon = gl_InstanceID == 1;
    vec3 middle = moon ? moon_direction : sun_direction;
    vec3 right = normalize(vec3(-middle.z, 0.0, middle.x + 1e-6));
    vec3 up = cross(right, middle);
    // The moon is drawn half as large again as it is, which is nearer to how people remember it.
    float radius = moon ? 1.5 * DISC_RADIUS : DISC_RADIUS;
    kind = vec2(moon, moon ? 12.0 : 44.0);
    place = (vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0) * kind.y;
    vec3 corner = middle + (place.x * right + place.y * up) * radius;
    corner = middle.y < horizon_sine - 0.02 ? vec3(0.0) : corner;
    vec3 ray = normalize(corner + vec3(0.0, 1e-9, 0.0));
    ray.y = mix(ray.y, max(ray.y, middle.y), falloff(0.0, -0.01, horizon_sine)); // from aloft the air's rim is far brighter
    sky = sky_radiance(normalize(mix(ray, middle, 0.5)));
    disc = moon ? moon_disc : sun_disc;
    // Haze's narrow forward peak, which the sky's mesh is too coarse for, and a lens's own glare.
    float haze = min(whole_haze_depth(middle.y + 0.06), 1.5);
    glare = disc * (moon ? 0.05 : 3.2e-4 + 1.3e-3 * haze);
    sun_on_moon = vec3(dot(sun_direction, right), dot(sun_direction, up), -dot(sun_direction, middle));
    above_horizon = (corner.y - horizon_sine) / radius;
    gl_Position = to_clip * vec4(corner, 1.0);
}
