import { Exchange, instantiate } from './exchange.js';
import { makeGlImports, type GlImports } from './gl-imports.js';
import { Heap } from './heap.js';

export const camelCase = (name: string) => name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());

/** One instance of billow.wasm. */
export class Library extends Exchange {
  /** The keys of the plain numbers of a weather and of a layer, from the C library's table. */
  readonly weatherValues: string[];
  readonly layerValues: string[];

  private constructor(
    instance: WebAssembly.Instance,
    heap: Heap,
    readonly gl: GlImports,
  ) {
    super(instance, heap);
    const [weather, layer] = this.call('valueNames');
    const keysAt = (pointer: number) => heap.readText(pointer).trim().split(' ').map(camelCase);
    this.weatherValues = keysAt(weather);
    this.layerValues = keysAt(layer);
  }

  static start(module: WebAssembly.Module): Library {
    const heap = new Heap();
    const gl = makeGlImports(heap);
    return new Library(instantiate('billow.wasm', module, heap, { gl: gl.functions }), heap, gl);
  }
}
