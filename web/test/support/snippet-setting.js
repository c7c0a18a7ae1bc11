// What the manual's snippets take as given.
import * as THREE from 'three';

export { PHOTOGRAPH as photograph } from './pictures.js';

export const renderer = new THREE.WebGLRenderer({ preserveDrawingBuffer: true });
export const scene = new THREE.Scene();
export const camera = new THREE.PerspectiveCamera(60, 2).translateY(2).rotateX(0.3);
export const ground = new THREE.Mesh(new THREE.PlaneGeometry(50, 50), new THREE.MeshLambertMaterial());
export const image = new ImageData(8, 4);
renderer.setSize(128, 64);
scene.add(ground.rotateX(-Math.PI / 2));
camera.updateMatrixWorld();

export const gl = new OffscreenCanvas(128, 64).getContext('webgl2');
export const [seconds, eye] = [1, [0, 2, 0]];
export const [view, projection] = [camera.matrixWorldInverse.elements, camera.projectionMatrix.elements];

/** How much bluer than red the bluest pixel is. */
export function blueness(context) {
  const pixels = new Uint8Array(4 * 128 * 64);
  context.readPixels(0, 0, 128, 64, context.RGBA, context.UNSIGNED_BYTE, pixels);
  return pixels.reduce((most, red, i) => (i % 4 ? most : Math.max(most, pixels[i + 2] - red)), 0);
}
