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
export async function makeStage({ rendering, weather, seed, quality = 'reference', pitch, ...options } = {}) {
  const renderer = new THREE.WebGLRenderer(rendering);
  renderer.setSize(WIDTH, HEIGHT);
  const sky = await Billow.Sky.create({ clouds: 'small', weather, seed });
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

/** The linear colour in the middle of the view. */
export function radianceSeen({ renderer, scene, camera }) {
  const target = new THREE.WebGLRenderTarget(1, 1, { type: THREE.FloatType });
  const pixel = new Float32Array(4);
  renderer.setRenderTarget(target);
  renderer.render(scene, camera);
  renderer.readRenderTargetPixels(target, 0, 0, 1, 1, pixel);
  renderer.setRenderTarget(null);
  target.dispose();
  return [...pixel.subarray(0, 3)];
}

/** The green radiance that the environment gives a white floor. Three's own blur takes seconds without a GPU. */
export function floorUnderEnvironment({ renderer, gl, object }) {
  const { environment } = object;
  const side = environment.image[0].width;
  const [framebuffer, pixels] = [gl.createFramebuffer(), new Float32Array(4 * side * side)];
  const cubemap = renderer.properties.get(environment).__webglTexture;
  let sum = 0;
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, framebuffer);
  for (const face of [0, 1, 2, 4, 5]) {
    const target = gl.TEXTURE_CUBE_MAP_POSITIVE_X + face;
    gl.framebufferTexture2D(gl.READ_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, target, cubemap, 0);
    gl.readPixels(0, 0, side, side, gl.RGBA, gl.FLOAT, pixels);
    for (let i = 0; i < side * side; i++) {
      const [s, t] = [i % side, Math.floor(i / side)].map((texel) => (2 * texel + 1) / side - 1);
      sum += (pixels[4 * i + 1] * (face === 2 ? 1 : Math.max(-t, 0))) / (1 + s * s + t * t) ** 2;
    }
  }
  gl.deleteFramebuffer(framebuffer);
  return (4 * sum) / (Math.PI * side * side);
}

/** A time at which the origin is well inside sunlight, and one for shade; or, given `placeOf`, two places at time 0. */
export function findSunAndShade(sky, placeOf) {
  const found = {};
  for (let step = -3000; step < 3000 && Object.keys(found).length < 2; step += 20) {
    const [x, y, z] = placeOf?.(step) ?? [0, 0, 0];
    sky.update(placeOf ? 0 : step, [x, y, z]);
    const shares = [-50, 0, 50].flatMap((dx) => [-50, 0, 50].map((dz) => sky.transmittance([x + dx, y, z + dz])));
    // An eye there must find the same. The last of each is kept, so that one shadow map holds both.
    shares.push(sky.transmittance());
    if (shares.every((share) => share > 0.97)) found.sun = step;
    if (shares.every((share) => share < 0.05)) found.shade = step;
  }
  if (Object.keys(found).length < 2) throw new Error('the sky has no patch of sun, or none of shade');
  return found;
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
