// The button for a headset, which shows only where there is one.
import type { WebGLRenderer } from 'three';
import { element, say } from './elements.js';

export async function offerHeadset({ xr }: WebGLRenderer, onExit: () => void): Promise<void> {
  const system = navigator.xr;
  if (!system || !(await system.isSessionSupported('immersive-vr').catch(() => false))) return;
  xr.enabled = true;
  // The stage sets the eye's height itself.
  xr.setReferenceSpaceType('local');
  xr.addEventListener('sessionend', onExit);
  const button = element('headset');
  button.hidden = false;
  button.addEventListener('click', () => {
    const change = xr.getSession()?.end() ?? system.requestSession('immersive-vr').then((made) => xr.setSession(made));
    change.catch((error: unknown) => say('share-note', `The headset could not start: ${String(error)}`));
  });
}
