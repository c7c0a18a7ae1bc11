// Carries out draw lists with WebGPU, as docs/renderers.md describes. It knows nothing of clouds.
import type { Library } from '../library.js';
import { TARGET_CUBEMAP, type Draw, type DrawList, type Limits, type RenderPass } from './draw-list.js';
import { FrameMemory } from './frame-memory.js';
import { Pipelines, PRIMITIVE_MESH, type Built } from './pipelines.js';
import type { Target } from './target.js';
import { Textures } from './textures.js';

/** By billow_depth. */
const DEPTH_TESTS = ['always', 'less-equal', 'greater-equal', 'always'] as const;
const FAR_IS_ZERO = 2;

interface Ready {
  list: DrawList;
  pipelines: Map<number, Built>;
  blocks: { group: GPUBindGroup; start: number };
}

export class Backend {
  readonly memory: FrameMemory;
  readonly textures: Textures;

  readonly #pipelines: Pipelines;
  #mesh?: { vertices: GPUBuffer; indices: GPUBuffer };

  constructor(
    private readonly device: GPUDevice,
    library: Library,
    limits: Limits,
  ) {
    this.memory = new FrameMemory(device, limits.blockBytes);
    this.textures = new Textures(device, this.memory, limits.textures);
    this.#pipelines = new Pipelines(device, library, this.memory.layout);
  }

  /** Goes straight to the queue, and so runs before any commands that the host is still recording. */
  runOffscreen(list: DrawList, cubemap?: GPUTexture): void {
    this.textures.update(list);
    const pipelines = this.#pipelines.update(list.pipelines, cubemap && { colorFormats: [cubemap.format] });
    if (list.passes.length) {
      const ready = { list, pipelines, blocks: this.memory.write(list.bytes('data'), false) };
      const commands = this.device.createCommandEncoder({ label: 'Billow' });
      for (const pass of list.passes) {
        const face =
          pass.target === TARGET_CUBEMAP &&
          cubemap?.createView({ dimension: '2d', baseArrayLayer: pass.face, mipLevelCount: 1 });
        const view = face || this.textures.at(pass.target).view;
        const loadOp = pass.clearColour ? 'clear' : 'load';
        const encoder = commands.beginRenderPass({
          colorAttachments: [{ view, loadOp, clearValue: pass.clearColour, storeOp: 'store' }],
        });
        this.#runDraws(ready, pass, encoder, ({ viewport }) => {
          encoder.setViewport(...viewport, 0, 1);
          encoder.setScissorRect(...viewport);
        });
        encoder.end();
      }
      this.device.queue.submit([commands.finish()]);
    }
    list.submit();
  }

  runInPass(list: DrawList, encoder: GPURenderPassEncoder, target: Target): void {
    const { colorFormats, sampleCount, depthStencilFormat: format, stencil, x = 0, y = 0, width, height } = target;
    const stencilFace = stencil && { compare: stencil.compare };
    const depthStencil = format && {
      format,
      depthWriteEnabled: false,
      depthCompare: format.includes('depth') ? DEPTH_TESTS[list.depth] : undefined,
      ...{ stencilFront: stencilFace, stencilBack: stencilFace, stencilReadMask: stencil?.readMask },
    };
    const pipelines = this.#pipelines.update(list.pipelines, {
      colorFormats: [...colorFormats],
      sampleCount,
      depthStencil,
    });
    const ready = { list, pipelines, blocks: this.memory.write(list.bytes('data'), true) };
    const far = list.depth === FAR_IS_ZERO ? 0 : 1;
    const place = ({ hasDepth }: Draw) =>
      encoder.setViewport(x, y, width, height, hasDepth ? 0 : far, hasDepth ? 1 : far);
    for (const pass of list.passes) this.#runDraws(ready, pass, encoder, place);
    encoder.setViewport(x, y, width, height, 0, 1);
    list.submit();
  }

  dispose(): void {
    this.textures.dispose();
    this.memory.retire(this.#mesh?.vertices);
    this.memory.retire(this.#mesh?.indices);
    this.memory.dispose();
  }

  #bufferOf(bytes: Uint8Array<ArrayBuffer>, usage: number): GPUBuffer {
    const label = 'Billow mesh';
    const buffer = this.device.createBuffer({ label, size: bytes.length, usage: usage | GPUBufferUsage.COPY_DST });
    this.device.queue.writeBuffer(buffer, 0, bytes);
    return buffer;
  }

  #runDraws(
    { list, pipelines, blocks }: Ready,
    pass: RenderPass,
    encoder: GPURenderPassEncoder,
    place: (draw: Draw) => void,
  ): void {
    this.#mesh ??= {
      vertices: this.#bufferOf(list.bytes('vertices'), GPUBufferUsage.VERTEX),
      indices: this.#bufferOf(list.bytes('indices'), GPUBufferUsage.INDEX),
    };
    encoder.setVertexBuffer(0, this.#mesh.vertices);
    encoder.setIndexBuffer(this.#mesh.indices, 'uint16');
    let last: { built?: Built; textures?: GPUBindGroup } = {};
    for (let i = 0; i < pass.drawCount; i++) {
      const draw = list.draw(pass.firstDraw + i);
      const built = pipelines.get(draw.pipeline.id) as Built;
      const textures = this.textures.groupFor(built.shader, draw.bindings);
      const offsets = draw.blocks.map((offset) => blocks.start + offset);
      if (built !== last.built) encoder.setPipeline(built.pipeline);
      if (textures !== last.textures) encoder.setBindGroup(1, textures);
      last = { built, textures };
      encoder.setBindGroup(0, blocks.group, offsets);
      place(draw);
      if (draw.pipeline.primitive === PRIMITIVE_MESH) encoder.drawIndexed(draw.count, 1, draw.firstIndex);
      else encoder.draw(draw.count, draw.instances);
    }
  }
}
