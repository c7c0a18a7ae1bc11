// The parts of a WebGPURenderer that three does not publish. hosts/webgpu.test.js is their test.
import type { Material, Texture, Vector4, WebGPURenderer } from 'three/webgpu';

/** One call of `render`. */
export interface RenderContext {
  height: number;
  stencil: boolean;
  textures: Texture[] | null;
  viewportValue: Vector4 & { minDepth: number; maxDepth: number };
}

export interface OpenPass {
  currentPass?: GPURenderPassEncoder | null;
  /** What three believes to be bound. */
  currentSets: object;
  currentStencilRef?: number;
}

interface Backend {
  isWebGPUBackend?: true;
  device: GPUDevice;
  gl: WebGL2RenderingContext;
  get(context: RenderContext): OpenPass;
  get(texture: Texture): { texture: GPUTexture; textureGPU: WebGLTexture };
  utils: {
    getTextureFormatGPU(texture: Texture): GPUTextureFormat;
    getCurrentColorFormat(context: RenderContext): GPUTextureFormat;
    getCurrentDepthStencilFormat(context: RenderContext): GPUTextureFormat | undefined;
    getSampleCountRenderContext(context: RenderContext): number;
  };
  state: {
    viewport(x: number, y: number, width: number, height: number): void;
    setMaterial(material: Material, isMirrored: boolean, clippingPlanes: number): void;
  };
}

interface Internals {
  backend: Backend;
  _currentRenderContext: RenderContext;
  /** Three's function for each object, which is another while it only compiles. */
  _handleObjectFunction: unknown;
  _renderObjectDirect: unknown;
  _isDeviceLost: boolean;
  reversedDepthBuffer?: boolean;
}

export const internalsOf = (renderer: WebGPURenderer) => renderer as unknown as Internals;
