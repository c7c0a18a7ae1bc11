// Getting the sky, and telling the visitor when that or anything else stands in the way.
import { Sky } from 'billow/three';
import { element, say } from './elements.js';

/** A download is given up when nothing has arrived for so long. */
const STALL_MS = 20_000;

export function showNotice(text: string, { retry = false } = {}): void {
  say('notice-text', text);
  element('notice').hidden = !text;
  element('progress').hidden = true;
  element('retry').hidden = !retry;
}

/** Gives nothing if it has had to tell the visitor of a failure. */
export async function loadSky(small: boolean): Promise<Sky | undefined> {
  const download = new AbortController();
  let timer = 0;
  function onProgress(share: number): void {
    (element('progress') as HTMLProgressElement).value = share;
    clearTimeout(timer);
    if (share < 1) timer = window.setTimeout(() => download.abort(), STALL_MS);
  }
  Object.assign(element('retry'), { hidden: true, className: '' });
  onProgress(0);
  try {
    return await Sky.create({ clouds: small ? 'small' : 'full', onProgress, signal: download.signal });
  } catch (error) {
    const trouble = download.signal.aborted ? 'The download has stalled.' : 'The sky could not be loaded.';
    showNotice(`${trouble} Check your connection.`, { retry: true });
    console.error(error);
    download.abort();
    return undefined;
  }
}
