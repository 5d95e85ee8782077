// Tells a sky from a room, for adapters whose engines do not mark one.
import type { Vec3 } from './types.js';

/** A sky has few vertices. Asking first spares measuring a large mesh. */
export const MOST_SKY_VERTICES = 40_000;

/**
 * Whether a mesh that is unlit, or drawn from inside, is a sky. It must be a shell around the camera that is ten
 * times as wide as what is being worked on is far away, and not small beside the camera's range.
 */
export function isBackdrop(min: Vec3, max: Vec3, eye: Vec3, far: number, focus?: Vec3): boolean {
  const sizes = max.map((high, i) => high - min[i]);
  const width = Math.min(...sizes);
  const encloses = eye.every((at, i) => min[i] < at && at < max[i]);
  if (!encloses || width < Math.max(...sizes) / 4 || width < Math.min(far, 1e4) / 100) return false;
  const from = focus ?? max.map((high, i) => (high + min[i]) / 2);
  return width > 10 * Math.hypot(...eye.map((at, i) => at - from[i]));
}
