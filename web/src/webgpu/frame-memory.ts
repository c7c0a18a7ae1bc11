// What a draw in the host's pass uses must last until the host has submitted that pass.

const FIRST_BYTES = 1 << 18;

/** Room for lists' uniform blocks, and a place for objects that are to be destroyed once no pass can name them. */
export class FrameMemory {
  readonly layout: GPUBindGroupLayout;

  #current?: { buffer: GPUBuffer; group: GPUBindGroup };
  #used = 0;
  #retired: (GPUBuffer | GPUTexture)[] = [];
  #timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly device: GPUDevice,
    private readonly blockBytes: number[],
  ) {
    const visibility = GPUShaderStage.VERTEX | GPUShaderStage.FRAGMENT;
    const entries = blockBytes.map((_, binding) => ({ binding, visibility, buffer: { hasDynamicOffset: true } }));
    this.layout = device.createBindGroupLayout({ label: 'Billow blocks', entries });
  }

  /** The room is free again at once, unless it is for the host's pass. */
  write(data: Uint8Array<ArrayBuffer>, isForHost: boolean): { group: GPUBindGroup; start: number } {
    if (!this.#current || this.#used + data.length > this.#current.buffer.size) {
      this.retire(this.#current?.buffer);
      this.#current = this.#allocate(Math.max(2 * (this.#used + data.length), FIRST_BYTES));
      this.#used = 0;
    }
    const start = this.#used;
    this.device.queue.writeBuffer(this.#current.buffer, start, data);
    if (isForHost) {
      const alignment = this.device.limits.minUniformBufferOffsetAlignment;
      this.#used += alignment * Math.ceil(data.length / alignment);
      this.#endFrameSoon();
    }
    return { group: this.#current.group, start };
  }

  retire(object?: GPUBuffer | GPUTexture): void {
    if (!object) return;
    this.#retired.push(object);
    this.#endFrameSoon();
  }

  /** Every pass that was drawn in has been submitted. */
  endFrame(): void {
    clearTimeout(this.#timer);
    for (const object of this.#retired.splice(0)) object.destroy();
    this.#timer = undefined;
    this.#used = 0;
  }

  dispose(): void {
    this.retire(this.#current?.buffer);
  }

  /** A host that draws without ever updating its sky has submitted by the end of its task. */
  #endFrameSoon(): void {
    this.#timer ??= setTimeout(() => this.endFrame());
  }

  #allocate(size: number) {
    const usage = GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST;
    const buffer = this.device.createBuffer({ label: 'Billow blocks', size, usage });
    const entries = this.blockBytes.map((size, binding) => ({ binding, resource: { buffer, size } }));
    return { buffer, group: this.device.createBindGroup({ layout: this.layout, entries }) };
  }
}
