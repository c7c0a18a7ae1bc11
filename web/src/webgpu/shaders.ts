import { wgslOf } from './wgsl.js';

export interface Shader {
  name: string;
  vertex: GPUShaderModule;
  fragment: GPUShaderModule;
  /** The fragment stage for a pass with so many colour attachments and no depth. */
  withoutDepth(colourCount: number): GPUShaderModule;
  /** Those that either stage reads. One that is not filtered may hold depths. */
  slots: { slot: number; dimension: GPUTextureViewDimension; isFiltered: boolean }[];
  textureLayout: GPUBindGroupLayout;
  layout: GPUPipelineLayout;
}

const DEPTH_OUTPUT = '@builtin(frag_depth)';
const TEXTURE = /@group\(1\) @binding\((\d+)\) var \w+:texture_(\w+)/g;

export function makeShader(device: GPUDevice, blockLayout: GPUBindGroupLayout, name: string): Shader {
  const label = `Billow ${name}`;
  const stages = wgslOf(name);
  const [vertex, fragment] = stages.map((code) => device.createShaderModule({ label, code }));
  const kinds = new Map([...stages.join().matchAll(TEXTURE)].map(([, binding, kind]) => [+binding / 2, kind]));
  const slots = [...kinds].map(([slot, kind]) => ({
    slot,
    dimension: kind.replace('_', '-') as GPUTextureViewDimension,
    isFiltered: stages.join().includes(`@group(1) @binding(${2 * slot + 1})`),
  }));
  const visibility = GPUShaderStage.VERTEX | GPUShaderStage.FRAGMENT;
  const entries = slots.flatMap(({ slot, dimension, isFiltered }): GPUBindGroupLayoutEntry[] => [
    {
      binding: 2 * slot,
      visibility,
      texture: { viewDimension: dimension, sampleType: isFiltered ? 'float' : 'unfilterable-float' },
    },
    { binding: 2 * slot + 1, visibility, sampler: {} },
  ]);
  const textureLayout = device.createBindGroupLayout({ label, entries });
  const layout = device.createPipelineLayout({ label, bindGroupLayouts: [blockLayout, textureLayout] });
  // WebGPU refuses a depth that has nowhere to go, but ignores an output past the last attachment.
  const withoutDepth = (colourCount: number) =>
    stages[1].includes(DEPTH_OUTPUT)
      ? device.createShaderModule({ label, code: stages[1].replace(DEPTH_OUTPUT, `@location(${colourCount})`) })
      : fragment;
  return { name, vertex, fragment, withoutDepth, slots, textureLayout, layout };
}
