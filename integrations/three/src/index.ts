export { DetentError } from 'detent-core';
export { DetentControls } from './controls.js';
export type { DetentControlsEventMap } from './properties.js';
export { DetentSnapper } from './snapper.js';
export type * from './types.js';
