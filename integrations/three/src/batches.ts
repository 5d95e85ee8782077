// The parts of a BatchedMesh. No version of three.js lists its instances in public, so this reads its own lists.
import { Matrix4 } from 'three';
import type { BatchedMesh } from 'three';
import type { Drawing, Part, Shape } from 'detent-core';
import { rangeOf } from './geometry.js';
import type { Range } from './geometry.js';

interface Member {
  active: boolean;
  visible: boolean;
  geometryIndex: number;
}

interface Lists {
  /** Since r170. */
  _instanceInfo?: Member[];
  _geometryInfo?: Range[];
  /** From r166 to r169. */
  _drawInfo?: Member[];
  _drawRanges?: Range[];
  /** Before, each geometry was drawn once. */
  _active?: boolean[];
  _visibility?: boolean[];
}

function membersOf({ _instanceInfo, _drawInfo, _active = [], _visibility = [] }: Lists): Member[] {
  return (
    _instanceInfo ??
    _drawInfo ??
    _active.map((active, i) => ({ active, visible: _visibility[i], geometryIndex: i }))
  );
}

export function partsOf(batch: BatchedMesh, drawing: Drawing): Part[] {
  const lists = batch as unknown as Lists;
  const ranges = lists._geometryInfo ?? lists._drawRanges ?? [];
  const shapes: (Shape | undefined)[] = [];
  const parts: Part[] = [];
  membersOf(lists).forEach(({ active, visible, geometryIndex }, id) => {
    if (!active || !visible) return;
    const shape = (shapes[geometryIndex] ??= rangeOf(batch.geometry, drawing, ranges[geometryIndex]));
    if (shape) parts.push({ id, shape, matrix: batch.getMatrixAt(id, new Matrix4()).elements });
  });
  return parts;
}
