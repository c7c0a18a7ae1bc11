'use client';

export { useSkyLight, type SkyLight } from './light.js';
export { Sky, type SkyProps } from './sky.js';
