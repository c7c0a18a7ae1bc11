// Types are checked here, before WebAssembly can coerce anything. Ranges are left to the C, which states them.

export type ErrorCode = 'bad-input' | 'out-of-memory' | 'failed';

/** All that Billow throws. The message names the cause, and the call has changed nothing. */
export class BillowError extends Error {
  override name = 'BillowError';

  constructor(
    readonly code: ErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

export type Triple = [number, number, number];

/** Three numbers in a list, or as `x`, `y` and `z`. */
export type Vector = ArrayLike<number> | { readonly x: number; readonly y: number; readonly z: number };

export type Bytes = ArrayBuffer | ArrayBufferView;

const LONGEST_QUOTE = 60;

function describe(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.slice(0, LONGEST_QUOTE));
  if (typeof value === 'number' || typeof value === 'boolean' || value === undefined) return String(value);
  if (isList(value)) return `a list of ${value.length}`;
  if (typeof value === 'object') return value ? 'an object' : 'null';
  return `a ${typeof value}`;
}

export function refuse(message: string): never {
  throw new BillowError('bad-input', message);
}

export function mustBe(name: string, wanted: string, value: unknown): never {
  refuse(`${name} must be ${wanted}, not ${describe(value)}`);
}

/** Unlike `??`, this lets null through to be refused. */
export function orElse(value: unknown, fallback: unknown): unknown {
  return value === undefined ? fallback : value;
}

export function finite(value: unknown, name: string): number {
  return typeof value === 'number' && Number.isFinite(value) ? value : mustBe(name, 'a finite number', value);
}

export function whole(value: unknown, name: string, least: number, most: number): number {
  const fits = typeof value === 'number' && Number.isInteger(value) && value >= least && value <= most;
  return fits ? value : mustBe(name, `a whole number from ${least} to ${most}`, value);
}

export function flag(value: unknown, name: string): boolean {
  return typeof value === 'boolean' ? value : mustBe(name, 'true or false', value);
}

export function text(value: unknown, name: string): string {
  return typeof value === 'string' && !value.includes('\0') ? value : mustBe(name, 'text with no NUL in it', value);
}

/** The value's place among the choices. */
export function choice(value: unknown, name: string, choices: readonly unknown[]): number {
  const index = choices.indexOf(value);
  return index >= 0 ? index : mustBe(name, `one of ${choices.join(', ')}`, value);
}

function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value);
}

export function list(value: unknown, name: string, most: number): unknown[] {
  return isList(value) && value.length <= most ? Array.from(value) : mustBe(name, `a list of at most ${most}`, value);
}

export function numbers(value: unknown, name: string, length: number): number[] {
  if (!isList(value) || value.length !== length) mustBe(name, `a list of ${length} numbers`, value);
  return Array.from(value, (each, i) => finite(each, `${name}[${i}]`));
}

export function vector(value: unknown, name: string): number[] {
  if (typeof value === 'object' && value && 'x' in value && 'y' in value && 'z' in value) {
    return [finite(value.x, `${name}.x`), finite(value.y, `${name}.y`), finite(value.z, `${name}.z`)];
  }
  return numbers(value, name, 3);
}

export function bytes(value: unknown, name: string): Uint8Array {
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  return value instanceof ArrayBuffer ? new Uint8Array(value) : mustBe(name, 'an ArrayBuffer or a view of one', value);
}

/** A plain object with no keys but these, so that a misspelt option is never ignored. */
export function fields<Key extends string>(
  value: unknown,
  name: string,
  keys: readonly Key[],
): Partial<Record<Key, unknown>> {
  if (Object.prototype.toString.call(value) !== '[object Object]') mustBe(name, 'an object', value);
  const given = value as Partial<Record<Key, unknown>>;
  for (const key of Object.keys(given)) {
    if (!keys.includes(key as Key)) refuse(`${name} has no ${describe(key)}; it takes ${keys.join(', ')}`);
  }
  return given;
}

export function atMostOne(given: Record<string, unknown>, name: string, keys: readonly string[]): void {
  const present = keys.filter((key) => given[key] !== undefined);
  if (present.length > 1) refuse(`${name} takes only one of ${present.join(' and ')}`);
}
