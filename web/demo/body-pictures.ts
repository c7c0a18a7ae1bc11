// The visitor's own pictures of the sun, the moon and the planet. They never leave the browser.
import type { Sky } from 'billow/three';
import { element } from './elements.js';

const BODIES = ['sun', 'moon', 'planet'] as const;

async function showPicture(sky: Sky, body: (typeof BODIES)[number], file?: File): Promise<void> {
  sky.setBodyPicture(body, file ? await createImageBitmap(file) : undefined);
}

export function connectBodyPictures(sky: Sky, onChange: () => void): void {
  for (const body of BODIES) {
    const id = `${body}-picture`;
    const label = Object.assign(document.createElement('label'), { htmlFor: id, textContent: `${body} picture` });
    const field = Object.assign(document.createElement('input'), { id, type: 'file', accept: 'image/*' });
    const clear = Object.assign(document.createElement('button'), { type: 'button', textContent: 'Clear' });
    const show = () => {
      field.setCustomValidity('');
      showPicture(sky, body, field.files?.[0]).then(onChange, (error: unknown) => {
        field.setCustomValidity(error instanceof Error ? error.message : String(error));
        field.reportValidity();
      });
    };
    field.addEventListener('change', show);
    clear.addEventListener('click', () => {
      field.value = '';
      show();
    });
    element('body-pictures').append(label, field, clear);
  }
}
