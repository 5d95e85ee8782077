// The library's copies of three.js geometries: one for each geometry and way of drawing it.
import type { BufferAttribute, BufferGeometry, InterleavedBufferAttribute } from 'three';
import type { Address, Engine, Handle } from './engine.js';

export type Drawing = 'triangles' | 'segments' | 'strip' | 'loop' | 'points';
type Attribute = BufferAttribute | InterleavedBufferAttribute;

const TOPOLOGY: Record<Drawing, number> = { triangles: 0, segments: 2, strip: 2, loop: 2, points: 3 };
const CORNERS: Record<Drawing, number> = { triangles: 3, segments: 2, strip: 1, loop: 1, points: 1 };

interface Copy {
  handle: Handle;
  block: Address;
  /** What the copy was made from. If any of it changes, it is made again. */
  source: unknown[];
  positionVersion: number;
  used: boolean;
}

function versionOf(attribute: Attribute): number {
  return 'data' in attribute ? attribute.data.version : attribute.version;
}

/** Floats as they lie, interleaved or not; anything else (quantised, half floats, 2D) is converted. */
function positionsOf(attribute: Attribute): { floats: Float32Array; stride: number } {
  const { array, count, itemSize } = attribute;
  if (array instanceof Float32Array && itemSize >= 3) {
    const [first, stride] = 'data' in attribute ? [attribute.offset, attribute.data.stride] : [0, itemSize];
    return { floats: array.subarray(first, first + (count - 1) * stride + 3), stride: stride * 4 };
  }
  const floats = new Float32Array(count * 3);
  for (let i = 0; i < count; i++) {
    floats[3 * i] = attribute.getX(i);
    floats[3 * i + 1] = attribute.getY(i);
    floats[3 * i + 2] = itemSize >= 3 ? attribute.getZ(i) : 0;
  }
  return { floats, stride: 12 };
}

/** The corners that are drawn, or null if they are all the vertices in order. */
function indicesOf(
  geometry: BufferGeometry,
  vertexCount: number,
  drawing: Drawing,
): Uint16Array | Uint32Array | null {
  const array = geometry.index?.array;
  const { start, count } = geometry.drawRange;
  const available = Math.max(0, Math.min(count, (array?.length ?? vertexCount) - start));
  const length = available - (available % CORNERS[drawing]);
  const corner = (i: number): number => array?.[start + i] ?? start + i;

  if (drawing === 'strip' || drawing === 'loop') {
    const segments = drawing === 'loop' ? length : Math.max(0, length - 1);
    return Uint32Array.from({ length: 2 * segments }, (_, i) => corner(((i + 1) >> 1) % length));
  }
  if (array instanceof Uint16Array || array instanceof Uint32Array)
    return array.subarray(start, start + length);
  return !array && length === vertexCount ? null : Uint32Array.from({ length }, (_, i) => corner(i));
}

export class Meshes {
  readonly #engine: Engine;
  readonly #copies = new Map<BufferGeometry, Map<Drawing, Copy>>();

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  /** The mesh for a geometry as it is now; none if it has nothing to snap to. */
  use(geometry: BufferGeometry, drawing: Drawing): Handle {
    const position = geometry.attributes.position as Attribute | undefined;
    if (!position?.count || !('array' in position)) return 0n;
    const { index, drawRange } = geometry;
    const source = [
      position,
      position.array,
      position.count,
      index,
      index?.version,
      drawRange.start,
      drawRange.count,
    ];

    const copies = this.#copies.get(geometry) ?? new Map<Drawing, Copy>();
    this.#copies.set(geometry, copies);
    let copy = copies.get(drawing);
    if (!copy?.source.every((part, i) => part === source[i])) {
      const fresh = {
        ...this.#add(geometry, position, drawing),
        source,
        positionVersion: versionOf(position),
      };
      if (copy) this.#remove(copy);
      copies.set(drawing, (copy = { ...fresh, used: true }));
    } else if (copy.positionVersion !== versionOf(position)) {
      this.#deform(copy, position);
    }
    copy.used = true;
    return copy.handle;
  }

  /** Frees the meshes that `use` has not given out since the last sweep. */
  sweep(): void {
    for (const [geometry, copies] of this.#copies) {
      for (const [drawing, copy] of copies) {
        if (!copy.used) {
          this.#remove(copy);
          copies.delete(drawing);
        }
        copy.used = false;
      }
      if (copies.size === 0) this.#copies.delete(geometry);
    }
  }

  // One geometry with an index out of range must not stop all snapping, so it is reported once and left out.
  #add(geometry: BufferGeometry, position: Attribute, drawing: Drawing): { handle: Handle; block: Address } {
    const engine = this.#engine;
    const { floats, stride } = positionsOf(position);
    const indices = indicesOf(geometry, position.count, drawing);
    if (indices?.length === 0) return { handle: 0n, block: 0 };

    const block = engine.allocate(floats.byteLength + (indices?.byteLength ?? 0));
    const indexAddress = indices ? block + floats.byteLength : 0;
    engine.write(block, floats);
    if (indices) engine.write(indexAddress, indices);
    const [count, size] = [indices?.length ?? 0, indices?.BYTES_PER_ELEMENT ?? 0];
    const result = engine.call.bridge_mesh_add(
      TOPOLOGY[drawing],
      block,
      position.count,
      stride,
      indexAddress,
      count,
      size,
    );
    if (result === 0) return { handle: engine.handle, block };
    const reason = engine.text(engine.call.detent_result_message(result));
    console.warn('DetentControls: geometry %s is no snap target. %s', geometry.name || geometry.uuid, reason);
    return { handle: 0n, block: 0 };
  }

  #deform(copy: Copy, position: Attribute): void {
    copy.positionVersion = versionOf(position);
    if (copy.handle === 0n) return;
    const engine = this.#engine;
    const { floats, stride } = positionsOf(position);
    engine.write(copy.block, floats);
    engine.check(
      engine.call.detent_mesh_deform(engine.scene, copy.handle, copy.block, position.count, stride),
      'geometry',
    );
  }

  #remove(copy: Copy): void {
    if (copy.handle !== 0n) this.#engine.call.detent_mesh_remove(this.#engine.scene, copy.handle);
  }
}
