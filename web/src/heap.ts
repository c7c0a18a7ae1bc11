/** Views of a WebAssembly memory. Growth detaches them, so none may be kept across a call. */
export class Heap {
  u8 = new Uint8Array();
  i32 = new Int32Array();
  u32 = new Uint32Array();
  f32 = new Float32Array();
  f64 = new Float64Array();

  attach({ buffer }: WebAssembly.Memory): void {
    this.u8 = new Uint8Array(buffer);
    this.i32 = new Int32Array(buffer);
    this.u32 = new Uint32Array(buffer);
    this.f32 = new Float32Array(buffer);
    this.f64 = new Float64Array(buffer);
  }

  readText(pointer: number): string {
    return new TextDecoder().decode(this.u8.slice(pointer, this.u8.indexOf(0, pointer)));
  }

  writeText(text: string, pointer: number, capacity: number): void {
    const encoded = new TextEncoder().encode(text).subarray(0, capacity - 1);
    this.u8.set(encoded, pointer);
    this.u8[pointer + encoded.length] = 0;
  }
}
