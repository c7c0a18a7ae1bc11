import { HalfFloatType, WebGLCubeRenderTarget, type WebGLRenderer } from 'three';
import type { Pass } from '../pass.js';
import type { SkyRenderer } from '../renderer.js';

const FACE_COUNT = 6;

/** A cubemap of the sky that is renewed a face at a time. Three blurs it for rough materials once it is whole. */
export class Environment {
  readonly target: WebGLCubeRenderTarget;

  #cubemap?: WebGLTexture;
  #facesLeft = 0;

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

  /** Draws the next face that is due, or all of them. */
  advance(subject: Pass, atOnce: boolean): void {
    const { renderer, target } = this;
    if (renderer.getContext().isContextLost()) return;
    renderer.initRenderTarget(target);
    const { __webglTexture: cubemap } = renderer.properties.get(target.texture) as { __webglTexture: WebGLTexture };
    // A new one, at the start or after a lost context, is black.
    atOnce ||= cubemap !== this.#cubemap;
    if (!atOnce && !this.isRenewing) return;
    this.#cubemap = cubemap;
    this.#facesLeft = atOnce ? 0 : this.#facesLeft - 1;
    const pass: Pass = { ...subject, output: 'hdr', dither: false };
    const face = atOnce ? undefined : this.#facesLeft;
    // The sun is the directional light's to give. In the map it would count twice, and flicker between texels.
    this.painter.drawEnvironment(cubemap, target.width, { face, discs: false, pass });
    if (!this.isRenewing) target.texture.needsPMREMUpdate = true;
  }
}
