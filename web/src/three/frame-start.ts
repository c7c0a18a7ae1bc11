import { LOD, type Camera } from 'three';

/**
 * Hears of each render with its true camera, before three has cleared or drawn anything. Three tells that only to the
 * scene, whose hook is the user's, and to a level of detail. This one has no levels.
 */
export class FrameStart extends LOD {
  constructor(private readonly listener?: (camera: Camera) => void) {
    super();
    this.name = 'Billow frame start';
    this.layers.enableAll();
  }

  override update(camera: Camera): void {
    this.listener?.(camera);
  }
}
