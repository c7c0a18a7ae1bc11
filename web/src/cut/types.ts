import type { Source } from '../download.js';
import type { Photograph, Pixels } from '../photograph.js';

/** In the order of `billow_shape_kind`, by the names that `clouds.json` has. */
export const CLOUD_KINDS = ['heap', 'wisp', 'bank', 'tower', 'anvil'] as const;
export type CloudKind = (typeof CLOUD_KINDS)[number];

/** This many pictures always fit in one set beside the built-in clouds. */
export const MAX_PICTURES = 24;

/** Fractions of the upright photograph, from its top left. */
export type Box = [left: number, top: number, right: number, bottom: number];

/** A `File` is a `Blob`. Node.js can take only `Pixels`. */
export type Picture = Photograph | Blob;

export interface JobOptions {
  /** Hears the share of the work that is done, from 0 to 1. */
  onProgress?: (share: number) => void;
  signal?: AbortSignal;
  /** For a page that serves `cut.wasm` from somewhere other than beside the module. */
  sources?: { wasm?: Source };
}

/** With neither picks nor a mask, the clouds are chosen unaided. */
export interface CutOptions extends JobOptions {
  /** Each is round one cloud. */
  picks?: readonly Readonly<Box>[];
  /** Of any size, in the photograph's proportions: each white patch is roughly a cloud. */
  mask?: Picture;
  /** Whether to give the matte too. */
  matte?: boolean;
}

/** One cloud on transparency. */
export interface CloudPicture {
  picture: Picture;
  /** `heap` by default. */
  kind?: CloudKind;
}

export interface CutCloud extends CloudPicture {
  /** In its own colours, with straight alpha. `new ImageData(data, width)` takes it. */
  picture: Pixels & { readonly data: Uint8ClampedArray<ArrayBuffer> };
  kind: CloudKind;
  box: Box;
  /** 0 to 1, for size and a whole outline; comparable between photographs. */
  quality: number;
}

export interface Rejection {
  box: Box;
  reason: string;
}

export interface Cut {
  /** In the order of the picks, or else the best first. */
  clouds: CutCloud[];
  /** What was passed over. */
  rejected: Rejection[];
  /** With no clouds, the reason and what to try. */
  whyNone?: string;
  /** The opacity of all cloud, whole or not: a byte a pixel, rows from the top. */
  matte?: { width: number; height: number; data: Uint8Array };
}
