import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../../..', import.meta.url));
export const read = (path, encoding) => readFileSync(join(ROOT, path), encoding);

/** Runs the native command. */
export function billow(...values) {
  const command = process.env.BILLOW_COMMAND ?? join(ROOT, 'build/billow');
  return execFileSync(command, values, { encoding: 'utf8', stdio: 'pipe' });
}

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'billow-web-'));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
