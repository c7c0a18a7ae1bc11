import { choice, fields, finite, flag, mustBe, numbers, orElse, whole } from './checks.js';

export const QUALITIES = ['low', 'medium', 'high', 'reference'] as const;
export const BACKDROPS = ['atmosphere', 'dome', 'box', 'none'] as const;
const OUTPUTS = ['display', 'linear', 'hdr', 'opacity'] as const;
const DEPTHS = ['from-projection', 'far-is-one', 'far-is-zero', 'ignored'] as const;
const CLIP_RANGES = ['as-device', 'zero-to-one', 'minus-one-to-one'] as const;
const KEYS = [
  'output',
  'backdrop',
  'depth',
  'clouds',
  'outlines',
  'dither',
  'discs',
  'discLimit',
  'camera',
  'toneValues',
  'clipRange',
  'sceneDepth',
  'budget',
] as const;
const HALF_FLOAT_LIMIT = 60000;
const MAX_BUDGET = 1000;
const NO_DISC_LIMIT = 1e30;

/** The size and sharpness of the caches. `reference` has none, and shades every pixel in every frame. */
export type Quality = (typeof QUALITIES)[number];

/** What is behind the clouds. `dome` and `box` need a photograph; `none` leaves whatever was drawn before. */
export type Backdrop = (typeof BACKDROPS)[number];

export interface Pass {
  /**
   * `display`, the default, is tone-mapped and sRGB-encoded. `linear` is tone-mapped only. `hdr` is exposed radiance,
   * which fits a half float. `opacity` is the clouds' opacity alone.
   */
  output?: (typeof OUTPUTS)[number];
  backdrop?: Backdrop;
  /** Which end of the depth buffer is far. With `ignored` the sky covers everything drawn so far. */
  depth?: (typeof DEPTHS)[number];
  /** True by default. */
  clouds?: boolean;
  /** Shows each billboard's polygon. */
  outlines?: boolean;
  /** True by default; turn it off for a target of more than 8 bits. */
  dither?: boolean;
  /** The sun and the moon, with their glare; true by default. */
  discs?: boolean;
  /** The exposed radiance to which they are held, 0 to 1e30. The default, 60,000, fits a half float. */
  discLimit?: number;
  /** Cameras are told apart by their matrices and sizes. A number from 1 names one, for those that are alike. */
  camera?: number;
  /** Four numbers for the renderer's `toneCurve`. */
  toneValues?: ArrayLike<number>;
  /** What the projection makes of the near and far planes, if that is not the device's own. */
  clipRange?: (typeof CLIP_RANGES)[number];
  /** A copy of your opaque scene's depth, which reachable clouds meet softly: a `WebGLTexture` or a `GPUTexture`. */
  sceneDepth?: object;
  /** The most that a frame should cost, in sky boxes, up to 1,000. The sky gets coarser to keep to it. 0 is no limit. */
  budget?: number;
}

export function checkBudget(value: unknown): number {
  const budget = finite(value, 'budget');
  return budget >= 0 && budget <= MAX_BUDGET ? budget : mustBe('budget', `from 0 to ${MAX_BUDGET}`, value);
}

export function checkDiscLimit(value: unknown): number {
  const limit = finite(value, 'discLimit');
  return limit >= 0 && limit <= NO_DISC_LIMIT ? limit : mustBe('discLimit', `from 0 to ${NO_DISC_LIMIT}`, value);
}

/** Checks a texture of the host's, and gives the number by which the module knows it. */
export type NameOf = (texture: unknown) => number;

/** The discs are drawn only if both the pass and `discs` want them. */
export function passToNumbers(pass: unknown, discs = true, nameOf?: NameOf): number[] {
  const given = fields(pass, 'pass', KEYS);
  const { sceneDepth } = given;
  if (sceneDepth !== undefined && !nameOf) mustBe('sceneDepth', 'given only to draw or prepare', sceneDepth);
  return [
    choice(orElse(given.output, OUTPUTS[0]), 'output', OUTPUTS),
    choice(orElse(given.backdrop, BACKDROPS[0]), 'backdrop', BACKDROPS),
    choice(orElse(given.depth, DEPTHS[0]), 'depth', DEPTHS),
    +flag(orElse(given.clouds, true), 'clouds'),
    +flag(orElse(given.outlines, false), 'outlines'),
    +flag(orElse(given.dither, true), 'dither'),
    +(flag(orElse(given.discs, true), 'discs') && discs),
    checkDiscLimit(orElse(given.discLimit, HALF_FLOAT_LIMIT)),
    whole(orElse(given.camera, 0), 'camera', 0, 2 ** 32 - 1),
    ...numbers(orElse(given.toneValues, [0, 0, 0, 0]), 'toneValues', 4),
    choice(orElse(given.clipRange, CLIP_RANGES[0]), 'clipRange', CLIP_RANGES),
    sceneDepth !== undefined && nameOf ? nameOf(sceneDepth) : 0,
    checkBudget(orElse(given.budget, 0)),
  ];
}
