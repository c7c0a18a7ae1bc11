import type { Material, Object3D } from 'three';
import type { Triple } from '../checks.js';
import type { ShadowMap } from './host.js';
import { isLit } from './receivers.js';

/** A material undoes the light's dimming before it applies its own shadow, so some light must be left. */
const MIN_DIMMING = 1e-3;

/** Keeps the map of the clouds' shadows, and finds the materials that are to read it. */
export class CloudShadows {
  isUsed = false;

  readonly #roots = new Set<WeakRef<Object3D>>();

  constructor(
    readonly map: ShadowMap,
    private readonly width: number,
    private readonly pixels: number,
  ) {}

  /** Returns the share of its strength that the light is to have, for the materials that do not read the map. */
  aim(direction: Triple, transmittance: number): number {
    const dimming = Math.max(transmittance, this.isUsed ? MIN_DIMMING : 0);
    this.map.aim(direction, dimming);
    return dimming;
  }

  redraw(): void {
    this.map.redraw(this.width, this.pixels);
  }

  castOn(receiver: Material | Object3D): void {
    if ('isMaterial' in receiver) this.map.castOn(receiver);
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
      if (material && isLit(material)) this.map.castOn(material);
    };
    root.traverse((each) => {
      const { material } = each as { material?: Material | Material[] };
      if (Array.isArray(material)) material.forEach(cast);
      else cast(material);
    });
  }
}
