export * from '../index.js';
export { SkyObject, type SkyObjectOptions } from './sky-object.js';
