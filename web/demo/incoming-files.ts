// Files that are dropped anywhere on the page, pasted, or chosen.
import { element, input } from './elements.js';

export function listenForFiles(take: (file: File) => void): void {
  const takeAll = (files?: FileList | null) => Array.from(files ?? []).forEach((file) => take(file));
  const veil = element('drop-veil');
  addEventListener('dragover', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    veil.hidden = false;
  });
  veil.addEventListener('dragleave', () => (veil.hidden = true));
  addEventListener('drop', (event) => {
    veil.hidden = true;
    if (event.dataTransfer?.files.length) event.preventDefault();
    takeAll(event.dataTransfer?.files);
  });
  addEventListener('paste', (event) => takeAll(event.clipboardData?.files));
  input('choose').addEventListener('change', () => {
    takeAll(input('choose').files);
    input('choose').value = '';
  });
}
