import { Sky, SkyObject } from 'billow/three';
import { ACESFilmicToneMapping, Scene, WebGLRenderer } from 'three';
import { makeCamera, SUN, turn, WIND_SPEED } from '../scene.js';

export async function create(width, height) {
  const renderer = new WebGLRenderer();
  renderer.setSize(width, height);
  renderer.toneMapping = ACESFilmicToneMapping;
  const sky = await Sky.create({ sun: SUN, weather: { wind: { speed: WIND_SPEED } } });
  const object = new SkyObject(sky, renderer);
  const scene = new Scene().add(object);
  const camera = makeCamera(width, height, 1e5);
  let time = 0;
  return {
    gl: renderer.getContext(),
    setAmount(cover) {
      sky.jumpWeather({ cover });
      time = 0;
    },
    frame(seconds, yaw) {
      turn(camera, yaw);
      object.update((time += seconds), camera);
      renderer.render(scene, camera);
    },
    matte(grey) {
      object.backdrop = grey === undefined ? 'atmosphere' : 'none';
      renderer.setClearColor(grey ? 0xffffff : 0);
    },
  };
}
