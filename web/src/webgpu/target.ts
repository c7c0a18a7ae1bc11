import { choice, fields, finite, list, mustBe, orElse, text, whole } from '../checks.js';
import { viewportSize } from '../painter.js';

/** What WebGPU cannot be asked about a render pass. The first three keys are those of a `GPURenderPassLayout`. */
export interface Target {
  /** The sky goes into the first, which must allow blending. Any others are left as they are. */
  colorFormats: readonly (GPUTextureFormat | null)[];
  depthStencilFormat?: GPUTextureFormat;
  /** 1 by default. */
  sampleCount?: number;
  /** The viewport, in pixels from the top left. */
  x?: number;
  y?: number;
  width: number;
  height: number;
  /** A test against the pass's stencil reference. */
  stencil?: { compare: GPUCompareFunction; readMask?: number };
}

const KEYS = ['colorFormats', 'depthStencilFormat', 'sampleCount', 'x', 'y', 'width', 'height', 'stencil'] as const;
const MAX_ATTACHMENTS = 8;

/** @internal In the order of OpenGL's and three's numbers. */
export const COMPARISONS = [
  'never',
  'less',
  'equal',
  'less-equal',
  'greater',
  'not-equal',
  'greater-equal',
  'always',
] as const;

/** @internal Gives its size. WebGPU itself says if a format is unknown or is not the pass's. */
export function checkTarget(target: unknown): number[] {
  const given = fields(target, 'target', KEYS);
  const formats = list(given.colorFormats, 'colorFormats', MAX_ATTACHMENTS);
  for (const [i, format] of (formats.length ? formats : [undefined]).entries()) {
    if (format !== null || !i) text(format, `colorFormats[${i}]`);
  }
  const depthFormat = text(orElse(given.depthStencilFormat, ''), 'depthStencilFormat');
  choice(orElse(given.sampleCount, 1), 'sampleCount', [1, 4]);
  for (const key of ['x', 'y'] as const) finite(orElse(given[key], 0), key);
  if (given.stencil !== undefined) {
    const { compare, readMask = 0 } = fields(given.stencil, 'stencil', ['compare', 'readMask']);
    choice(compare, 'stencil.compare', COMPARISONS);
    whole(readMask, 'stencil.readMask', 0, 2 ** 32 - 1);
    if (!depthFormat.includes('stencil')) mustBe('depthStencilFormat', 'one with a stencil', given.depthStencilFormat);
  }
  return viewportSize(given.width, given.height);
}
