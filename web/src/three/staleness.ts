import { Vector3 } from 'three';

/** The sky that a picture was taken of. */
export interface Moment {
  time: number;
  eye: Vector3;
  /** Changes with anything that was set. */
  settings: string;
}

/** Says when a picture of the sky is due to be taken again. */
export class Staleness {
  readonly #taken: Moment = { time: 0, eye: new Vector3(), settings: '' };

  constructor(
    private readonly seconds: number,
    private readonly distance: number,
  ) {}

  /** If it is, the caller takes it. */
  isDue({ time, eye, settings }: Moment): boolean {
    const taken = this.#taken;
    const isNear = Math.abs(time - taken.time) < this.seconds && eye.distanceTo(taken.eye) < this.distance;
    if (isNear && settings === taken.settings) return false;
    Object.assign(taken, { time, settings }).eye.copy(eye);
    return true;
  }
}
