// A WebGPURenderer draws with WebGPU, or with WebGL 2 where the browser has no WebGPU.
import { NeverStencilFunc, type Camera, type ExternalTexture, type Material } from 'three/webgpu';
import type { Texture, WebGPURenderer } from 'three/webgpu';
import { refuse } from '../../checks.js';
import type { Pass, Quality } from '../../pass.js';
import { SkyRenderer } from '../../renderer.js';
import type { Sky } from '../../sky.js';
import { GpuSkyRenderer } from '../../webgpu/renderer.js';
import { COMPARISONS } from '../../webgpu/target.js';
import { internalsOf } from './internals.js';
import { Mirror } from './mirror.js';

/** In pixels, from the top left. */
export interface Viewport {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Device {
  readonly painter: GpuSkyRenderer | SkyRenderer;
  /** Into three's open pass. */
  draw(camera: Camera, viewport: Viewport, pass: Pass, material: Material): void;
  objectOf(texture: Texture): object;
  drawFaces(cubemap: Texture, pixels: number, face: number | undefined, pass: Pass): void;
  /** Frees what `drawFaces` has made. */
  release?(): void;
  adopt?(texture: ExternalTexture): void;
}

const ALL_FACES = [0, 1, 2, 3, 4, 5];
const matricesOf = (camera: Camera) => [camera.matrixWorldInverse.elements, camera.projectionMatrix.elements] as const;

export function webGpuDevice(sky: Sky, renderer: WebGPURenderer, quality?: Quality): Device {
  const three = internalsOf(renderer);
  const { backend } = three;
  const { utils, device } = backend;
  const painter = new GpuSkyRenderer(sky, device, { quality });
  let mirror: Mirror | undefined;
  return {
    painter,
    draw(camera, viewport, pass, { stencilWrite, stencilFunc, stencilFuncMask, stencilRef }) {
      const context = three._currentRenderContext;
      const open = backend.get(context);
      const encoder = open.currentPass;
      if (!encoder?.setViewport)
        refuse('WebGPU cannot draw the sky in a BundleGroup, or into layers of a texture array');
      const hasStencil = context.stencil && stencilWrite;
      const target = {
        ...viewport,
        colorFormats: context.textures?.map((each) => utils.getTextureFormatGPU(each)) ?? [
          utils.getCurrentColorFormat(context),
        ],
        depthStencilFormat: utils.getCurrentDepthStencilFormat(context),
        sampleCount: utils.getSampleCountRenderContext(context),
        stencil: hasStencil
          ? { compare: COMPARISONS[stencilFunc - NeverStencilFunc], readMask: stencilFuncMask }
          : undefined,
      };
      if (hasStencil) encoder.setStencilReference((open.currentStencilRef = stencilRef));
      open.currentSets = { attributes: {}, bindingGroups: [], pipeline: null, index: null };
      painter.draw(encoder, target, ...matricesOf(camera), pass);
      const { x, y, width, height, minDepth, maxDepth } = context.viewportValue;
      encoder.setViewport(x, y, width, height, minDepth, maxDepth);
    },
    objectOf: (texture) => backend.get(texture).texture,
    drawFaces(cubemap, _, face, pass) {
      const { texture } = backend.get(cubemap);
      mirror ??= new Mirror(device, texture);
      painter.drawEnvironment(mirror.source, { face, pass });
      mirror.copy(face === undefined ? ALL_FACES : [face], texture);
    },
    release() {
      mirror?.source.destroy();
      mirror = undefined;
    },
  };
}

export function webGlDevice(sky: Sky, renderer: WebGPURenderer, quality?: Quality): Device {
  const three = internalsOf(renderer);
  const { backend } = three;
  const { gl } = backend;
  const painter = new SkyRenderer(sky, gl, { quality });
  return {
    painter,
    draw(camera, viewport, pass, material) {
      const context = three._currentRenderContext;
      const place = ({ x, y, width, height }: Viewport) =>
        backend.state.viewport(x, context.height - height - y, width, height);
      place(viewport);
      // Three sets a material's stencil test only for a draw of its own.
      backend.state.setMaterial(material, false, 0);
      painter.draw(...matricesOf(camera), pass);
      place(context.viewportValue);
    },
    objectOf: (texture) => backend.get(texture).textureGPU,
    drawFaces: (cubemap, pixels, face, pass) =>
      painter.drawEnvironment(backend.get(cubemap).textureGPU, pixels, { face, pass }),
    // Early versions of three take an ExternalTexture only with WebGPU.
    adopt(texture) {
      renderer.initTexture(texture);
      backend.get(texture).textureGPU = texture.sourceTexture as WebGLTexture;
    },
  };
}
