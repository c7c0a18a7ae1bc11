import { useThree } from '@react-three/fiber';
import { Color, LinearSRGBColorSpace, Vector3, type Scene } from 'three';
import type { Sky } from '../sky.js';

/** In linear colours. A matte surface has the radiance `albedo * (direct * cos * transmittance + ambient)`. */
export interface SkyLight {
  /** Toward the sun, or at night the moon. */
  readonly direction: Vector3;
  /** Its colour, before clouds. */
  readonly direct: Color;
  /** The share of that which the clouds let through to the camera. */
  transmittance: number;
  /** Skylight on a surface that faces up. */
  readonly ambient: Color;
  /** The mean colour of the horizon. */
  readonly haze: Color;
  /** At distance d, `exp(-hazeDensity * d)` of a surface is left. */
  hazeDensity: number;
}

const lights = new WeakMap<Scene, SkyLight>();

function lightOf(scene: Scene): SkyLight {
  let light = lights.get(scene);
  if (!light) {
    const [direct, ambient, haze] = [new Color(0), new Color(0), new Color(0)];
    light = { direction: new Vector3(0, 1, 0), direct, transmittance: 1, ambient, haze, hazeDensity: 0 };
    lights.set(scene, light);
  }
  return light;
}

/** @internal */
export function publishLight(scene: Scene, sky: Sky): void {
  const [light, now] = [lightOf(scene), sky.light()];
  light.direction.fromArray(now.direction);
  for (const key of ['direct', 'ambient', 'haze'] as const) light[key].setRGB(...now[key], LinearSRGBColorSpace);
  light.transmittance = sky.transmittance();
  light.hazeDensity = now.hazeDensity;
}

/**
 * The light of the `<Sky>` in this scene, which is black until there is one. It is always the same object, changed in
 * place before each frame: read it in `useFrame`, or give its vector and colours to a shader as uniforms.
 */
export function useSkyLight(): SkyLight {
  return lightOf(useThree((state) => state.scene));
}
