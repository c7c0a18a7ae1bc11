// The long work, which runs in a worker where there is one. Its inputs have been checked.
import { BillowError } from '../checks.js';
import { compile, Exchange, instantiate } from '../exchange.js';
import { Heap } from '../heap.js';
import { copyPixels, type CopiedPixels } from '../photograph.js';
import { CLOUD_KINDS, type Box, type Cut, type CutCloud, type Rejection } from './types.js';

/** A picture that is ours to hand to another thread. */
export type Handed = CopiedPixels | ImageBitmap;

export interface CutJob {
  photograph: Handed;
  mask?: Handed;
  matte: boolean;
  picks: number[][];
}

export interface PackJob {
  parts: ({ picture: Handed; kind: number } | { set: Uint8Array })[];
}

export type Job = CutJob | PackJob;
export type Progress = (share: number) => void;

/** The largest canvas that every browser has. A cloud keeps only about 1,024 pixels a side in any case. */
const MAX_DECODED_PIXELS = 4096 ** 2;
const LONGEST_DECODED_SIDE = 16384;

async function pixelsOf(picture: Handed, name: string): Promise<CopiedPixels> {
  if ('data' in picture) return picture;
  const { width, height } = picture;
  const scale = Math.min(
    Math.sqrt(MAX_DECODED_PIXELS / (width * height)),
    LONGEST_DECODED_SIDE / Math.max(width, height),
  );
  const [resizeWidth, resizeHeight] = [width, height].map((side) => Math.floor(side * scale) || 1);
  const resizing = { resizeWidth, resizeHeight, resizeQuality: 'high' } as const;
  return copyPixels(scale < 1 ? await createImageBitmap(picture, resizing) : picture, name);
}

const boxOf = ([left, top, right, bottom]: Float64Array): Box => [left, top, right, bottom];

function readCloud(library: Exchange, index: number): CutCloud {
  const answer = library.call('cloud', [index]);
  const [pointer, width, height, kind, quality] = answer.subarray(4);
  const data = new Uint8ClampedArray(library.heap.u8.subarray(pointer, pointer + 4 * width * height));
  return { picture: { width, height, data }, kind: CLOUD_KINDS[kind], box: boxOf(answer), quality };
}

function readRejection(library: Exchange, index: number): Rejection {
  const answer = library.call('rejection', [index]);
  return { box: boxOf(answer), reason: library.heap.readText(answer[4]) };
}

async function cut(library: Exchange, job: CutJob): Promise<Cut> {
  const { width, height, data } = await pixelsOf(job.photograph, 'the photograph');
  const mask = job.mask && (await pixelsOf(job.mask, 'the mask'));
  const [clouds, rejections, whyNone, matte] = library.withBytes(mask ? [data, mask.data] : [data], (pointers) => {
    const images = [pointers[0], width, height, ...(mask ? [pointers[1], mask.width, mask.height] : [0, 0, 0])];
    return [...library.call('cut', [...images, +job.matte, job.picks.length, ...job.picks.flat()])];
  });
  const result: Cut = {
    clouds: Array.from({ length: clouds }, (_, i) => readCloud(library, i)),
    rejected: Array.from({ length: rejections }, (_, i) => readRejection(library, i)),
  };
  if (whyNone) result.whyNone = library.heap.readText(whyNone);
  if (matte) result.matte = { width, height, data: library.heap.u8.slice(matte, matte + width * height) };
  return result;
}

async function pack(library: Exchange, { parts }: PackJob, progress: Progress): Promise<Uint8Array> {
  for (const [i, part] of parts.entries()) {
    try {
      if ('set' in part) {
        library.withBytes([part.set], ([pointer]) => library.call('addSet', [pointer, part.set.length]));
      } else {
        const { width, height, data } = await pixelsOf(part.picture, 'the picture');
        library.withBytes([data], ([pointer]) => library.call('addPicture', [pointer, width, height, part.kind]));
      }
    } catch (error) {
      throw error instanceof BillowError ? new BillowError(error.code, `clouds[${i}]: ${error.message}`) : error;
    }
    progress((i + 1) / (parts.length + 1));
  }
  const [pointer, size] = library.call('pack');
  progress(1);
  return library.heap.u8.slice(pointer, pointer + size);
}

/** Each job has a module to itself, so all its memory goes when it ends. */
export async function runJob(wasm: Uint8Array, job: Job, progress: Progress): Promise<Cut | Uint8Array> {
  const heap = new Heap();
  const imports = { job: { progress: (share: number) => progress(share) } };
  const library = new Exchange(instantiate('cut.wasm', await compile('cut.wasm', wasm), heap, imports), heap);
  return 'parts' in job ? pack(library, job, progress) : cut(library, job);
}
