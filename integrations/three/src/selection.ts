// What is dragged: how its poses go to the library, and how proposed ones come back onto three.js objects.
import { Matrix4 } from 'three';
import type { Box3, InstancedMesh, Object3D } from 'three';
import { flag } from './engine.js';
import type { DetentSnapper } from './snapper.js';
import type { Instance, SnapData } from './types.js';

const ALIGNMENTS = [undefined, 'stand', 'upright', 'wall'];
const identity = new Matrix4();

/** Where bridge_pose_read() leaves each part. */
const POSITION = 1;
const QUATERNION = 4;
const SCALE = 8;
const MATRIX = 11;

export function localMatrixOf({ object, instanceId }: Instance): Matrix4 {
  const matrix = new Matrix4();
  if (instanceId !== undefined) {
    (object as InstancedMesh).getMatrixAt(instanceId, matrix);
    return matrix;
  }
  if (object.matrixAutoUpdate) object.updateMatrix();
  return matrix.copy(object.matrix);
}

export function isWithin(object: Object3D | null, ancestors: ReadonlySet<Object3D>): boolean {
  while (object && !ancestors.has(object)) object = object.parent;
  return object !== null;
}

export function sendSelection({ engine, mirror }: DetentSnapper, selection: readonly Instance[]): void {
  const whole = new Set(
    selection.filter((thing) => thing.instanceId === undefined).map(({ object }) => object),
  );
  engine.check(engine.call.bridge_selection_resize(selection.length), 'selection');
  selection.forEach((thing, index) => {
    const { object, instanceId } = thing;
    const parent = instanceId === undefined ? object.parent : object;
    const isMatrix = instanceId !== undefined || !object.matrixAutoUpdate;
    const alignment = Math.max(0, ALIGNMENTS.indexOf((object.userData as SnapData).snapAlignment));
    const handle = mirror.handleOf(object, instanceId);
    parent?.updateWorldMatrix(true, false);
    engine.numbers.set((parent?.matrixWorld ?? identity).elements);
    engine.numbers.set(
      isMatrix ? localMatrixOf(thing).elements : [...object.position, ...object.quaternion, ...object.scale],
      16,
    );
    engine.call.bridge_selection_set(index, handle, flag(isMatrix), flag(isWithin(parent, whole)), alignment);
  });
}

/** Gives a thing the pose that the bridge has just left, with its position kept within `limits`. */
export function takePose({ object, instanceId }: Instance, numbers: Float64Array, limits?: Box3): void {
  if (instanceId !== undefined) {
    const mesh = object as InstancedMesh;
    mesh.setMatrixAt(instanceId, new Matrix4().fromArray(numbers, MATRIX));
    mesh.instanceMatrix.needsUpdate = true;
    // three.js culls and raycasts by these, and works them out again when they are null.
    mesh.boundingBox = mesh.boundingSphere = null;
    return;
  }
  const { position, quaternion, scale, matrix } = object;
  position.fromArray(numbers, POSITION);
  if (limits) position.clamp(limits.min, limits.max);
  scale.fromArray(numbers, SCALE);
  // Any write to a quaternion also rewrites the object's Euler angles.
  if (quaternion.toArray().some((part, i) => part !== numbers[QUATERNION + i]))
    quaternion.fromArray(numbers, QUATERNION);
  if (!object.matrixAutoUpdate) matrix.fromArray(numbers, MATRIX).setPosition(position);
  object.matrixWorldNeedsUpdate = true;
}
