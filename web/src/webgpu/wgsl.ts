import { DECLARATIONS, ENTRY_POINTS } from './wgsl-table.js';

/** A shader's two stages. Block i is binding i of group 0. Slot i is binding 2i of group 1, and its sampler the next. */
export function wgslOf(shader: string): string[] {
  return ENTRY_POINTS[shader].map((entryPoint) => {
    const used = new Set([entryPoint]);
    for (const each of used) for (const [, other] of DECLARATIONS[each].matchAll(/\bg(\d+)\b/g)) used.add(+other);
    // GLSL lets a shader take derivatives in a branch that neighbouring pixels take together.
    return ['diagnostic(off, derivative_uniformity);', ...[...used].map((each) => DECLARATIONS[each])].join('\n');
  });
}
