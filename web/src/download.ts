// Fetches the package's files, and says how far along they are.
import { BillowError, bytes, fields, mustBe, orElse, type Bytes } from './checks.js';

/** Where a file is, or its bytes. In Node.js it may be a path. */
export type Source = string | URL | Bytes;

/** For a page that serves the files from somewhere other than beside the module. */
export interface Sources {
  wasm?: Source;
  clouds?: Source;
}

export interface DownloadOptions {
  sources?: Sources;
  /** Hears the share that has arrived, from 0 to 1. */
  onProgress?: (share: number) => void;
  signal?: AbortSignal;
}

/** @internal */
export interface PackageFile {
  key: keyof Sources;
  /** Written out whole, so that bundlers see it. */
  beside: () => URL;
  magic: string;
}

/** Each size is near enough for a progress bar. A server's own figure is the compressed size, or missing. */
const FILES: (PackageFile & { size: number })[] = [
  { key: 'wasm', beside: () => new URL('./billow.wasm', import.meta.url), magic: '\0asm', size: 1.5e6 },
  { key: 'clouds', beside: () => new URL('./clouds.billow', import.meta.url), magic: 'BLWS', size: 7.5e6 },
];

const { process } = globalThis as { process?: { versions?: { node?: string }; type?: string } };
/** An Electron window has a `process` too, but loads files as a page does. */
const IN_NODE = process?.versions?.node !== undefined && process.type !== 'renderer';

/** Node's `fetch` cannot read files. */
async function readLocalFile(path: string | URL, signal: AbortSignal | undefined): Promise<Uint8Array> {
  // In a variable, so that a bundler for browsers does not look for it.
  const name = 'node:fs/promises';
  const files = (await import(/* @vite-ignore */ /* webpackIgnore: true */ name)) as {
    readFile(path: string | URL, options: { signal?: AbortSignal }): Promise<Uint8Array>;
  };
  return files.readFile(String(path).startsWith('file:') ? new URL(path) : path, { signal });
}

async function fetchBytes(url: string | URL, signal: AbortSignal | undefined, arrived: (size: number) => void) {
  const response = await fetch(url, { signal });
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  const reader = response.body.getReader();
  const chunks: BlobPart[] = [];
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    chunks.push(next.value);
    arrived(next.value.length);
  }
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}

/** @internal */
export async function obtain(
  file: PackageFile,
  source: string | URL | Uint8Array,
  signal: AbortSignal | undefined,
  arrived: (size: number) => void = () => undefined,
): Promise<Uint8Array> {
  if (source instanceof Uint8Array) return source.slice();
  const isLocal = IN_NODE && !/^(https?|data|blob):/i.test(String(source));
  try {
    const content = await (isLocal ? readLocalFile(source, signal) : fetchBytes(source, signal, arrived));
    // Development servers answer a missing file with their index page.
    if (String.fromCharCode(...content.subarray(0, 4)) !== file.magic) throw new Error('it is some other file');
    return content;
  } catch (cause) {
    signal?.throwIfAborted();
    // Vite moves the module into a folder of its own, without the files beside it.
    const isMoved = String(source).includes('/.vite/');
    const advice = isMoved ? "Put 'billow' in Vite's optimizeDeps.exclude." : 'Put it there, or set `sources`.';
    const reason = cause instanceof Error ? cause.message : String(cause);
    throw new BillowError('failed', `cannot load ${String(source)}: ${reason}. ${advice}`, { cause });
  }
}

/** @internal */
export function sourceOf({ key, beside }: PackageFile, given: Partial<Record<keyof Sources, unknown>>) {
  const source = given[key] === undefined ? beside() : given[key];
  return typeof source === 'string' || source instanceof URL ? source : bytes(source, `sources.${key}, if no URL,`);
}

/** @internal */
export function checkListeners(options: Record<string, unknown>): DownloadOptions {
  const { onProgress, signal } = options as DownloadOptions;
  if (typeof orElse(onProgress, download) !== 'function') mustBe('onProgress', 'a function', onProgress);
  if (signal !== undefined && !(signal instanceof AbortSignal)) mustBe('signal', 'an AbortSignal', signal);
  signal?.throwIfAborted();
  return { onProgress, signal };
}

/** billow.wasm, then the full sprite set if it is wanted. */
export async function download(options: Record<string, unknown>, fullSet: boolean): Promise<Uint8Array[]> {
  const given = fields(orElse(options.sources, {}), 'sources', ['wasm', 'clouds']);
  const { onProgress, signal } = checkListeners(options);

  const files = FILES.slice(0, fullSet ? 2 : 1);
  const sources = files.map((file) => sourceOf(file, given));
  const total = files.reduce((sum, file) => sum + file.size, 0);
  let received = 0;
  const arrived = (size: number) => onProgress?.(Math.min((received += size) / total, 0.99));
  const contents = await Promise.all(files.map((file, i) => obtain(file, sources[i], signal, arrived)));
  onProgress?.(1);
  return contents;
}
