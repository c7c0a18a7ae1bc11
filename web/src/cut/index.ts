// billow/cut: clouds out of photographs, and pictures of clouds into a sprite set. Nothing is sent anywhere.
import { bytes, choice, fields, flag, list, mustBe, numbers, orElse, refuse, type Bytes } from '../checks.js';
import { copyPixels } from '../photograph.js';
import { dispatch } from './dispatch.js';
import type { Handed, PackJob } from './jobs.js';
import { CLOUD_KINDS, MAX_PICTURES } from './types.js';
import type { CloudPicture, Cut, CutOptions, JobOptions, Picture } from './types.js';

export { BillowError } from '../checks.js';
export * from './types.js';

const JOB_OPTIONS = ['onProgress', 'signal', 'sources'];

/** A copy, so that the caller's picture stays as it is. */
async function handOver(picture: unknown, name: string): Promise<Handed> {
  if (typeof picture !== 'object' || !picture) mustBe(name, 'an image, its file or its pixels', picture);
  if ('data' in picture) return copyPixels(picture, name);
  if (!('createImageBitmap' in globalThis)) mustBe(name, 'pixels here: width, height and data', picture);
  return createImageBitmap(picture as ImageBitmapSource, { premultiplyAlpha: 'none' }).catch(() =>
    refuse(`${name} is damaged, or not a picture that this browser reads`),
  );
}

/** Cuts the clouds out of a photograph. Finding none is not a failure. */
export async function cutClouds(photograph: Picture, options: CutOptions = {}): Promise<Cut> {
  const given = fields(options, 'options', ['picks', 'mask', 'matte', ...JOB_OPTIONS]);
  const job = {
    picks: list(orElse(given.picks, []), 'picks', MAX_PICTURES).map((box, i) => numbers(box, `picks[${i}]`, 4)),
    matte: flag(orElse(given.matte, false), 'matte'),
    photograph: await handOver(photograph, 'the photograph'),
    mask: given.mask === undefined ? undefined : await handOver(given.mask, 'the mask'),
  };
  return (await dispatch(job, given)) as Cut;
}

async function partOf(cloud: unknown, name: string): Promise<PackJob['parts'][number]> {
  if (cloud instanceof ArrayBuffer || ArrayBuffer.isView(cloud)) return { set: bytes(cloud, name).slice() };
  const { picture, kind } = fields(cloud, name, ['picture', 'kind', 'box', 'quality']);
  return {
    kind: choice(orElse(kind, 'heap'), `${name}.kind`, CLOUD_KINDS),
    picture: await handOver(picture, `${name}.picture`),
  };
}

/** The bytes of a `clouds.billow`, for `sky.setClouds` or a file, from pictures of clouds and from earlier sets. */
export async function packClouds(
  clouds: readonly (CloudPicture | Bytes)[],
  options: JobOptions = {},
): Promise<Uint8Array<ArrayBuffer>> {
  const given = fields(options, 'options', JOB_OPTIONS);
  const listed = list(clouds, 'clouds', MAX_PICTURES);
  if (!listed.length) refuse('clouds is empty: a set needs at least one');
  const parts = await Promise.all(listed.map((cloud, i) => partOf(cloud, `clouds[${i}]`)));
  return (await dispatch({ parts }, given)) as Uint8Array<ArrayBuffer>;
}
