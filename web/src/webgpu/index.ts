export * from '../index.js';
export { GpuSkyRenderer, type GpuRendererOptions, type GpuShadows } from './renderer.js';
export type { Target } from './target.js';
