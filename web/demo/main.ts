import { BillowError, Sky } from 'billow/three';
import { WebGLRenderer } from 'three';
import { element, input, say } from './elements.js';
import { lookAround } from './look-around.js';
import { connectPanel, showMetarFault, showState } from './panel.js';
import { Stage } from './stage.js';
import { fromLink, toLink, type State } from './state.js';
import { changeWeather, restore, setHour } from './weather.js';

const WEATHER_KEYS = ['preset', 'metar', 'cover', 'wind', 'from'];
/** Safari refuses to rewrite the address much more often. */
const LINK_DELAY_MS = 400;
const PANEL_PERIOD_MS = 500;
/** A hidden tab gets no frames, and should not leap ahead on its return. */
const LONGEST_FRAME_SECONDS = 0.5;

const canvas = element('view') as HTMLCanvasElement;
const state = fromLink(location.hash);
let linkTimer = 0;
/** A paused sky is drawn only when something has changed. */
let needsDrawing = true;

function showNotice(text: string): void {
  say('notice-text', text);
  element('notice').hidden = !text;
  element('progress').hidden = true;
}

function writeLink(): void {
  history.replaceState(null, '', toLink(state));
}

function stateHasChanged(): void {
  needsDrawing = true;
  clearTimeout(linkTimer);
  linkTimer = window.setTimeout(writeLink, LINK_DELAY_MS);
  say('share-note', '');
}

async function copyLink(): Promise<void> {
  writeLink();
  try {
    await navigator.clipboard.writeText(location.href);
    say('share-note', 'Copied. It opens this very sky, at this moment.');
  } catch {
    say('share-note', 'The link is in the address bar.');
  }
}

function change(sky: Sky, stage: Stage, changes: Partial<State>): void {
  if (WEATHER_KEYS.some((key) => key in changes)) {
    try {
      const changed = { ...state, ...changes };
      changeWeather(sky, changed);
      changes.saved = changed.saved;
      showMetarFault('');
    } catch (error) {
      if (!(error instanceof BillowError)) throw error;
      showMetarFault(error.message);
      return;
    }
  }
  Object.assign(state, changes);
  if ('hour' in changes) setHour(sky, state);
  if ('seed' in changes) sky.setSeed(state.seed);
  if ('small' in changes) {
    writeLink();
    location.reload();
  }
  if (!('method' in changes)) stage.skyHasChanged();
  showState(state, sky.weather());
  stateHasChanged();
}

function openLink(sky: Sky, stage: Stage): void {
  input('metar').value = state.metar;
  showMetarFault(restore(sky, state));
  stage.skyHasChanged();
  needsDrawing = true;
}

function animate(renderer: WebGLRenderer, sky: Sky, stage: Stage): void {
  let before = performance.now();
  let counted = { since: before, frames: 0 };
  renderer.setAnimationLoop(() => {
    const now = performance.now();
    const seconds = Math.min((now - before) / 1000, LONGEST_FRAME_SECONDS);
    before = now;
    if (renderer.getContext().isContextLost() || !(needsDrawing || state.pace > 0)) return;
    stage.draw(state, seconds);
    counted.frames++;
    if (needsDrawing) showNotice('');
    if (needsDrawing || now - counted.since > PANEL_PERIOD_MS) showState(state, sky.weather());
    if (now - counted.since > PANEL_PERIOD_MS || !state.pace) {
      const rate = state.pace ? `, ${Math.round((1000 * counted.frames) / (now - counted.since))} frames a second` : '';
      say('figures', `${sky.billboardCount().toLocaleString('en')} clouds in the sky${rate}`);
      counted = { since: now, frames: 0 };
    }
    needsDrawing = false;
  });
}

async function start(): Promise<void> {
  const context = canvas.getContext('webgl2', { antialias: true });
  if (!context) {
    showNotice('This page needs WebGL 2, which this browser lacks or has turned off.');
    return;
  }
  const renderer = new WebGLRenderer({ canvas, context });
  const progress = element('progress') as HTMLProgressElement;
  const sky = await Sky.create({
    clouds: state.small ? 'small' : 'full',
    onProgress: (share) => (progress.value = share),
  });
  const stage = new Stage(sky, renderer);
  connectPanel((changes) => change(sky, stage, changes));
  lookAround(canvas, state, stateHasChanged);
  openLink(sky, stage);

  element('share').addEventListener('click', () => void copyLink());
  canvas.addEventListener('webglcontextlost', () => showNotice('The graphics device was lost. Waiting for it…'));
  canvas.addEventListener('webglcontextrestored', () => (needsDrawing = true));
  addEventListener('resize', () => (needsDrawing = true));
  addEventListener('hashchange', () => {
    const linked = fromLink(location.hash);
    if (linked.small !== state.small) location.reload();
    Object.assign(state, linked);
    openLink(sky, stage);
  });
  animate(renderer, sky, stage);
}

start().catch((error: unknown) => {
  showNotice(`The sky could not start: ${error instanceof Error ? error.message : String(error)}`);
});
