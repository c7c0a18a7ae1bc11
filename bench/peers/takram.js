import { AerialPerspectiveEffect, PrecomputedTexturesLoader } from '@takram/three-atmosphere';
import { CloudsEffect } from '@takram/three-clouds';
import { EffectComposer, EffectPass, RenderPass, ToneMappingEffect, ToneMappingMode } from 'postprocessing';
import * as THREE from 'three';
import { makeCamera, RADIANS, TO_SUN, turn } from '../scene.js';

const ASSETS = '/node_modules/@takram/three-clouds/assets/';
const REPEATING = { wrapS: THREE.RepeatWrapping, wrapT: THREE.RepeatWrapping, wrapR: THREE.RepeatWrapping };

async function loadPicture(name) {
  return Object.assign(await new THREE.TextureLoader().loadAsync(ASSETS + name), REPEATING);
}

function makeVolume(bytes, side, filter) {
  const texture = new THREE.Data3DTexture(bytes, side, side, bytes.length / side ** 2);
  return Object.assign(texture, REPEATING, {
    format: THREE.RedFormat,
    minFilter: filter,
    magFilter: filter,
    needsUpdate: true,
  });
}

async function loadVolume(name, side) {
  return makeVolume(new Uint8Array(await (await fetch(ASSETS + name)).arrayBuffer()), side, THREE.LinearFilter);
}

/** Jimenez's interleaved gradient noise, in place of its blue noise, which is on a CDN. Do not judge its grain. */
function makeNoise() {
  const valueAt = (x, y, z) => (52.9829189 * ((0.06711056 * x + 0.00583715 * y) % 1) + 0.618034 * z) % 1;
  const bytes = new Uint8Array(128 * 128 * 64).map((_, i) => 256 * valueAt(i & 127, (i >> 7) & 127, i >> 14));
  return makeVolume(bytes, 128, THREE.NearestFilter);
}

/** From the scene to the WGS 84 ellipsoid, at 35 N, 30 E. */
function placeOnEarth() {
  const eccentricitySquared = 0.00669438;
  const up = new THREE.Vector3(Math.cos(30 * RADIANS), Math.sin(30 * RADIANS), Math.tan(35 * RADIANS)).normalize();
  const east = new THREE.Vector3(-up.y, up.x, 0).normalize();
  const origin = up.clone().multiplyScalar(6378137 / Math.sqrt(1 - eccentricitySquared * up.z ** 2));
  origin.z *= 1 - eccentricitySquared;
  return new THREE.Matrix4().makeBasis(east, up, east.clone().cross(up)).setPosition(origin);
}

export async function create(width, height, qualityPreset) {
  const renderer = new THREE.WebGLRenderer({ depth: false });
  renderer.setSize(width, height);
  renderer.toneMappingExposure = 10;
  const camera = makeCamera(width, height, 4e5);
  const clouds = new CloudsEffect(camera);
  const air = new AerialPerspectiveEffect(camera, { sky: true });
  const tables = await new PrecomputedTexturesLoader().loadAsync('/node_modules/@takram/three-atmosphere/assets');
  const stbnTexture = makeNoise();
  for (const effect of [clouds, air]) {
    Object.assign(effect, tables, { stbnTexture });
    effect.worldToECEFMatrix.copy(placeOnEarth());
    effect.sunDirection.fromArray(TO_SUN).transformDirection(effect.worldToECEFMatrix);
  }
  Object.assign(clouds, {
    qualityPreset,
    localWeatherTexture: await loadPicture('local_weather.png'),
    turbulenceTexture: await loadPicture('turbulence.png'),
    shapeTexture: await loadVolume('shape.bin', 128),
    shapeDetailTexture: await loadVolume('shape_detail.bin', 32),
  });
  clouds.localWeatherVelocity.set(0.0001, 0);
  clouds.events.addEventListener('change', () => {
    air.overlay = clouds.atmosphereOverlay;
    air.shadow = clouds.atmosphereShadow;
    air.shadowLength = clouds.atmosphereShadowLength;
  });
  const composer = new EffectComposer(renderer, { frameBufferType: THREE.HalfFloatType });
  composer.addPass(new RenderPass(new THREE.Scene(), camera));
  composer.addPass(new EffectPass(camera, clouds, air, new ToneMappingEffect({ mode: ToneMappingMode.AGX })));
  return {
    gl: renderer.getContext(),
    setAmount(coverage) {
      clouds.coverage = coverage;
    },
    frame(seconds, yaw) {
      turn(camera, yaw);
      composer.render(seconds);
    },
    opacities() {
      const halves = new Uint16Array(4 * width * height);
      renderer.readRenderTargetPixels(clouds.cloudsPass.historyRenderTarget, 0, 0, width, height, halves);
      return (pixel) => THREE.DataUtils.fromHalfFloat(halves[4 * pixel + 3]);
    },
  };
}
