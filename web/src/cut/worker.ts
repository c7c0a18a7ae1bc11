// Says that it is ready, and then does one job.
import { BillowError, type ErrorCode } from '../checks.js';
import { runJob, type Job } from './jobs.js';

export type Report = { ready: true } | { share: number } | { result: unknown } | { code: ErrorCode; message: string };

const report = (news: Report) => postMessage(news);

addEventListener('message', ({ data }: MessageEvent<{ wasm: Uint8Array; job: Job }>) => {
  runJob(data.wasm, data.job, (share) => report({ share })).then(
    (result) => report({ result }),
    (error: unknown) => {
      const { code, message } = error instanceof BillowError ? error : new BillowError('failed', String(error));
      report({ code, message });
    },
  );
});
report({ ready: true });
