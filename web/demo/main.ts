import type { CloudKind } from 'billow/cut';
import { BillowError, type Sky } from 'billow/three';
import { WebGLRenderer } from 'three';
import { CloudSet } from './cloud-set.js';
import { forgetCovers } from './cover.js';
import { connectCutting } from './cutting.js';
import { element, say } from './elements.js';
import { offerHeadset } from './headset.js';
import { loadSky, showNotice } from './loading.js';
import { lookAround } from './look-around.js';
import { connectLookPanel, showLook } from './look-panel.js';
import { connectPanel, showFigures, showMetarFault, showReport, showState } from './panel.js';
import { Stage } from './stage.js';
import { fromLink, NO_OVERRIDES, toLink, type State } from './state.js';
import { outlookOf, restore, setHour, steerTo, type Outlook } from './weather.js';

const WEATHER_KEYS = ['preset', 'metar', 'cover', 'wind', 'from'];
const LOOK_KEYS = ['photographed', 'flying', 'style', 'look'];
/** Safari refuses to rewrite the address much more often. */
const LINK_DELAY_MS = 400;
const RATE_PERIOD_MS = 500;
/** A hidden tab gets no frames, and should not leap ahead on its return. */
const LONGEST_FRAME_SECONDS = 0.5;

const canvas = element('view') as HTMLCanvasElement;
const state = fromLink(location.hash);
let outlook: Outlook;
let linkTimer = 0;
/** A paused sky is drawn only when something has changed. */
let needsDrawing = true;

function writeLink(): void {
  history.replaceState(null, '', toLink(state));
}

function stateHasChanged(): void {
  needsDrawing = true;
  clearTimeout(linkTimer);
  linkTimer = window.setTimeout(writeLink, LINK_DELAY_MS);
  say('share-note', '');
}

async function copyLink({ entries }: CloudSet): Promise<void> {
  writeLink();
  try {
    await navigator.clipboard.writeText(location.href);
    const which = entries.length ? 'this weather, but your own clouds stay here' : 'this very sky, at this moment';
    say('share-note', `Copied. It opens ${which}.`);
  } catch {
    say('share-note', 'The link is in the address bar.');
  }
  element('share-note').scrollIntoView({ block: 'nearest' });
}

function change(sky: Sky, stage: Stage, changes: Partial<State>): void {
  const isOfWeather = WEATHER_KEYS.some((key) => key in changes);
  try {
    if (isOfWeather) outlook = outlookOf(sky, { ...state, ...changes });
  } catch (error) {
    if (!(error instanceof BillowError)) throw error;
    showMetarFault(error.message);
    return;
  }
  Object.assign(state, changes);
  if (isOfWeather) showReport(state);
  // An earlier change may still be on its way, at the old pace.
  if (isOfWeather || (state.saved && ('pace' in changes || 'method' in changes))) steerTo(sky, state, outlook.weather);
  if ('hour' in changes) setHour(sky, state);
  if ('seed' in changes) sky.setSeed(state.seed);
  if (LOOK_KEYS.some((key) => key in changes)) showLook(sky, state);
  if ('small' in changes) {
    writeLink();
    location.reload();
  }
  if (!('method' in changes)) stage.skyHasChanged();
  showState(state, outlook);
  stateHasChanged();
}

/** Counted cumulus draws pictures of any kind, and cumulus by cover is mostly heaps. Else a new cloud would not show. */
function showOtherClouds(sky: Sky, stage: Stage, kind?: CloudKind): void {
  forgetCovers();
  outlook = outlookOf(sky, state);
  const shows = outlook.weather.layers.some(({ type, count }) => type === 'cumulus' && (count ?? kind === 'heap'));
  const weather = !kind || shows ? {} : ({ preset: 'paper', metar: '', ...NO_OVERRIDES } as const);
  change(sky, stage, { method: 'billboards', ...weather });
}

function openLink(sky: Sky, stage: Stage): void {
  const { metar } = state;
  const { fault } = (outlook = restore(sky, state));
  showLook(sky, state);
  showReport(state);
  if (fault) showMetarFault(fault, metar);
  showState(state, outlook);
  stage.skyHasChanged();
  needsDrawing = true;
}

function animate(renderer: WebGLRenderer, sky: Sky, stage: Stage): void {
  let before = performance.now();
  let counted = { since: before, frames: 0 };
  let rate: number | undefined;
  renderer.setAnimationLoop(() => {
    const now = performance.now();
    const seconds = Math.min((now - before) / 1000, LONGEST_FRAME_SECONDS);
    before = now;
    if (!state.pace) counted = { since: now, frames: 0 };
    const isMoving = state.pace > 0 || renderer.xr.isPresenting;
    if (renderer.getContext().isContextLost() || !(needsDrawing || isMoving)) return;
    sky.setPace(state.pace);
    stage.draw(state, seconds);
    counted.frames++;
    if (needsDrawing) showNotice('');
    if (now - counted.since > RATE_PERIOD_MS) {
      rate = (1000 * counted.frames) / (now - counted.since);
      counted = { since: now, frames: 0 };
    }
    if (!state.pace) rate = undefined;
    showFigures(state.method === 'billboards' ? sky.billboardCount() : 0, rate);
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
  const sky = await loadSky(state.small);
  if (!sky) return;
  const stage = new Stage(sky, renderer);
  connectPanel((changes) => change(sky, stage, changes));
  connectLookPanel(sky, state, (changes) => change(sky, stage, changes));
  element('hint').hidden = false;
  lookAround(canvas, state, () => {
    element('hint').hidden = true;
    stateHasChanged();
  });
  openLink(sky, stage);

  const ownClouds = new CloudSet(sky);
  connectCutting(ownClouds, (kind) => showOtherClouds(sky, stage, kind));
  element('share').addEventListener('click', () => void copyLink(ownClouds));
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
  await offerHeadset(renderer, () => (needsDrawing = true));
}

start().catch((error: unknown) => {
  showNotice(`The sky could not start: ${error instanceof Error ? error.message : String(error)}`, { retry: true });
});
