// The box and the dome need a photograph. For a fair comparison, it is one of the living sky.
import type { Pixels, SkyObject } from 'billow/three';
import { PerspectiveCamera, SRGBColorSpace, WebGLRenderTarget, type WebGLRenderer } from 'three';

const SIDE = 768;
const QUARTER = Math.PI / 2;
/** Pitch and yaw for east, west, up, down, north and south. */
const FACES = [
  [0, -QUARTER],
  [0, QUARTER],
  [QUARTER, 0],
  [-QUARTER, 0],
  [0, 0],
  [0, Math.PI],
];

export function photographSky(renderer: WebGLRenderer, sky: SkyObject): Pixels[] {
  const target = new WebGLRenderTarget(SIDE, SIDE, { colorSpace: SRGBColorSpace, depthBuffer: false });
  const camera = new PerspectiveCamera(90);
  // Upside down, because GL reads rows from the bottom.
  camera.projectionMatrix.elements[5] *= -1;
  sky.material.toneMapped = false;
  renderer.setRenderTarget(target);
  const faces = FACES.map(([pitch, yaw]) => {
    const data = new Uint8Array(4 * SIDE * SIDE);
    camera.rotation.set(pitch, yaw, 0, 'YXZ');
    renderer.render(sky, camera);
    renderer.readRenderTargetPixels(target, 0, 0, SIDE, SIDE, data);
    return { width: SIDE, height: SIDE, data };
  });
  renderer.setRenderTarget(null);
  sky.material.toneMapped = true;
  target.dispose();
  return faces;
}
