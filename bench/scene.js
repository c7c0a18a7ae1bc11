// What every peer is asked to show. Vectors are three's: +X east, +Y up, -Z north.
import { PerspectiveCamera } from 'three';

export const RADIANS = Math.PI / 180;
export const FOV = 60;
export const PITCH = 20;
export const SUN = { azimuth: 120, elevation: 60 };
export const WIND_SPEED = 10;

const level = Math.cos(SUN.elevation * RADIANS);
export const TO_SUN = [
  level * Math.sin(SUN.azimuth * RADIANS),
  Math.sin(SUN.elevation * RADIANS),
  -level * Math.cos(SUN.azimuth * RADIANS),
];

export function makeCamera(width, height, far) {
  const camera = new PerspectiveCamera(FOV, width / height, 1, far);
  camera.position.y = 10;
  return camera;
}

export function turn(camera, yaw) {
  camera.rotation.set(PITCH * RADIANS, -yaw * RADIANS, 0, 'YXZ');
  camera.updateMatrixWorld();
}
