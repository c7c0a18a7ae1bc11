import { Cloud, Clouds } from '@pmndrs/vanilla';
import * as THREE from 'three';
import { Sky } from 'three/addons/objects/Sky.js';
import { makeCamera, TO_SUN, turn } from '../scene.js';
import { drift, makeField } from './field.js';

const SEGMENTS = 20;

/** In place of its own picture, which is on a CDN. */
function makePuff() {
  const side = 256;
  const context = new OffscreenCanvas(side, side).getContext('2d');
  THREE.MathUtils.seededRandom(3);
  const random = () => THREE.MathUtils.seededRandom();
  for (let i = 0; i < 90; i++) {
    const [angle, reach, radius] = [2 * Math.PI * random(), 80 * Math.sqrt(random()), 16 + 30 * random()];
    const [x, y] = [side / 2 + reach * Math.cos(angle), side / 2 + reach * Math.sin(angle)];
    context.fillStyle = context.createRadialGradient(x, y, 0, x, y, radius);
    context.fillStyle.addColorStop(0, 'rgb(255 255 255 / 0.3)');
    context.fillStyle.addColorStop(1, 'rgb(255 255 255 / 0)');
    context.fillRect(0, 0, side, side);
  }
  return Object.assign(new THREE.CanvasTexture(context.canvas), { colorSpace: THREE.SRGBColorSpace });
}

/** Three's Sky with its clouds compiled out: a software renderer pays for a branch that is not taken. */
function makeBackdrop() {
  const sky = new Sky();
  const { material } = sky;
  sky.scale.setScalar(1e4);
  material.uniforms.sunPosition.value.fromArray(TO_SUN);
  material.fragmentShader = material.fragmentShader.replace('direction.y > 0.0 && cloudCoverage > 0.0', 'false');
  return sky;
}

export function create(width, height) {
  const renderer = new THREE.WebGLRenderer();
  renderer.setSize(width, height);
  renderer.toneMapping = THREE.ACESFilmicToneMapping;
  renderer.toneMappingExposure = 0.12;
  const backdrop = makeBackdrop();
  const sun = new THREE.DirectionalLight(0xffffff, 30);
  sun.position.fromArray(TO_SUN);
  const scene = new THREE.Scene().add(backdrop, sun, new THREE.HemisphereLight(0xffffff, 0xb0c0d8, 45));
  const camera = makeCamera(width, height, 1e5);
  const texture = makePuff();
  let clouds;
  let field = [];
  let time = 0;
  return {
    gl: renderer.getContext(),
    setAmount(count) {
      clouds?.removeFromParent();
      field = makeField(count);
      clouds = new Clouds({ texture, limit: Math.max(field.length * SEGMENTS, 1), frustumCulled: false });
      for (const cloud of field) {
        const bounds = new THREE.Vector3(cloud.width * 0.4, cloud.height * 0.25, cloud.width * 0.4);
        const size = { volume: cloud.width * 0.7, smallestVolume: 0.4, growth: cloud.width * 0.1 };
        cloud.object = new Cloud({ seed: cloud.variety * 1000, segments: SEGMENTS, bounds, speed: 0.05, ...size });
        clouds.add(cloud.object);
      }
      scene.add(clouds);
    },
    frame(seconds, yaw) {
      turn(camera, yaw);
      for (const cloud of field) {
        drift(cloud, seconds);
        cloud.object.position.set(cloud.east, cloud.up, -cloud.north);
      }
      scene.updateMatrixWorld();
      clouds.update(camera, (time += seconds), seconds);
      renderer.render(scene, camera);
    },
    matte(grey) {
      backdrop.visible = grey === undefined;
      renderer.setClearColor(grey ? 0xffffff : 0);
    },
  };
}
