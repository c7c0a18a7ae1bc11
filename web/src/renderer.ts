import { choice, fields, finite, flag, list, mustBe, numbers, refuse, text, whole } from './checks.js';
import { GlSession, type KnownState } from './gl-session.js';
import { passToNumbers, QUALITIES, type Backdrop, type Pass, type Quality } from './pass.js';
import { copyPixels, type CopiedPixels, type Photograph } from './photograph.js';
import { checkSky, type Sky } from './sky.js';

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

export interface EnvironmentOptions {
  /** 0 to 5, in GL's order; all of them by default. */
  face?: number;
  /** True by default. Leave the sun and the moon out of a map that lights a scene which has a direct light too. */
  discs?: boolean;
  pass?: Pass;
}

/** Of the latest draw, with the work of preparing it. */
export interface Statistics {
  drawCalls: number;
  /** Drawn; one that the caches hold is drawn only now and then. */
  billboards: number;
  /** Pixels drawn, over the viewport's. */
  overdraw: number;
  /** Pixels shaded into the cache, over the viewport's. */
  shaded: number;
  gpuBytes: number;
}

/** @internal What an engine's adapter may add. */
export interface Engine {
  /** Puts the state that is slow to ask for at values that it can name. */
  settle(): KnownState;
}

const FACE_COUNT = 6;
const MAX_PIXELS = 16384;
const MAX_VIEWPORT_PIXELS = 2 ** 20;

/** Draws a sky in your WebGL 2 context, and leaves its state as it was. While the context is lost, it draws nothing. */
export class SkyRenderer {
  /** GLSL for your shaders, which defines `billow_cloud_shadow` and `billow_display`, the sky's tone curve. */
  readonly hostGlsl: string;
  /** @internal */
  engine?: Engine;
  /** @internal The option. With another, the next call makes all of its GL objects again. */
  toneCurve?: string;
  /** @internal Counts the times that its GL objects have been given up. */
  generation = 0;

  readonly #sky: Sky;
  readonly #gl: WebGL2RenderingContext;
  readonly #settings: number[];
  /** The C renderer. It is made when first needed, and again after a lost context. */
  #live?: { pointer: number; session: GlSession; toneCurve?: string };
  #photograph: CopiedPixels[] = [];
  #disposed = false;

  constructor(sky: Sky, gl: WebGL2RenderingContext, options: RendererOptions = {}) {
    checkSky(sky);
    if (typeof (gl as Partial<typeof gl> | null)?.texStorage2D !== 'function') mustBe('gl', 'a WebGL 2 context', gl);
    const given = fields(options, 'options', ['quality', 'restoreState', 'toneCurve']);
    const { quality = 'medium', restoreState = true, toneCurve } = given;
    this.toneCurve = toneCurve === undefined ? undefined : text(toneCurve, 'toneCurve');
    this.#settings = [choice(quality, 'quality', QUALITIES), +flag(restoreState, 'restoreState')];
    this.hostGlsl = sky.library.heap.readText(sky.library.call('hostGlsl')[0]);
    this.#sky = sky;
    this.#gl = gl;
    sky.dependants.add(this);
    gl.canvas.addEventListener('webglcontextlost', this.#release);
  }

  /**
   * Draws into the bound framebuffer, within its viewport and scissor, at the far plane. It is cheapest after the
   * opaque scene. The matrices are column-major.
   */
  draw(view: ArrayLike<number>, projection: ArrayLike<number>, pass: Pass = {}): void {
    const matrices = [...numbers(view, 'view', 16), ...numbers(projection, 'projection', 16)];
    this.#call('draw', () => [...this.#passToNumbers(pass), ...matrices]);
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
    const size = [whole(width, 'width', 0, MAX_VIEWPORT_PIXELS), whole(height, 'height', 0, MAX_VIEWPORT_PIXELS)];
    this.#call('prepare', () => [...this.#passToNumbers(pass), ...matrices, ...size]);
  }

  /** Redraws the clouds' shadows on a square around the eye, `width` world units and `pixels` texels across. */
  drawShadows(width: number, pixels: number): Shadows | undefined {
    const size = [finite(width, 'width'), whole(pixels, 'pixels', 1, MAX_PIXELS)];
    const answer = this.#call('drawShadows', () => size);
    const texture = answer && this.#live?.session.find(answer[0]);
    return texture ? { texture, mapping: new Float32Array(answer.subarray(1, 17)) } : undefined;
  }

  /** Draws into level 0 of your cubemap, whose faces are `pixels` across. */
  drawEnvironment(cubemap: WebGLTexture, pixels: number, options: EnvironmentOptions = {}): void {
    if (!(cubemap instanceof WebGLTexture)) mustBe('cubemap', 'a WebGLTexture', cubemap);
    const { face, discs = true, pass = {} } = fields(options, 'options', ['face', 'discs', 'pass']);
    const where = [whole(pixels, 'pixels', 1, MAX_PIXELS), face === undefined ? -1 : whole(face, 'face', 0, 5)];
    const withDiscs = flag(discs, 'discs');
    this.#call('drawEnvironment', (session) => [
      ...this.#passToNumbers(pass, withDiscs),
      session.borrow(cubemap),
      ...where,
    ]);
  }

  /** For the dome and the box. Equirectangular: north in the middle, east to the right, the zenith along the top. */
  setPanorama(panorama: Photograph): void {
    this.#setPhotograph([copyPixels(panorama, 'the panorama')]);
  }

  /** The same from six equal squares, in the usual order: posx, negx, posy, negy, posz, negz. */
  setFaces(faces: readonly Photograph[]): void {
    const given = list(faces, 'faces', FACE_COUNT);
    if (given.length < FACE_COUNT) mustBe('faces', 'a list of 6', faces);
    this.#setPhotograph(given.map((face, i) => copyPixels(face, `faces[${i}]`)));
  }

  statistics(): Statistics {
    this.assertUsable();
    const answer = this.#sky.library.call('statistics', [this.#live?.pointer ?? 0]);
    const [drawCalls, billboards, overdraw, shaded, gpuBytes] = answer;
    return { drawCalls, billboards, overdraw, shaded, gpuBytes };
  }

  /** Frees its GL objects. Any later call but this one is refused. */
  dispose(): void {
    this.#release();
    this.#disposed = true;
    this.#photograph = [];
    this.#sky.dependants.delete(this);
    this.#gl.canvas.removeEventListener('webglcontextlost', this.#release);
  }

  /** @internal */
  assertCanShow(backdrop?: Backdrop): void {
    if ((backdrop === 'dome' || backdrop === 'box') && !this.#photograph.length) {
      refuse(`a ${backdrop} needs a photograph: call setPanorama or setFaces first`);
    }
  }

  /** @internal */
  assertUsable(): void {
    if (this.#disposed) refuse('the renderer or its sky has been disposed of');
  }

  readonly #release = (): void => {
    const live = this.#live;
    this.#live = undefined;
    if (!live) return;
    this.generation++;
    this.#sky.library.gl.use(live.session);
    this.#sky.library.call(this.#gl.isContextLost() ? 'abandonRenderer' : 'destroyRenderer', [live.pointer]);
  };

  #passToNumbers(pass: unknown, discs?: boolean): number[] {
    const values = passToNumbers(pass, discs);
    const { backdrop, output } = pass as Pass;
    if (output !== 'opacity') this.assertCanShow(backdrop);
    return values;
  }

  #setPhotograph(pictures: CopiedPixels[]): void {
    this.#upload(pictures, (values) => this.#call('setPhotograph', () => values));
    this.#photograph = pictures;
  }

  #upload(pictures: CopiedPixels[], send: (values: number[]) => void): void {
    this.assertUsable();
    this.#sky.library.withBytes(
      pictures.map(({ data }) => data),
      (pointers) =>
        send([pictures.length, ...pictures.flatMap(({ width, height }, i) => [width, height, pointers[i]])]),
    );
  }

  #run(session: GlSession, name: string, values: number[]): Float64Array {
    const { library } = this.#sky;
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
    const pointer = this.#sky.library.withBytes(
      curves,
      ([curve = 0]) => this.#run(session, 'createRenderer', [...this.#settings, curve])[0],
    );
    this.#live = { pointer, session, toneCurve };
    if (this.#photograph.length) {
      this.#upload(this.#photograph, (values) => this.#run(session, 'setPhotograph', [pointer, ...values]));
    }
    return this.#live;
  }

  /** Gives nothing if the context is lost, which may happen in the middle. */
  #call(name: string, values: (session: GlSession) => number[]): Float64Array | undefined {
    this.assertUsable();
    if (this.#gl.isContextLost()) return undefined;
    if (this.#live?.toneCurve !== this.toneCurve) this.#release();
    try {
      const { pointer, session } = this.#live ?? this.#start();
      return this.#run(session, name, [pointer, ...values(session)]);
    } catch (error) {
      if (this.#gl.isContextLost()) return undefined;
      throw error;
    }
  }
}
