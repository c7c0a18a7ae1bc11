// Gets cut.wasm on first use, and runs a job off the page's thread.
import { BillowError, fields, orElse, refuse } from '../checks.js';
import { checkListeners, obtain, sourceOf, type PackageFile } from '../download.js';
import { runJob, type Handed, type Job, type Progress } from './jobs.js';
import type { Report } from './worker.js';

const CUT_WASM: PackageFile = {
  key: 'wasm',
  beside: () => new URL('./cut.wasm', import.meta.url),
  magic: '\0asm',
};

const downloaded = new Map<string, Uint8Array>();

async function getWasm(sources: unknown, signal: AbortSignal | undefined): Promise<Uint8Array> {
  const source = sourceOf(CUT_WASM, fields(orElse(sources, {}), 'sources', ['wasm']));
  if (source instanceof Uint8Array) return source;
  const wasm = downloaded.get(String(source)) ?? (await obtain(CUT_WASM, source, signal));
  downloaded.set(String(source), wasm);
  return wasm;
}

function startWorker(): Worker | undefined {
  try {
    return new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
  } catch {
    return undefined;
  }
}

function transferable(job: Job): Transferable[] {
  const pictures: (Handed | undefined)[] =
    'parts' in job ? job.parts.map((part) => ('set' in part ? undefined : part.picture)) : [job.photograph, job.mask];
  return pictures.flatMap((each) => (!each ? [] : ['data' in each ? (each.data.buffer as ArrayBuffer) : each]));
}

/** Gives nothing if no worker can start: in Node.js, from another origin, or under a policy that forbids it. */
async function runInWorker(wasm: Uint8Array, job: Job, progress: Progress, signal?: AbortSignal): Promise<unknown> {
  const worker = startWorker();
  if (!worker) return undefined;
  const ended = new AbortController();
  let isReady = false;
  function hear(report: Report): unknown {
    if ('code' in report) throw new BillowError(report.code, report.message);
    if ('share' in report) progress(report.share);
    if (!('ready' in report)) return 'result' in report ? report.result : undefined;
    isReady = true;
    try {
      worker?.postMessage({ wasm, job }, transferable(job));
    } catch (cause) {
      refuse(`a picture cannot be read: ${String(cause)}`);
    }
    return undefined;
  }
  try {
    return await new Promise((resolve, reject: (reason: Error) => void) => {
      signal?.addEventListener('abort', () => reject(signal.reason as Error), { signal: ended.signal });
      worker.onerror = (event) => {
        event.preventDefault();
        if (isReady) reject(new BillowError('failed', `cutting has stopped: ${event.message}`));
        else resolve(undefined);
      };
      worker.onmessage = ({ data }: MessageEvent<Report>) => {
        try {
          const result = hear(data);
          if (result) resolve(result);
        } catch (error) {
          reject(error as Error);
        }
      };
    });
  } finally {
    ended.abort();
    worker.terminate();
  }
}

export async function dispatch(job: Job, options: Record<string, unknown>): Promise<unknown> {
  const { onProgress, signal } = checkListeners(options);
  const wasm = await getWasm(options.sources, signal);
  signal?.throwIfAborted();
  const progress = (share: number) => {
    signal?.throwIfAborted();
    onProgress?.(share);
  };
  return (await runInWorker(wasm, job, progress, signal)) ?? runJob(wasm, job, progress);
}
