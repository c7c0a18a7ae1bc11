// Three scenes for one WebGPURenderer: Billow, three's SkyMesh, and nothing, which costs what three adds to any frame.
import { Sky, SkyObject } from 'billow/three/webgpu';
import { SkyMesh } from 'three/addons/objects/SkyMesh.js';
import { ACESFilmicToneMapping, Scene, WebGPURenderer } from 'three/webgpu';
import { makeCamera, SUN, TO_SUN, turn, WIND_SPEED } from './scene.js';

const FRAME_SECONDS = 1 / 60;
const [WIDTH, HEIGHT] = [1280, 720];

const renderer = await new WebGPURenderer().init();
renderer.setSize(WIDTH, HEIGHT);
renderer.toneMapping = ACESFilmicToneMapping;
const { device } = renderer.backend;
const camera = makeCamera(WIDTH, HEIGHT, 1e5);

const object = new SkyObject(await Sky.create({ sun: SUN, weather: { wind: { speed: WIND_SPEED } } }), renderer);
const mesh = new SkyMesh();
mesh.scale.setScalar(1e4);
mesh.sunPosition.value.fromArray(TO_SUN);
const scenes = { Billow: new Scene().add(object), SkyMesh: new Scene().add(mesh), 'An empty scene': new Scene() };
let [seconds, yaw] = [0, 0];

export const names = Object.keys(scenes);
export const adapter = `${device.adapterInfo.vendor} ${device.adapterInfo.architecture}`;

/** Milliseconds for each frame, finished on the device. The canvas is not in the page, so the compositor stays out. */
export async function time(name, frames, degreesPerSecond) {
  const times = [];
  while (times.length < frames) {
    const start = performance.now();
    if (name === 'Billow') {
      turn(camera, (yaw += degreesPerSecond * FRAME_SECONDS));
      object.update((seconds += FRAME_SECONDS), camera);
    }
    renderer.render(scenes[name], camera);
    await device.queue.onSubmittedWorkDone();
    times.push(performance.now() - start);
  }
  return times;
}
