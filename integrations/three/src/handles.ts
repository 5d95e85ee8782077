// TransformControls' names for modes and axes, and the library's bits for handles.
import type { Axis, Mode } from './types.js';

export const OPERATIONS = { translate: 0, rotate: 1, scale: 2, place: 3, drop: 5 } as const;

/** Each mode's first bit, and the axes of its handles from that bit up. */
const HANDLES: Record<Mode, [number, Axis[]]> = {
  translate: [0, ['X', 'Y', 'Z', 'YZ', 'XZ', 'XY', 'XYZ']],
  rotate: [7, ['X', 'Y', 'Z', 'E']],
  scale: [11, ['X', 'Y', 'Z', 'YZ', 'XZ', 'XY', 'XYZ']],
};

type Switches = Record<`show${Exclude<Axis, 'XYZ'>}`, boolean>;

function isShown(axis: Axis, switches: Switches): boolean {
  const needed = axis === 'E' ? 'XYZ' : axis;
  const axesShown = (['X', 'Y', 'Z'] as const).every(
    (one) => !needed.includes(one) || switches[`show${one}`],
  );
  return axesShown && (axis === 'XYZ' || switches[`show${axis}`]);
}

export function shownHandles(mode: Mode, switches: Switches): number {
  const [first, axes] = HANDLES[mode];
  return axes.reduce((bits, axis, i) => (isShown(axis, switches) ? bits | (1 << (first + i)) : bits), 0);
}

export function axisOf(handle: number, mode: Mode): Axis | null {
  const [first, axes] = HANDLES[mode];
  return axes.find((_, i) => handle === 1 << (first + i)) ?? null;
}
