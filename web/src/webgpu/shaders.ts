import { wgslOf } from './wgsl.js';

export interface Shader {
  name: string;
  vertex: GPUShaderModule;
  fragment: GPUShaderModule;
  /** Those that either stage reads. */
  slots: { slot: number; dimension: GPUTextureViewDimension }[];
  textureLayout: GPUBindGroupLayout;
  layout: GPUPipelineLayout;
}

const TEXTURE = /@group\(1\) @binding\((\d+)\) var \w+:texture_(\w+)/g;

export function makeShader(device: GPUDevice, blockLayout: GPUBindGroupLayout, name: string): Shader {
  const label = `Billow ${name}`;
  const stages = wgslOf(name);
  const [vertex, fragment] = stages.map((code) => device.createShaderModule({ label, code }));
  const kinds = new Map([...stages.join().matchAll(TEXTURE)].map(([, binding, kind]) => [+binding / 2, kind]));
  const slots = [...kinds].map(([slot, kind]) => ({
    slot,
    dimension: kind.replace('_', '-') as GPUTextureViewDimension,
  }));
  const visibility = GPUShaderStage.VERTEX | GPUShaderStage.FRAGMENT;
  const entries = slots.flatMap(({ slot, dimension }): GPUBindGroupLayoutEntry[] => [
    { binding: 2 * slot, visibility, texture: { viewDimension: dimension } },
    { binding: 2 * slot + 1, visibility, sampler: {} },
  ]);
  const textureLayout = device.createBindGroupLayout({ label, entries });
  const layout = device.createPipelineLayout({ label, bindGroupLayouts: [blockLayout, textureLayout] });
  return { name, vertex, fragment, slots, textureLayout, layout };
}
