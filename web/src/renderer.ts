import { choice, fields, flag, mustBe, numbers, text } from './checks.js';
import { GlSession, type KnownState } from './gl-session.js';
import { checkEnvironment, Painter, shadowSize, viewportSize, type EnvironmentOptions } from './painter.js';
import { QUALITIES, type Pass, type Quality } from './pass.js';
import type { Sky } from './sky.js';

export interface RendererOptions {
  /** `medium` by default. */
  quality?: Quality;
  /** True by default. A host that sets all of its state before each draw can save a dozen slow queries. */
  restoreState?: boolean;
  /**
   * In place of Billow's own: GLSL that defines `vec3 host_display(vec3 radiance, vec4 values)`, from exposed radiance
   * and the pass's `toneValues` to sRGB-encoded colour. It may call `billow_display`.
   */
  toneCurve?: string;
}

export interface Shadows {
  /** Owned by the renderer. Red is the share of direct light that gets through. */
  texture: WebGLTexture;
  /** Column-major, for `billow_cloud_shadow`. */
  mapping: Float32Array;
}

/** @internal What an engine's adapter may add. */
export interface Engine {
  /** Puts the state that is slow to ask for at values that it can name. */
  settle(): KnownState;
}

/** Draws a sky in your WebGL 2 context, and leaves its state as it was. While the context is lost, it draws nothing. */
export class SkyRenderer extends Painter {
  /** GLSL for your shaders, which defines `billow_cloud_shadow` and `billow_display`, the sky's tone curve. */
  readonly hostGlsl: string;
  /** @internal */
  engine?: Engine;
  /** @internal The option. With another, the next call makes all of its GL objects again. */
  toneCurve?: string;

  readonly #gl: WebGL2RenderingContext;
  readonly #settings: number[];
  /** The C renderer. It is made when first needed, and again after a lost context. */
  #live?: { pointer: number; session: GlSession; toneCurve?: string };

  constructor(sky: Sky, gl: WebGL2RenderingContext, options: RendererOptions = {}) {
    super(sky);
    if (typeof (gl as Partial<typeof gl> | null)?.texStorage2D !== 'function') mustBe('gl', 'a WebGL 2 context', gl);
    const given = fields(options, 'options', ['quality', 'restoreState', 'toneCurve']);
    const { quality = 'medium', restoreState = true, toneCurve } = given;
    this.toneCurve = toneCurve === undefined ? undefined : text(toneCurve, 'toneCurve');
    this.#settings = [choice(quality, 'quality', QUALITIES), +flag(restoreState, 'restoreState')];
    this.hostGlsl = sky.library.heap.readText(sky.library.call('hostGlsl')[0]);
    this.#gl = gl;
    this.open();
  }

  /**
   * Draws into the bound framebuffer, within its viewport and scissor, at the far plane. It is cheapest after the
   * opaque scene. The matrices are column-major.
   */
  draw(view: ArrayLike<number>, projection: ArrayLike<number>, pass: Pass = {}): void {
    const matrices = [...numbers(view, 'view', 16), ...numbers(projection, 'projection', 16)];
    this.#call('draw', (session) => [...this.#withSceneDepth(pass, session), ...matrices]);
  }

  /**
   * Optional. Does a camera's off-screen work, for a viewport of this size. Call it after the sky's update and before
   * you clear your target; `draw` then switches no framebuffer, which is slow on phones and headsets.
   */
  prepare(
    view: ArrayLike<number>,
    projection: ArrayLike<number>,
    width: number,
    height: number,
    pass: Pass = {},
  ): void {
    const matrices = [...numbers(view, 'view', 16), ...numbers(projection, 'projection', 16)];
    const size = viewportSize(width, height);
    this.#call('prepare', (session) => [...this.#withSceneDepth(pass, session), ...matrices, ...size]);
  }

  /** Redraws the clouds' shadows on a square around the eye, `width` world units and `pixels` texels across. */
  drawShadows(width: number, pixels: number): Shadows | undefined {
    const size = shadowSize(width, pixels);
    const answer = this.#call('drawShadows', () => size);
    const texture = answer && this.#live?.session.find(answer[0]);
    return texture ? { texture, mapping: new Float32Array(answer.subarray(1, 17)) } : undefined;
  }

  /** Draws into level 0 of your cubemap, whose faces are `pixels` across. */
  drawEnvironment(cubemap: WebGLTexture, pixels: number, options: EnvironmentOptions = {}): void {
    if (!(cubemap instanceof WebGLTexture)) mustBe('cubemap', 'a WebGLTexture', cubemap);
    const { where, discs, pass } = checkEnvironment(pixels, options);
    this.#call('drawEnvironment', (session) => [...this.passToNumbers(pass, discs), session.borrow(cubemap), ...where]);
  }

  /** @internal */
  protected release(): void {
    const live = this.#live;
    this.#live = undefined;
    if (!live) return;
    this.generation++;
    this.#gl.canvas.removeEventListener('webglcontextlost', this.#onLoss);
    this.sky.library.gl.use(live.session);
    this.sky.library.call(this.#gl.isContextLost() ? 'abandonRenderer' : 'destroyRenderer', [live.pointer]);
  }

  /** @internal */
  protected sendPhotograph(values: number[]): void {
    this.#call('setPhotograph', () => values);
  }

  /** @internal */
  protected askStatistics(): Float64Array {
    return this.sky.library.call('statistics', [this.#live?.pointer ?? 0]);
  }

  readonly #onLoss = () => this.release();

  #run(session: GlSession, name: string, values: number[]): Float64Array {
    const { library } = this.sky;
    session.knownState = this.engine?.settle();
    library.gl.use(session);
    return session.during(() => library.call(name, values));
  }

  #start() {
    const { toneCurve } = this;
    const session = new GlSession(this.#gl);
    // Either lets the cache hold an output other than `display`.
    this.#gl.getExtension('EXT_color_buffer_float');
    this.#gl.getExtension('EXT_color_buffer_half_float');
    const curves = toneCurve === undefined ? [] : [new TextEncoder().encode(`${toneCurve}\0`)];
    const pointer = this.sky.library.withBytes(
      curves,
      ([curve = 0]) => this.#run(session, 'createRenderer', [...this.#settings, curve])[0],
    );
    this.#live = { pointer, session, toneCurve };
    this.#gl.canvas.addEventListener('webglcontextlost', this.#onLoss);
    if (this.photograph.length) {
      this.withPictures(this.photograph, (values) => this.#run(session, 'setPhotograph', [pointer, ...values]));
    }
    return this.#live;
  }

  #withSceneDepth(pass: unknown, session: GlSession): number[] {
    return this.passToNumbers(pass, true, (texture) =>
      texture instanceof WebGLTexture ? session.borrow(texture) : mustBe('sceneDepth', 'a WebGLTexture', texture),
    );
  }

  /** Gives nothing if the context is lost, which may happen in the middle. */
  #call(name: string, values: (session: GlSession) => number[]): Float64Array | undefined {
    this.assertUsable();
    if (this.#gl.isContextLost()) return undefined;
    if (this.#live?.toneCurve !== this.toneCurve) this.release();
    try {
      const { pointer, session } = this.#live ?? this.#start();
      return this.#run(session, name, [pointer, ...values(session)]);
    } catch (error) {
      if (this.#gl.isContextLost()) return undefined;
      throw error;
    }
  }
}
