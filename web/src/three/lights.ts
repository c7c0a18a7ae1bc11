// The sky's light in three's terms. Three's intensities are irradiances, which are pi times Billow's.
import { Color, FogExp2, LinearSRGBColorSpace, Vector3, type DirectionalLight, type HemisphereLight } from 'three';
import type { Triple } from '../checks.js';
import type { Light } from '../sky-types.js';

const aim = new Vector3();
const place = new Vector3();

/** The light circles its target. */
export function driveLight(lamp: DirectionalLight, { direction, direct }: Light, transmittance: number): void {
  const peak = Math.max(...direct, Number.MIN_VALUE);
  lamp.color.setRGB(direct[0] / peak, direct[1] / peak, direct[2] / peak, LinearSRGBColorSpace);
  lamp.intensity = Math.PI * peak * transmittance;
  lamp.target.getWorldPosition(aim);
  place.fromArray(direction).multiplyScalar(distanceOf(lamp)).add(aim);
  lamp.position.copy(lamp.parent ? lamp.parent.worldToLocal(place) : place);
}

/** Halfway through its shadow camera's range, so that the target and what is around it can cast shadows. */
function distanceOf({ shadow: { camera } }: DirectionalLight): number {
  return (camera.near + camera.far) / 2 || 1;
}

export function skylightOn({ harmonics }: Light, [x, y, z]: readonly number[]): Triple {
  const basis = [1, y, z, x, x * y, y * z, 3 * z * z - 1, x * z, x * x - y * y];
  const inChannel = (channel: number) => basis.reduce((sum, term, i) => sum + term * harmonics[i][channel], 0);
  return [0, 1, 2].map((channel) => Math.max(inChannel(channel), 0)) as Triple;
}

export function driveSkylight(lamp: HemisphereLight, light: Light, up: readonly number[]): void {
  const down = up.map((part) => -part);
  lamp.position.fromArray(up);
  lamp.color.setRGB(...light.ambient, LinearSRGBColorSpace);
  lamp.groundColor.setRGB(...skylightOn(light, down), LinearSRGBColorSpace);
  lamp.intensity = Math.PI;
}

/** Three mixes fog in after tone mapping, so the colour that matches the sky depends on where a frame is going. */
export class Haze extends FogExp2 {
  readonly radiance = new Color();

  constructor(toTarget: (radiance: Color) => Color) {
    super(0);
    const shown = new Color();
    Object.defineProperty(this, 'color', { get: () => toTarget(shown.copy(this.radiance)), enumerable: true });
  }
}
