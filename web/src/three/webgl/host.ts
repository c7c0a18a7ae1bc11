// The sky in a WebGLRenderer.
import { CustomToneMapping, HalfFloatType, SRGBColorSpace, Vector4, WebGLCubeRenderTarget } from 'three';
import type { ArrayCamera, Camera, Color, DirectionalLight, Material, Texture, WebGLRenderer } from 'three';
import type { Pass, Quality } from '../../pass.js';
import { SkyRenderer } from '../../renderer.js';
import type { Sky } from '../../sky.js';
import { isA, type Cubemap, type Host, type ShadowMap } from '../host.js';
import { ThreeEngine } from './engine.js';
import { WebGLShadowMap } from './shadow-map.js';
import { applyTones, installToneCurve, isEncoded, toneCurveFor, tonesFor, type Tones } from './tone-mapping.js';

export class WebGLHost implements Host {
  readonly painter: SkyRenderer;

  #tones: Tones;

  constructor(
    sky: Sky,
    private readonly renderer: WebGLRenderer,
    private readonly material: Material,
    quality?: Quality,
  ) {
    this.painter = new SkyRenderer(sky, renderer.getContext() as WebGL2RenderingContext, { quality });
    this.#tones = tonesFor(renderer, true, null);
    this.painter.engine = new ThreeEngine(renderer);
    this.painter.toneCurve = toneCurveFor(this.#tones);
  }

  get isLost(): boolean {
    return this.renderer.getContext().isContextLost();
  }

  makeCubemap(pixels: number): Cubemap {
    const { renderer, painter } = this;
    const target = new WebGLCubeRenderTarget(pixels, {
      type: HalfFloatType,
      depthBuffer: false,
      generateMipmaps: false,
    });
    const name = () => this.objectOf(target.texture);
    return {
      texture: target.texture,
      find: () => {
        if (this.isLost) return undefined;
        renderer.initRenderTarget(target);
        return name();
      },
      draw: (face, pass) => painter.drawEnvironment(name(), pixels, { face, pass }),
      dispose: () => target.dispose(),
    };
  }

  makeShadowMap(light: DirectionalLight): ShadowMap {
    return new WebGLShadowMap(this.painter, light);
  }

  objectOf(texture: Texture): WebGLTexture {
    return (this.renderer.properties.get(texture) as { __webglTexture: WebGLTexture }).__webglTexture;
  }

  prepare(camera: Camera, pass: Pass): void {
    const whole = this.renderer.getCurrentViewport(new Vector4());
    for (const view of isA(camera, 'isArrayCamera') ? (camera as ArrayCamera).cameras : [camera]) {
      const { width, height } = (view !== camera && view.viewport) || whole;
      const matrices = [view.matrixWorldInverse.elements, view.projectionMatrix.elements] as const;
      this.painter.prepare(...matrices, Math.trunc(width), Math.trunc(height), this.#suit(pass));
    }
  }

  draw(camera: Camera, pass: Pass): void {
    this.painter.draw(camera.matrixWorldInverse.elements, camera.projectionMatrix.elements, this.#suit(pass));
  }

  toFogColour(radiance: Color): Color {
    return applyTones(radiance, tonesFor(this.renderer, this.material.toneMapped), this.renderer.toneMappingExposure);
  }

  shareToneCurve(): void {
    installToneCurve(this.painter.hostGlsl);
    this.renderer.toneMapping = CustomToneMapping;
  }

  /** Suits the painter and the pass to the current target. */
  #suit(pass: Pass): Pass {
    const { renderer } = this;
    const tones = tonesFor(renderer, this.material.toneMapped);
    const output = tones.operator === undefined ? 'hdr' : isEncoded(tones) ? 'display' : 'linear';
    if (
      output !== 'hdr' &&
      (tones.operator !== this.#tones.operator || tones.colourSpace !== this.#tones.colourSpace)
    ) {
      this.#tones = tones;
      this.painter.toneCurve = toneCurveFor(tones);
    }
    return {
      ...pass,
      output,
      depth: renderer.state.buffers.depth.getReversed() ? 'far-is-zero' : 'far-is-one',
      clipRange: renderer.state.buffers.depth.getReversed() ? 'zero-to-one' : 'minus-one-to-one',
      dither: output === 'display' || renderer.getRenderTarget()?.texture.colorSpace === SRGBColorSpace,
      toneValues: [renderer.toneMappingExposure, 0, 0, 0],
    };
  }
}
