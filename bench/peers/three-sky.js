import { ACESFilmicToneMapping, Scene, WebGLRenderer } from 'three';
import { Sky } from 'three/addons/objects/Sky.js';
import { makeCamera, TO_SUN, turn } from '../scene.js';

export function create(width, height) {
  const renderer = new WebGLRenderer();
  renderer.setSize(width, height);
  renderer.toneMapping = ACESFilmicToneMapping;
  renderer.toneMappingExposure = 0.12;
  const sky = new Sky();
  sky.scale.setScalar(1e4);
  const { material } = sky;
  const { uniforms, fragmentShader } = material;
  uniforms.sunPosition.value.fromArray(TO_SUN);
  uniforms.cloudScale.value = 0.0007;
  uniforms.cloudDensity.value = 0.7;
  const scene = new Scene().add(sky);
  const camera = makeCamera(width, height, 1e5);
  return {
    gl: renderer.getContext(),
    setAmount(coverage) {
      uniforms.cloudCoverage.value = coverage;
      uniforms.time.value = 0;
    },
    frame(seconds, yaw) {
      turn(camera, yaw);
      uniforms.time.value += seconds;
      renderer.render(scene, camera);
    },
    // Its clouds cannot be drawn alone, so the shader is made to give out their opacity.
    matte(grey) {
      const asMatte = fragmentShader
        .replace('void main() {', 'void main() { float opacity = 0.0;')
        .replace('texColor = mix( texColor, aerialCloud, alpha );', 'opacity = alpha;')
        .replace('#include <colorspace_fragment>', `gl_FragColor = vec4(vec3(${grey}.0 * (1.0 - opacity)), 1.0);`);
      material.fragmentShader = grey === undefined ? fragmentShader : asMatte;
      material.needsUpdate = true;
    },
  };
}
