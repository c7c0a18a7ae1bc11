import { HalfFloatType, WebGLCubeRenderTarget, type WebGLRenderer } from 'three';
import type { Pass } from '../pass.js';
import type { SkyRenderer } from '../renderer.js';
import type { Light } from '../sky-types.js';
import { skylightOn } from './lights.js';

const FACE_COUNT = 6;
const NORMALS = [1, -1].flatMap((way) => [0, 1, 2].map((axis) => [0, 0, 0].map((_, i) => (i === axis ? way : 0))));
/** A change of light by this share is about one step of 255 in a middle grey. */
const VISIBLE_CHANGE = 0.015;
/** Exposed light below which no change shows. */
const DARKNESS = 1e-3;

/** A cubemap of the sky that is renewed a face at a time. Three blurs it for rough materials once it is whole. */
export class Environment {
  readonly target: WebGLCubeRenderTarget;

  #cubemap?: WebGLTexture;
  #facesLeft = 0;
  /** The skylight on each side of a cube when the map was last whole. */
  #shown: number[] = [];

  constructor(
    private readonly renderer: WebGLRenderer,
    private readonly painter: SkyRenderer,
    pixels: number,
  ) {
    this.target = new WebGLCubeRenderTarget(pixels, {
      type: HalfFloatType,
      depthBuffer: false,
      generateMipmaps: false,
    });
    this.target.texture.name = 'Billow environment';
  }

  get isRenewing(): boolean {
    return this.#facesLeft > 0;
  }

  startRenewing(): void {
    this.#facesLeft = FACE_COUNT;
  }

  /** Draws the next face that is due. It draws them all if asked, or if the light would otherwise be seen to jump. */
  advance(subject: Pass, light: Light, atOnce: boolean): void {
    const { renderer, target } = this;
    if (renderer.getContext().isContextLost()) return;
    renderer.initRenderTarget(target);
    const { __webglTexture: cubemap } = renderer.properties.get(target.texture) as { __webglTexture: WebGLTexture };
    const skylight = NORMALS.flatMap((normal) => skylightOn(light, normal));
    const change = Math.max(...this.#shown.map((shown, i) => Math.abs(skylight[i] - shown) / (shown + DARKNESS)));
    // A new one, at the start or after a lost context, is black.
    atOnce ||= cubemap !== this.#cubemap || change > VISIBLE_CHANGE;
    if (change > VISIBLE_CHANGE / 2 && !this.isRenewing) this.startRenewing();
    if (!atOnce && !this.isRenewing) return;
    this.#cubemap = cubemap;
    this.#facesLeft = atOnce ? 0 : this.#facesLeft - 1;
    const pass: Pass = { ...subject, output: 'hdr', dither: false };
    const face = atOnce ? undefined : this.#facesLeft;
    // The sun is the directional light's to give. In the map it would count twice, and flicker between texels.
    this.painter.drawEnvironment(cubemap, target.width, { face, discs: false, pass });
    if (this.isRenewing) return;
    this.#shown = skylight;
    target.texture.needsPMREMUpdate = true;
  }
}
