import { choice, fields, mustBe, numbers, refuse } from '../checks.js';
import { checkEnvironment, Painter, shadowSize, viewportSize, type EnvironmentOptions } from '../painter.js';
import { QUALITIES, type Pass, type Quality } from '../pass.js';
import type { Sky } from '../sky.js';
import { Backend } from './backend.js';
import { DrawList, limitsOf, type Limits } from './draw-list.js';
import { checkTarget, type Target } from './target.js';

export interface GpuRendererOptions {
  /** `medium` by default. */
  quality?: Quality;
}

export interface GpuShadows {
  /** Owned by the renderer. Red is the share of direct light that gets through. */
  texture: GPUTexture;
  /** Column-major. It takes a world position to the texture's x and y. Element 14 is the mean beyond its edges. */
  mapping: Float32Array;
}

const hasMethod = (value: unknown, name: string) =>
  typeof (value as Record<string, unknown> | null)?.[name] === 'function';

/** Draws a sky with your WebGPU device. */
export class GpuSkyRenderer extends Painter {
  readonly #device: GPUDevice;
  readonly #quality: number;
  readonly #limits: Limits;
  #live?: { planner: number; backend: Backend };
  #updates = 0;

  constructor(sky: Sky, device: GPUDevice, options: GpuRendererOptions = {}) {
    super(sky);
    if (!hasMethod(device, 'createRenderPipeline')) mustBe('device', 'a GPUDevice', device);
    const { quality = 'medium' } = fields(options, 'options', ['quality']);
    this.#quality = choice(quality, 'quality', QUALITIES);
    this.#limits = limitsOf(sky.library);
    this.#device = device;
    this.open();
  }

  /**
   * Adds the sky to your pass, at the far plane. It is cheapest after the opaque scene. It sets the viewport, the
   * pipeline, bind groups 0 and 1, vertex buffer 0 and the index buffer. Submit the pass before the sky's next update,
   * and in the same task. The matrices are column-major.
   */
  draw(
    encoder: GPURenderPassEncoder,
    target: Target,
    view: ArrayLike<number>,
    projection: ArrayLike<number>,
    pass: Pass = {},
  ): void {
    if (!hasMethod(encoder, 'setViewport')) mustBe('encoder', 'a GPURenderPassEncoder', encoder);
    const values = this.#cameraToNumbers(view, projection, checkTarget(target), pass);
    if (!values) return;
    const { planner, backend } = this.#start();
    const [isPrepared] = this.sky.library.call('isPrepared', [planner, ...values]);
    if (!isPrepared) backend.runOffscreen(this.#plan('planPrepare', values));
    backend.runInPass(this.#plan('planDraw', values), encoder, target);
  }

  /** Submits a camera's off-screen work, as `draw` otherwise does. With several cameras, prepare all before any draw. */
  prepare(
    view: ArrayLike<number>,
    projection: ArrayLike<number>,
    width: number,
    height: number,
    pass: Pass = {},
  ): void {
    const values = this.#cameraToNumbers(view, projection, viewportSize(width, height), pass);
    if (values) this.#start().backend.runOffscreen(this.#plan('planPrepare', values));
  }

  /** Redraws the clouds' shadows on a square around the eye, `width` world units and `pixels` texels across. */
  drawShadows(width: number, pixels: number): GpuShadows {
    const list = this.#plan('planShadows', shadowSize(width, pixels));
    const { backend } = this.#start();
    backend.runOffscreen(list);
    return { texture: backend.textures.at(list.shadowTexture).texture, mapping: list.shadowMapping };
  }

  /** Draws into level 0 of your cubemap, which needs the usage `RENDER_ATTACHMENT`. */
  drawEnvironment(cubemap: GPUTexture, options: EnvironmentOptions = {}): void {
    if (!hasMethod(cubemap, 'createView')) mustBe('cubemap', 'a GPUTexture', cubemap);
    if (cubemap.depthOrArrayLayers !== 6 || cubemap.width !== cubemap.height) refuse('a cubemap has six square layers');
    if (!(cubemap.usage & GPUTextureUsage.RENDER_ATTACHMENT)) refuse('the cubemap needs the usage RENDER_ATTACHMENT');
    const { where, discs, pass } = checkEnvironment(cubemap.width, options);
    const list = this.#plan('planEnvironment', [...where, ...this.passToNumbers(pass, discs)]);
    this.#start().backend.runOffscreen(list, cubemap);
  }

  /** @internal */
  protected release(): void {
    const live = this.#live;
    this.#live = undefined;
    if (!live) return;
    this.generation++;
    live.backend.dispose();
    this.sky.library.call('destroyPlanner', [live.planner]);
  }

  /** @internal */
  protected sendPhotograph(values: number[]): void {
    this.sky.library.call('setPlannerPhotograph', [this.#start().planner, ...values]);
  }

  /** @internal */
  protected askStatistics(): Float64Array {
    return this.sky.library.call('plannerStatistics', [this.#live?.planner ?? 0]);
  }

  /** Nothing for an empty viewport. */
  #cameraToNumbers(view: unknown, projection: unknown, size: number[], pass: unknown): number[] | undefined {
    this.assertUsable();
    const matrices = [...numbers(view, 'view', 16), ...numbers(projection, 'projection', 16)];
    const values = [...matrices, ...size, ...this.passToNumbers(pass, true, (texture) => this.#borrowDepth(texture))];
    return size.includes(0) ? undefined : values;
  }

  /** The planner needs to know only that there is one. */
  #borrowDepth(given: unknown): number {
    if (!hasMethod(given, 'createView')) mustBe('sceneDepth', 'a GPUTexture', given);
    const texture = given as GPUTexture;
    if (!(texture.usage & GPUTextureUsage.TEXTURE_BINDING)) refuse('sceneDepth needs the usage TEXTURE_BINDING');
    if (texture.sampleCount > 1) refuse('sceneDepth must have one sample for each pixel');
    this.#start().backend.textures.useSceneDepth(texture);
    return 1;
  }

  #start() {
    this.assertUsable();
    const { library, updates } = this.sky;
    if (updates !== this.#updates) this.#live?.backend.memory.endFrame();
    this.#updates = updates;
    if (this.#live) return this.#live;
    const { maxTextureDimension2D: side, minUniformBufferOffsetAlignment: alignment } = this.#device.limits;
    const [planner] = library.call('createPlanner', [this.#quality, side, alignment]);
    this.#live = { planner, backend: new Backend(this.#device, library, this.#limits) };
    if (this.photograph.length) this.withPictures(this.photograph, (values) => this.sendPhotograph(values));
    return this.#live;
  }

  #plan(name: string, values: number[]): DrawList {
    const { planner } = this.#start();
    const { library } = this.sky;
    return new DrawList(library, this.#limits, planner, library.call(name, [planner, ...values]));
  }
}
