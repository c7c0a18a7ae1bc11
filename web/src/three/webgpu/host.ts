// The sky in a WebGPURenderer. That draws a scene in linear light, and tone-maps and encodes the whole frame afterwards.
import { CubeTexture, CustomToneMapping, HalfFloatType, LinearFilter, NoToneMapping } from 'three/webgpu';
import { SRGBColorSpace } from 'three/webgpu';
import type { ArrayCamera, Camera, Color, DirectionalLight, Material, Texture, WebGPURenderer } from 'three/webgpu';
import { refuse } from '../../checks.js';
import type { Pass, Quality } from '../../pass.js';
import type { Sky } from '../../sky.js';
import { isA, type Cubemap, type Host, type ShadowMap } from '../host.js';
import { applyOwnCurve } from '../own-curve.js';
import { webGlDevice, webGpuDevice, type Device, type Viewport } from './devices.js';
import { ownToneMapping } from './host-nodes.js';
import { internalsOf } from './internals.js';
import { NodeShadowMap } from './shadow-map.js';

export class NodeHost implements Host {
  readonly painter: Device['painter'];

  readonly #device: Device;

  constructor(
    sky: Sky,
    private readonly renderer: WebGPURenderer,
    private readonly material: Material,
    quality?: Quality,
  ) {
    if (!renderer.hasInitialized()) refuse('the WebGPURenderer has no device yet: await renderer.init() first');
    this.#device = (internalsOf(renderer).backend.isWebGPUBackend ? webGpuDevice : webGlDevice)(sky, renderer, quality);
    this.painter = this.#device.painter;
  }

  get isLost(): boolean {
    return internalsOf(this.renderer)._isDeviceLost;
  }

  makeCubemap(pixels: number): Cubemap {
    const texture = new CubeTexture(new Array(6).fill({ width: pixels, height: pixels, depth: 1 }) as never[]);
    Object.assign(texture, {
      type: HalfFloatType,
      minFilter: LinearFilter,
      generateMipmaps: false,
      isRenderTargetTexture: true,
    });
    return {
      texture,
      find: () => {
        if (this.isLost) return undefined;
        this.renderer.initTexture(texture);
        return this.#device.objectOf(texture);
      },
      draw: (face, pass) => this.#device.drawFaces(texture, pixels, face, pass),
      dispose: () => {
        texture.dispose();
        this.#device.release?.();
      },
    };
  }

  makeShadowMap(light: DirectionalLight): ShadowMap {
    return new NodeShadowMap(this.#device, light);
  }

  objectOf(texture: Texture): object | undefined {
    return this.#device.objectOf(texture);
  }

  prepare(camera: Camera, pass: Pass): void {
    for (const [{ matrixWorldInverse, projectionMatrix }, { width, height }] of this.#viewsOf(camera)) {
      this.painter.prepare(matrixWorldInverse.elements, projectionMatrix.elements, width, height, this.#suit(pass));
    }
  }

  draw(camera: Camera, pass: Pass): void {
    for (const [view, viewport] of this.#viewsOf(camera)) {
      this.#device.draw(view, viewport, this.#suit(pass), this.material);
    }
  }

  toFogColour(radiance: Color): Color {
    return this.#usesOwnCurve() ? applyOwnCurve(radiance) : radiance;
  }

  shareToneCurve(): void {
    const library = this.renderer.library as unknown as {
      getToneMappingFunction(kind: number): unknown;
      addToneMapping(curve: unknown, kind: number): void;
    };
    const present = library.getToneMappingFunction(CustomToneMapping);
    if (!present) library.addToneMapping(ownToneMapping, CustomToneMapping);
    else if (present !== ownToneMapping) refuse('CustomToneMapping is already in use');
    this.renderer.toneMapping = CustomToneMapping;
  }

  /** Whether the current target is on its way to the screen, and not to the host's own passes. */
  #isShown(): boolean {
    const target = this.renderer.getRenderTarget();
    return !target || isA(target, 'isPostProcessingRenderTarget') || target === this.renderer.getOutputRenderTarget();
  }

  #usesOwnCurve(): boolean {
    return this.#isShown() ? this.renderer.toneMapping === NoToneMapping : !this.material.toneMapped;
  }

  #suit(pass: Pass): Pass {
    const { renderer } = this;
    return {
      ...pass,
      output: this.#usesOwnCurve() ? 'linear' : 'hdr',
      depth: internalsOf(renderer).reversedDepthBuffer ? 'far-is-zero' : 'far-is-one',
      dither: this.#isShown() || renderer.getRenderTarget()?.texture.colorSpace === SRGBColorSpace,
    };
  }

  /** None while three is only compiling. */
  #viewsOf(camera: Camera): [Camera, Viewport][] {
    const three = internalsOf(this.renderer);
    if (three._handleObjectFunction !== three._renderObjectDirect) return [];
    const whole = three._currentRenderContext.viewportValue;
    const views = isA(camera, 'isArrayCamera') ? (camera as ArrayCamera).cameras : [camera];
    const ratio = this.#isShown() ? this.renderer.getPixelRatio() : 1;
    return views.map((view) => {
      const own = view === camera ? undefined : view.viewport?.clone().multiplyScalar(ratio).floor();
      const { x, y, width, height } = own ?? whole;
      return [view, { x, y, width, height }];
    });
  }
}
