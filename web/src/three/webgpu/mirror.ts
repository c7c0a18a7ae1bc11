// With WebGPU, three looks up every cubemap with x negated. This copies faces into that order.

const WGSL = `
@group(0) @binding(0) var faces: texture_2d_array<f32>;

struct Place {
  @builtin(position) pixel: vec4f,
  @location(0) @interpolate(flat, either) face: u32,
}

@vertex fn cover(@builtin(vertex_index) i: u32, @builtin(instance_index) face: u32) -> Place {
  return Place(vec4f(vec2f(vec2(i & 1, i >> 1)) * 4 - 1, 0, 1), face);
}

@fragment fn mirror(at: Place) -> @location(0) vec4f {
  return textureLoad(faces, vec2(textureDimensions(faces).x - 1 - u32(at.pixel.x), u32(at.pixel.y)), at.face, 0);
}`;

export class Mirror {
  /** To draw into. */
  readonly source: GPUTexture;

  readonly #pipeline: GPURenderPipeline;
  readonly #group: GPUBindGroup;

  constructor(
    private readonly device: GPUDevice,
    { width, format }: GPUTexture,
  ) {
    const label = 'Billow mirror';
    const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.TEXTURE_BINDING;
    const module = device.createShaderModule({ label, code: WGSL });
    const fragment = { module, targets: [{ format }] };
    this.source = device.createTexture({ label, size: [width, width, 6], format, usage });
    this.#pipeline = device.createRenderPipeline({ label, layout: 'auto', vertex: { module }, fragment });
    const entries = [{ binding: 0, resource: this.source.createView() }];
    this.#group = device.createBindGroup({ layout: this.#pipeline.getBindGroupLayout(0), entries });
  }

  copy(faces: number[], cubemap: GPUTexture): void {
    const { device } = this;
    const commands = device.createCommandEncoder();
    for (const face of faces) {
      const view = cubemap.createView({ dimension: '2d', baseArrayLayer: face < 2 ? 1 - face : face });
      const pass = commands.beginRenderPass({ colorAttachments: [{ view, loadOp: 'clear', storeOp: 'store' }] });
      pass.setPipeline(this.#pipeline);
      pass.setBindGroup(0, this.#group);
      pass.draw(3, 1, 0, face);
      pass.end();
    }
    device.queue.submit([commands.finish()]);
  }
}
