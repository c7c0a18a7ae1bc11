// Three's own Reflector, which sees the sky as it does any object, under ripples.
import { CircleGeometry, Color, type ShaderMaterial } from 'three';
import { Reflector } from 'three/addons/objects/Reflector.js';

const RADIUS = 5000;

const shader = {
  name: 'Lake',
  uniforms: { color: { value: null }, tDiffuse: { value: null }, textureMatrix: { value: null }, time: { value: 0 } },
  vertexShader: /* glsl */ `
    uniform mat4 textureMatrix;
    varying vec4 mirrored;
    varying vec3 place;

    void main() {
      mirrored = textureMatrix * vec4(position, 1.0);
      place = (modelMatrix * vec4(position, 1.0)).xyz;
      gl_Position = projectionMatrix * viewMatrix * vec4(place, 1.0);
    }`,
  fragmentShader: /* glsl */ `
    uniform sampler2D tDiffuse;
    uniform vec3 color;
    uniform float time;
    varying vec4 mirrored;
    varying vec3 place;

    void main() {
      float steepness = normalize(cameraPosition - place).y;
      float swell = sin(dot(place.xz, vec2(0.05, 0.031)) + 0.3 * time) + sin(dot(place.xz, vec2(-0.083, 0.06)));
      vec2 phases = vec2(dot(place.xz, vec2(0.21, 0.83)), dot(place.xz, vec2(-0.47, 1.13))) + 2.0 * swell;
      vec2 ripples = sin(phases + time * vec2(1.3, 1.7)) / (1.0 + 2.0 * fwidth(phases));
      vec2 bend = vec2(0.004, 0.009) * (ripples.x + 0.6 * ripples.y) * sqrt(steepness);
      vec3 reflection = texture2D(tDiffuse, mirrored.xy / mirrored.w + bend).rgb;
      float fresnel = 0.1 + 0.8 * pow(1.0 - steepness, 4.0);
      gl_FragColor = vec4(mix(color, reflection, fresnel), 1.0);
      #include <tonemapping_fragment>
      #include <colorspace_fragment>
    }`,
};

const DEEP_WATER = new Color(0.02, 0.05, 0.055);

export class Lake extends Reflector {
  constructor() {
    super(new CircleGeometry(RADIUS, 24), { shader });
    this.rotateX(-Math.PI / 2);
  }

  update(seconds: number, skylight: Color): void {
    const { uniforms } = this.material as ShaderMaterial;
    uniforms.time.value = seconds;
    (uniforms.color.value as Color).copy(DEEP_WATER).multiply(skylight);
  }
}
