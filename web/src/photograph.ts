import { mustBe, refuse, whole } from './checks.js';

/** 8-bit sRGB, four bytes a pixel, rows from the top. An `ImageData` is one. */
export interface Pixels {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array | Uint8ClampedArray;
}

export type Photograph = Pixels | ImageBitmap | HTMLImageElement | HTMLCanvasElement | OffscreenCanvas;

export interface CopiedPixels extends Pixels {
  readonly data: Uint8Array;
}

const LONGEST_SIDE = 16384;

function decode(image: unknown, width: number, height: number, name: string): Uint8ClampedArray {
  const context = new OffscreenCanvas(width, height).getContext('2d') as OffscreenCanvasRenderingContext2D;
  try {
    context.drawImage(image as CanvasImageSource, 0, 0, width, height);
    return context.getImageData(0, 0, width, height).data;
  } catch (cause) {
    refuse(`${name} cannot be read: ${String(cause)}`);
  }
}

export function copyPixels(photograph: unknown, name: string): CopiedPixels {
  if (typeof photograph !== 'object' || !photograph) mustBe(name, 'an image or its pixels', photograph);
  const given = photograph as Record<string, unknown>;
  const width = whole(given.naturalWidth ?? given.width, `the width of ${name}`, 1, LONGEST_SIDE);
  const height = whole(given.naturalHeight ?? given.height, `the height of ${name}`, 1, LONGEST_SIDE);
  const data = 'data' in given ? given.data : decode(photograph, width, height, name);
  if (!(data instanceof Uint8Array || data instanceof Uint8ClampedArray) || data.length !== 4 * width * height) {
    mustBe(`the data of ${name}`, `${4 * width * height} bytes`, data);
  }
  return { width, height, data: new Uint8Array(data) };
}
