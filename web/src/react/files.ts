// What a <Sky> suspends for. React throws away the state of a component that suspends, so it is kept here.
import type { Source, Sources } from '../download.js';
import { loadSkyFiles, type SkyFiles } from '../sky.js';

/** Long enough for React to have shown the failure. A later mount tries again. */
const FAILURE_LIFE_MS = 1000;

const loads = new Map<string, Promise<SkyFiles>>();
const numbers = new WeakMap<object, number>();
let lastNumber = 0;

function keyOf(source?: Source): unknown {
  if (typeof source !== 'object' || source instanceof URL) return source;
  if (!numbers.has(source)) numbers.set(source, ++lastNumber);
  return numbers.get(source);
}

async function load(isWebGpu: boolean, clouds?: string, sources?: Sources): Promise<SkyFiles> {
  // Each registers its kind of renderer with SkyObject.
  const host = isWebGpu ? import('../three/webgpu/index.js') : import('../three/index.js');
  const [files] = await Promise.all([loadSkyFiles({ clouds, sources }), host]);
  return files;
}

/** The same promise for the same arguments. */
export function filesFor(isWebGpu: boolean, clouds?: string, sources?: Sources): Promise<SkyFiles> {
  const key = JSON.stringify([isWebGpu, clouds ?? 'full', keyOf(sources?.wasm), keyOf(sources?.clouds)]);
  let files = loads.get(key);
  if (!files) {
    loads.set(key, (files = load(isWebGpu, clouds, sources)));
    files.catch(() => setTimeout(() => loads.delete(key), FAILURE_LIFE_MS));
  }
  return files;
}
