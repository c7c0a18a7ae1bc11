// The panel for the visitor's own clouds: the photograph with what was found in it, and a tile for each cloud.
import type { Box, Rejection } from 'billow/cut';
import { areaOf, isSameFile, isSamePlace, type Entry } from './cloud-set.js';
import { element } from './elements.js';

/** Pixels. */
const SHOWN_SIDE = 1024;
const MIN_DRAG = 6;

function make<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, properties: Partial<HTMLElementTagNameMap[Tag]>) {
  return Object.assign(document.createElement(tag), properties);
}

function numbered<Mark extends HTMLElement>(mark: Mark, index: number): Mark {
  mark.dataset.number = String(index + 1);
  return mark;
}

function place<Mark extends HTMLElement>(mark: Mark, [left, top, right, bottom]: Box): Mark {
  const [x, y, width, height] = [left, top, right - left, bottom - top].map((share) => `${100 * share}%`);
  Object.assign(mark.style, { left: x, top: y, width, height });
  return mark;
}

/** Gives whether most of its frame is clear, as round a painted cloud. */
export function showPhotograph(bitmap: ImageBitmap): boolean {
  const scale = Math.min(SHOWN_SIDE / Math.max(bitmap.width, bitmap.height), 1);
  const [width, height] = [bitmap.width, bitmap.height].map((side) => Math.ceil(side * scale));
  const canvas = Object.assign(element('photograph') as HTMLCanvasElement, { width, height });
  const context = canvas.getContext('2d', { willReadFrequently: true }) as CanvasRenderingContext2D;
  context.imageSmoothingQuality = 'high';
  context.drawImage(bitmap, 0, 0, width, height);
  element('frame').style.setProperty('--aspect', String(width / height));
  element('frame').hidden = false;
  const sides: Box[] = [
    [0, 0, width, 1],
    [0, height - 1, width, 1],
    [0, 0, 1, height],
    [width - 1, 0, 1, height],
  ];
  const alphas = sides.flatMap((side) => [...context.getImageData(...side).data].filter((_, i) => i % 4 === 3));
  return alphas.filter((alpha) => !alpha).length > alphas.length / 2;
}

/** What was passed over is a button, which shows under the pointer or the focus. */
export function showFindings(shown: File, entries: readonly Entry[], rejected: Rejection[], cut: (box: Box) => void) {
  const own = entries.flatMap(({ file, box }, i) => (box && isSameFile(file, shown) ? [{ box, i }] : []));
  const others = rejected.filter(({ box }) => !own.some((each) => isSamePlace(each.box, box)));
  element('marks').replaceChildren(
    ...own.map(({ box, i }) => place(numbered(make('span', { className: 'kept' }), i), box)),
    ...others
      .sort((a, b) => areaOf(b.box) - areaOf(a.box))
      .map(({ box, reason }) => {
        const title = `Passed over: ${reason}. Click to cut it.`;
        return place(make('button', { type: 'button', title, onclick: () => cut(box) }), box);
      }),
  );
}

/** The box that is being dragged or cut. */
export function showPick(box?: Box): void {
  element('pick').hidden = !box;
  if (box) place(element('pick'), box);
}

/** At its full size, so that the browser's own menu can save it as a picture. */
function canvasOf(picture: NonNullable<Entry['picture']>): HTMLCanvasElement {
  const canvas = make('canvas', { width: picture.width, height: picture.height });
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  if ('data' in picture) context.putImageData(new ImageData(picture.data, picture.width), 0, 0);
  else context.drawImage(picture, 0, 0);
  return canvas;
}

export function showTiles(entries: readonly Entry[], remove: (entry: Entry) => void): void {
  const tiles = entries.map((entry, i) => {
    const tile = numbered(make('li', { title: entry.file.name }), i);
    const ariaLabel = `Take out cloud ${i + 1}`;
    tile.append(
      entry.picture ? canvasOf(entry.picture) : make('span', { textContent: entry.file.name }),
      make('button', { type: 'button', textContent: '×', title: ariaLabel, ariaLabel, onclick: () => remove(entry) }),
    );
    return tile;
  });
  element('tiles').replaceChildren(...tiles);
  element('own').hidden = !entries.length;
}

export function listenForBoxes(cut: (box: Box) => void): void {
  const frame = element('frame');
  let start: PointerEvent | undefined;

  /** Nothing, while the drag is too short to be more than a click. */
  function boxTo(end: PointerEvent): Box | undefined {
    if (!start) return undefined;
    const { x, y, width, height } = frame.getBoundingClientRect();
    const span = (ends: number[], from: number, size: number) =>
      ends.map((each) => Math.min(Math.max((each - from) / size, 0), 1)).sort((a, b) => a - b);
    const [[left, right], [top, bottom]] = [span([start.x, end.x], x, width), span([start.y, end.y], y, height)];
    return Math.min((right - left) * width, (bottom - top) * height) < MIN_DRAG
      ? undefined
      : [left, top, right, bottom];
  }

  frame.addEventListener('pointerdown', (event) => (start = event.button ? undefined : event));
  addEventListener('pointermove', (event) => {
    if (event.pointerId !== start?.pointerId) return;
    const box = boxTo(event);
    // From here on the drag is no click on what it began over.
    if (box) frame.setPointerCapture(event.pointerId);
    showPick(box);
  });
  for (const name of ['pointerup', 'pointercancel'] as const) {
    addEventListener(name, (event) => {
      if (event.pointerId !== start?.pointerId) return;
      const box = name === 'pointerup' ? boxTo(event) : undefined;
      start = undefined;
      showPick(box);
      if (box) cut(box);
    });
  }
}
