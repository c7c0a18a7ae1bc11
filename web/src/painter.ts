// What the renderers for WebGL and for WebGPU have in common.
import { fields, finite, flag, list, mustBe, refuse, whole } from './checks.js';
import { passToNumbers, type Backdrop, type NameOf, type Pass } from './pass.js';
import { copyPixels, type CopiedPixels, type Photograph } from './photograph.js';
import { checkSky, type Sky } from './sky.js';

export interface EnvironmentOptions {
  /** 0 to 5, for +X, -X, +Y, -Y, +Z and -Z; all of them by default. */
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

const FACE_COUNT = 6;
const MAX_PIXELS = 16384;
const MAX_VIEWPORT_PIXELS = 2 ** 20;

/** @internal */
export function viewportSize(width: unknown, height: unknown): number[] {
  return [whole(width, 'width', 0, MAX_VIEWPORT_PIXELS), whole(height, 'height', 0, MAX_VIEWPORT_PIXELS)];
}

/** @internal */
export function shadowSize(width: unknown, pixels: unknown): number[] {
  return [finite(width, 'width'), whole(pixels, 'pixels', 1, MAX_PIXELS)];
}

/** @internal `where` is the size and the face, as the C takes them. */
export function checkEnvironment(pixels: unknown, options: unknown) {
  const { face, discs = true, pass = {} } = fields(options, 'options', ['face', 'discs', 'pass']);
  const where = [whole(pixels, 'pixels', 1, MAX_PIXELS), face === undefined ? -1 : whole(face, 'face', 0, 5)];
  return { where, discs: flag(discs, 'discs'), pass };
}

export abstract class Painter {
  /** @internal Counts the times that its objects on the GPU have been given up. */
  generation = 0;
  /** @internal */
  protected readonly sky: Sky;
  /** @internal */
  protected photograph: CopiedPixels[] = [];

  #disposed = false;

  /** @internal A subclass calls `open` once it has checked its own arguments. */
  constructor(sky: Sky) {
    checkSky(sky);
    this.sky = sky;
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
    const [drawCalls, billboards, overdraw, shaded, gpuBytes] = this.askStatistics();
    return { drawCalls, billboards, overdraw, shaded, gpuBytes };
  }

  /** Frees what it holds on the GPU. Any later call but this one is refused. */
  dispose(): void {
    this.release();
    this.#disposed = true;
    this.sky.dependants.delete(this);
  }

  /** @internal It may follow `dispose`, while the sky lives. */
  open(): void {
    if (this.sky.isDisposed) refuse('the renderer or its sky has been disposed of');
    this.#disposed = false;
    this.sky.dependants.add(this);
  }

  /** @internal */
  assertCanShow(backdrop?: Backdrop): void {
    if ((backdrop === 'dome' || backdrop === 'box') && !this.photograph.length) {
      refuse(`a ${backdrop} needs a photograph: call setPanorama or setFaces first`);
    }
  }

  /** @internal */
  protected assertUsable(): void {
    if (this.#disposed) refuse('the renderer or its sky has been disposed of');
  }

  /** @internal */
  protected passToNumbers(pass: unknown, discs?: boolean, nameOf?: NameOf): number[] {
    const values = passToNumbers(pass, discs, nameOf);
    const { backdrop, output } = pass as Pass;
    if (output !== 'opacity') this.assertCanShow(backdrop);
    return values;
  }

  /** @internal Has the pictures in the module's memory while `send` runs. */
  protected withPictures(pictures: CopiedPixels[], send: (values: number[]) => void): void {
    this.sky.library.withBytes(
      pictures.map(({ data }) => data),
      (pointers) =>
        send([pictures.length, ...pictures.flatMap(({ width, height }, i) => [width, height, pointers[i]])]),
    );
  }

  /** @internal Gives up all that is on the GPU. The next call makes it again. */
  protected abstract release(): void;
  /** @internal */
  protected abstract sendPhotograph(values: number[]): void;
  /** @internal */
  protected abstract askStatistics(): Float64Array;

  #setPhotograph(pictures: CopiedPixels[]): void {
    this.assertUsable();
    this.withPictures(pictures, (values) => this.sendPhotograph(values));
    this.photograph = pictures;
  }
}
