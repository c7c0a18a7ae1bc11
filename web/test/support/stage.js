// In the browser: small scenes, and ways to compare their pictures.
import * as Billow from 'billow/three';
import * as THREE from 'three';

export { Billow, THREE };
export * from './any-value.js';

export const [WIDTH, HEIGHT] = [160, 96];

export function makeCamera(pitch = 20, aspect = WIDTH / HEIGHT) {
  const camera = new THREE.PerspectiveCamera(60, aspect, 0.5, 2000);
  camera.position.y = 2;
  camera.rotation.set(THREE.MathUtils.degToRad(pitch), 0, 0, 'YXZ');
  camera.updateMatrixWorld();
  return camera;
}

/** RGBA, with rows from the bottom. */
export function readCanvas(gl) {
  const pixels = new Uint8Array(4 * gl.drawingBufferWidth * gl.drawingBufferHeight);
  gl.readPixels(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  return pixels;
}

/** A sky in a three.js scene. Unless asked, it uses no cache, so that pictures do not depend on earlier ones. */
export async function makeStage({ rendering, weather, quality = 'reference', pitch, ...options } = {}) {
  const renderer = new THREE.WebGLRenderer(rendering);
  renderer.setSize(WIDTH, HEIGHT);
  const sky = await Billow.Sky.create({ clouds: 'small', weather });
  const object = new Billow.SkyObject(sky, renderer, { quality, ...options });
  const scene = new THREE.Scene().add(object);
  const camera = makeCamera(pitch);
  const gl = renderer.getContext();
  function shoot(time = 0) {
    object.update(time, camera);
    renderer.render(scene, camera);
    return readCanvas(gl);
  }
  return { renderer, gl, sky, object, scene, camera, shoot };
}

/** A sky in a bare context. */
export async function makePainter({ sky: skyOptions = { clouds: 'small' }, size = [WIDTH, HEIGHT], ...options } = {}) {
  const gl = new OffscreenCanvas(...size).getContext('webgl2', { antialias: false, stencil: true });
  const sky = await Billow.Sky.create(skyOptions);
  const painter = new Billow.SkyRenderer(sky, gl, { quality: 'reference', ...options });
  const camera = makeCamera(20, size[0] / size[1]);
  const matrices = [camera.matrixWorldInverse.elements, camera.projectionMatrix.elements];
  function shoot(pass) {
    painter.draw(...matrices, pass);
    return readCanvas(gl);
  }
  return { gl, sky, painter, matrices, shoot };
}

/** A card in front of the camera that covers the left half of the view. */
export function addCard({ scene, camera }, material, distance = 10) {
  const card = new THREE.Mesh(new THREE.PlaneGeometry(2 * distance, 2 * distance), material);
  card.position.set(-distance, 0, -distance).applyMatrix4(camera.matrixWorld);
  card.quaternion.copy(camera.quaternion);
  scene.add(card);
  return card;
}

export function addGround({ scene }, material, side = 100) {
  const ground = new THREE.Mesh(new THREE.PlaneGeometry(side, side).rotateX(-Math.PI / 2), material);
  scene.add(ground);
  return ground;
}

export const pixelAt = (pixels, x, y) => [...pixels.subarray(4 * (y * WIDTH + x), 4 * (y * WIDTH + x) + 3)];
export const leftHalf = (pixels) => pixels.filter((_, i) => (i >> 2) % WIDTH < WIDTH / 2 - 1);
export const rightHalf = (pixels) => pixels.filter((_, i) => (i >> 2) % WIDTH > WIDTH / 2);

/** The mean, in steps of 255, leaving alpha out. */
export function difference(a, b) {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += i % 4 === 3 ? 0 : Math.abs(a[i] - b[i]);
  return sum / Math.ceil(0.75 * a.length);
}

export function solidImage(width, height, colour) {
  return { width, height, data: new Uint8Array(4 * width * height).map((_, i) => [...colour, 255][i % 4]) };
}

export async function loseContext(gl, meanwhile) {
  const extension = gl.getExtension('WEBGL_lose_context');
  const next = (name) => new Promise((resolve) => gl.canvas.addEventListener(name, resolve, { once: true }));
  gl.canvas.addEventListener('webglcontextlost', (event) => event.preventDefault());
  const lost = next('webglcontextlost');
  extension.loseContext();
  meanwhile();
  await lost;
  await new Promise((resolve) => setTimeout(resolve));
  meanwhile();
  const restored = next('webglcontextrestored');
  extension.restoreContext();
  await restored;
}

/** The GL objects that are made from now on and not deleted. */
export function trackObjects(gl) {
  const alive = new Set();
  for (const kind of ['Buffer', 'Framebuffer', 'Program', 'Sampler', 'Shader', 'Texture', 'VertexArray']) {
    const [create, destroy] = [gl[`create${kind}`].bind(gl), gl[`delete${kind}`].bind(gl)];
    gl[`create${kind}`] = (...values) => [...alive.add(create(...values))].at(-1);
    gl[`delete${kind}`] = (object) => {
      alive.delete(object);
      destroy(object);
    };
  }
  return alive;
}
