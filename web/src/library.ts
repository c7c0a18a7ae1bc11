// One instance of billow.wasm, and the way to call it that wasm/exchange.h describes.
import { BillowError, type ErrorCode } from './checks.js';
import { makeGlImports, type GlImports } from './gl-imports.js';
import { Heap } from './heap.js';

type Export = (pointer: number) => number;

const ERROR_CODES: ErrorCode[] = ['bad-input', 'out-of-memory', 'failed'];
/** As in wasm/exchange.h. The longest answer is a weather with every layer. */
const ANSWER_NUMBERS = 128;

const camelCase = (name: string) => name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());

export class Library {
  /** The keys of the plain numbers of a weather and of a layer, from the C library's table. */
  readonly weatherValues: string[];
  readonly layerValues: string[];
  readonly #exports: Record<string, Export>;
  #exchange = 0;
  #exchangeLength = 0;

  private constructor(
    instance: WebAssembly.Instance,
    readonly heap: Heap,
    readonly gl: GlImports,
  ) {
    this.#exports = instance.exports as Record<string, Export>;
    this.#exports._initialize(0);
    const [weather, layer] = this.call('valueNames');
    const keysAt = (pointer: number) => heap.readText(pointer).trim().split(' ').map(camelCase);
    this.weatherValues = keysAt(weather);
    this.layerValues = keysAt(layer);
  }

  static async load(wasm: Uint8Array): Promise<Library> {
    const heap = new Heap();
    const gl = makeGlImports(heap);
    const attach = () => heap.attach(instance.exports.memory as WebAssembly.Memory);
    const imports = { gl: gl.functions, env: { emscripten_notify_memory_growth: attach } };
    const { instance } = await WebAssembly.instantiate(wasm as BufferSource, imports).catch((cause: unknown) => {
      throw new BillowError('failed', `billow.wasm cannot be started: ${String(cause)}`, { cause });
    });
    attach();
    return new Library(instance, heap, gl);
  }

  /** The answer is a view that the next call overwrites. */
  call(name: string, numbers: readonly number[] = []): Float64Array {
    if (numbers.length + ANSWER_NUMBERS > this.#exchangeLength) {
      const length = 2 * (numbers.length + ANSWER_NUMBERS);
      const larger = this.#allocate(length * Float64Array.BYTES_PER_ELEMENT);
      this.#exports.release(this.#exchange);
      [this.#exchange, this.#exchangeLength] = [larger, length];
    }
    const start = this.#exchange >>> 3;
    this.heap.f64.set(numbers, start);
    const status = this.#exports[name](this.#exchange);
    if (status) {
      // Advice on C's structs means nothing here.
      const [message] = this.heap.readText(this.#exports.lastMessage(0)).split('; start from billow_');
      throw new BillowError(ERROR_CODES[status - 1], message);
    }
    return this.heap.f64.subarray(start, start + ANSWER_NUMBERS);
  }

  /** Copies blocks into the module's memory for the length of `work`. */
  withBytes<Result>(blocks: readonly Uint8Array[], work: (pointers: number[]) => Result): Result {
    const pointers: number[] = [];
    try {
      for (const block of blocks) {
        const pointer = this.#allocate(block.length);
        pointers.push(pointer);
        this.heap.u8.set(block, pointer);
      }
      return work(pointers);
    } finally {
      for (const pointer of pointers) this.#exports.release(pointer);
    }
  }

  callWithText(name: string, text: string): Float64Array {
    return this.withBytes([new TextEncoder().encode(`${text}\0`)], (pointers) => this.call(name, pointers));
  }

  #allocate(size: number): number {
    const pointer = size < 2 ** 31 ? this.#exports.allocate(size) : 0;
    if (!pointer) throw new BillowError('out-of-memory', `there is no room for ${size} bytes`);
    return pointer;
  }
}
