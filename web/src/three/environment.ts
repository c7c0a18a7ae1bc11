import type { Pass } from '../pass.js';
import type { Light } from '../sky-types.js';
import type { Cubemap } from './host.js';
import { skylightOn } from './lights.js';

const FACE_COUNT = 6;
const NORMALS = [1, -1].flatMap((way) => [0, 1, 2].map((axis) => [0, 0, 0].map((_, i) => (i === axis ? way : 0))));
/** A change of light by this share is about one step of 255 in a middle grey. */
const VISIBLE_CHANGE = 0.015;
/** Exposed light below which no change shows. */
const DARKNESS = 1e-3;

/** A cubemap of the sky that is renewed a face at a time. Three blurs it for rough materials once it is whole. */
export class Environment {
  #drawnInto?: object;
  #facesLeft = 0;
  /** The skylight on each side of a cube when the map was last whole. */
  #shown: number[] = [];

  constructor(readonly cubemap: Cubemap) {
    cubemap.texture.name = 'Billow environment';
  }

  get isRenewing(): boolean {
    return this.#facesLeft > 0;
  }

  startRenewing(): void {
    this.#facesLeft = FACE_COUNT;
  }

  /** Draws the next face that is due. It draws them all if asked, or if the light would otherwise be seen to jump. */
  advance(subject: Pass, light: Light, atOnce: boolean): void {
    const storage = this.cubemap.find();
    if (!storage) return;
    const skylight = NORMALS.flatMap((normal) => skylightOn(light, normal));
    const change = Math.max(...this.#shown.map((shown, i) => Math.abs(skylight[i] - shown) / (shown + DARKNESS)));
    // A new one, at the start or after a lost context, is black.
    atOnce ||= storage !== this.#drawnInto || change > VISIBLE_CHANGE;
    if (change > VISIBLE_CHANGE / 2 && !this.isRenewing) this.startRenewing();
    if (!atOnce && !this.isRenewing) return;
    this.#drawnInto = storage;
    this.#facesLeft = atOnce ? 0 : this.#facesLeft - 1;
    // The sun is the directional light's to give. In the map it would count twice, and flicker between texels.
    this.cubemap.draw(atOnce ? undefined : this.#facesLeft, { ...subject, output: 'hdr', dither: false, discs: false });
    if (this.isRenewing) return;
    this.#shown = skylight;
    this.cubemap.texture.needsPMREMUpdate = true;
  }
}
