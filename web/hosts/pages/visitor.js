// Runs in the demo page, in a browser that nothing else can drive. It tells its server of each step, and waits.
import { PHOTOGRAPH } from './pictures.js';

const complaints = [];
const element = (id) => document.getElementById(id);
addEventListener('error', (event) => complaints.push(event.message));
addEventListener('unhandledrejection', (event) => complaints.push(String(event.reason)));
for (const kind of ['error', 'warn']) console[kind] = (...values) => complaints.push(values.join(' '));

const frame = () => new Promise(requestAnimationFrame);

async function report(step, isReady) {
  while (!isReady() && !complaints.length) await new Promise((resolve) => setTimeout(resolve, 100));
  for (let i = 0; i < 4; i++) await frame();
  const glError = element('view').getContext('webgl2')?.getError();
  const said = { step, complaints, glError, notice: element('notice-text').textContent };
  await fetch('/report', { method: 'POST', body: JSON.stringify(said) });
}

await report('start', () => !element('notice-text').textContent.startsWith('Loading'));

const canvas = new OffscreenCanvas(PHOTOGRAPH.width, PHOTOGRAPH.height);
const files = new DataTransfer();
canvas.getContext('2d').putImageData(new ImageData(PHOTOGRAPH.data, PHOTOGRAPH.width), 0, 0);
files.items.add(new File([await canvas.convertToBlob()], 'cloud.png', { type: 'image/png' }));
element('choose').files = files.files;
element('choose').dispatchEvent(new Event('change', { bubbles: true }));
await report('cut', () => element('tiles').children.length && element('cutting').getAttribute('aria-busy') === 'false');
