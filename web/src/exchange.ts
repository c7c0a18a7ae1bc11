// The way to call a WebAssembly module that wasm/exchange.h describes.
import { BillowError, type ErrorCode } from './checks.js';
import type { Heap } from './heap.js';

type Export = (pointer: number) => number;

const ERROR_CODES: ErrorCode[] = ['bad-input', 'out-of-memory', 'failed'];
/** As in wasm/exchange.h. The longest answers are a look, the haze's uniforms, and a weather with every layer. */
const ANSWER_NUMBERS = 256;

export function compile(name: string, wasm: Uint8Array): Promise<WebAssembly.Module> {
  return WebAssembly.compile(wasm as BufferSource).catch((cause: unknown) => cannotStart(name, cause));
}

function cannotStart(name: string, cause: unknown): never {
  throw new BillowError('failed', `${name} cannot be started: ${String(cause)}`, { cause });
}

export function instantiate(name: string, module: WebAssembly.Module, heap: Heap, own: WebAssembly.Imports) {
  try {
    const attach = () => heap.attach(instance.exports.memory as WebAssembly.Memory);
    const instance = new WebAssembly.Instance(module, { ...own, env: { emscripten_notify_memory_growth: attach } });
    attach();
    return instance;
  } catch (cause) {
    cannotStart(name, cause);
  }
}

export class Exchange {
  readonly #exports: Record<string, Export>;
  #exchange = 0;
  #exchangeLength = 0;

  constructor(
    instance: WebAssembly.Instance,
    readonly heap: Heap,
  ) {
    this.#exports = instance.exports as Record<string, Export>;
    this.#exports._initialize(0);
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
