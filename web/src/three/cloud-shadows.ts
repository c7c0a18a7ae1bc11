import { ExternalTexture, Matrix4, Vector3, type DirectionalLight, type Material, type Object3D } from 'three';
import type { Triple } from '../checks.js';
import type { SkyRenderer } from '../renderer.js';
import { isLit, readShadows, type ShadowSource } from './shadow-hook.js';

/** A material undoes the light's dimming before it applies its own shadow, so some light must be left. */
const MIN_DIMMING = 1e-3;

/** The map of the clouds' shadows, and the materials that read it. */
export class CloudShadows {
  isUsed = false;

  readonly #source: ShadowSource;
  readonly #roots = new Set<WeakRef<Object3D>>();

  constructor(
    private readonly painter: SkyRenderer,
    lamp: DirectionalLight,
    private readonly width: number,
    private readonly pixels: number,
  ) {
    const colour = lamp.color.clone();
    this.#source = {
      glsl: painter.hostGlsl,
      values: {
        billowShadows: new ExternalTexture(),
        billowMapping: new Matrix4(),
        billowLightDirection: new Vector3(),
        billowDimming: 1,
        // Read as the frame is drawn, since the host may have scaled the light after the update.
        get billowLightColour() {
          return colour.copy(lamp.color).multiplyScalar(lamp.intensity);
        },
      },
    };
  }

  /** Returns the share of its strength that the light is to have, for the materials that do not read the map. */
  aim(direction: Triple, transmittance: number): number {
    const { values } = this.#source;
    values.billowLightDirection.fromArray(direction);
    return (values.billowDimming = Math.max(transmittance, this.isUsed ? MIN_DIMMING : 0));
  }

  redraw(): void {
    const { values } = this.#source;
    const shadows = this.painter.drawShadows(this.width, this.pixels);
    values.billowShadows.sourceTexture = shadows?.texture ?? null;
    if (shadows) values.billowMapping.fromArray(shadows.mapping);
  }

  /** Leaves the materials to the lights alone. */
  clear(): void {
    this.#roots.clear();
    this.#source.values.billowShadows.sourceTexture = null;
    this.#source.values.billowLightDirection.set(0, 0, 0);
  }

  castOn(receiver: Material | Object3D): void {
    if ('isMaterial' in receiver) readShadows(receiver, this.#source);
    else {
      if (![...this.#roots].some((root) => root.deref() === receiver)) this.#roots.add(new WeakRef(receiver));
      this.#castUnder(receiver);
    }
    if (!this.isUsed) this.redraw();
    this.isUsed = true;
  }

  /** Three tells nobody of a new material or of a new descendant, so they have to be looked for. */
  findNewMaterials(): void {
    for (const reference of this.#roots) {
      const root = reference.deref();
      if (root) this.#castUnder(root);
      else this.#roots.delete(reference);
    }
  }

  #castUnder(root: Object3D): void {
    const cast = (material?: Material) => {
      if (material && isLit(material)) readShadows(material, this.#source);
    };
    root.traverse((each) => {
      const { material } = each as { material?: Material | Material[] };
      if (Array.isArray(material)) material.forEach(cast);
      else cast(material);
    });
  }
}
