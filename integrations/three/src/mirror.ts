// Keeps the library's scene in step with trees of Object3D.
import { Matrix4 } from 'three';
import type { BufferGeometry, Camera, InstancedMesh, Material, Object3D } from 'three';
import type { Engine, Handle } from './engine.js';
import { Meshes } from './meshes.js';
import type { Drawing } from './meshes.js';
import type { SnapData, Socket } from './types.js';

interface Drawn extends Object3D {
  geometry?: BufferGeometry & { isInstancedBufferGeometry?: boolean };
  material?: Material | Material[];
  isMesh?: boolean;
  isBatchedMesh?: boolean;
  isLine?: boolean;
  isLineLoop?: boolean;
  isLineSegments?: boolean;
  isPoints?: boolean;
}

/** What the library was last told about an object. */
interface Entry {
  object: Object3D;
  handle: Handle;
  parent: Handle;
  mesh: Handle;
  proxy: Handle;
  flags: number;
  matrix: Matrix4;
  sockets?: readonly Socket[];
  instances?: { source: unknown; version: number; matrices: Float32Array };
  visit: number;
}

const HIDDEN = 1;
const NO_TARGET = 2;
const relative = new Matrix4();

function isInstanced(object: Object3D): object is InstancedMesh {
  return 'isInstancedMesh' in object;
}

function drawingOf(object: Drawn, camera: Camera): Drawing | undefined {
  const { geometry, material } = object;
  if (!geometry || geometry.isInstancedBufferGeometry || object.isBatchedMesh) return undefined;
  const shown = Array.isArray(material) ? material.some((part) => part.visible) : material?.visible;
  if (!shown || !object.layers.test(camera.layers)) return undefined;
  if (isInstanced(object) && object.count === 0) return undefined;
  if (object.isLine) return object.isLineSegments ? 'segments' : object.isLineLoop ? 'loop' : 'strip';
  return object.isMesh ? 'triangles' : object.isPoints ? 'points' : undefined;
}

function localMatrix(object: Object3D, isRoot: boolean): Matrix4 {
  if (isRoot || !object.parent) return object.matrixWorld;
  if (object.matrixWorldAutoUpdate) return object.matrix;
  return relative.copy(object.parent.matrixWorld).invert().multiply(object.matrixWorld);
}

export class Mirror {
  readonly #engine: Engine;
  readonly #meshes: Meshes;
  readonly #entries = new Map<number, Entry>();
  #visit = 0;

  constructor(engine: Engine) {
    this.#engine = engine;
    this.#meshes = new Meshes(engine);
  }

  /** Makes the scene hold these trees, which do not overlap, and nothing else. Only changes cross over. */
  sync(roots: readonly Object3D[], camera: Camera): void {
    this.#visit++;
    for (const root of roots) root.updateWorldMatrix(true, true);
    const pending = roots.map((root): [Object3D, Handle] => [root, 0n]);
    for (const [object, parent] of pending) {
      const handle = this.#syncObject(object, parent, camera);
      if (object.type === 'DetentHelper') continue;
      for (const child of object.children) pending.push([child, handle]);
    }
    for (const [id, entry] of this.#entries) {
      if (entry.visit === this.#visit) continue;
      // It may have gone with its parent already, and is then refused as stale.
      this.#engine.call.detent_object_remove(this.#engine.scene, entry.handle);
      this.#entries.delete(id);
    }
    this.#meshes.sweep();
  }

  objectWithId(id: number): Object3D | undefined {
    return this.#entries.get(id)?.object;
  }

  /** None if the last sync did not meet it. */
  handleOf(object: Object3D, instanceId?: number): Handle {
    const { call, scene, exchange } = this.#engine;
    const handle = this.#entries.get(object.id)?.handle ?? 0n;
    if (instanceId === undefined) return handle;
    return call.detent_object_instance(scene, handle, instanceId, exchange) === 0 ? this.#engine.handle : 0n;
  }

  #syncObject(object: Drawn, parent: Handle, camera: Camera): Handle {
    const entry = this.#entries.get(object.id) ?? this.#add(object, parent);
    entry.visit = this.#visit;
    this.#syncPlace(entry, parent);
    this.#syncGeometry(entry, drawingOf(object, camera));
    this.#syncSockets(entry);
    if (isInstanced(object)) this.#syncInstances(entry, object);
    return entry.handle;
  }

  #add(object: Object3D, parent: Handle): Entry {
    const engine = this.#engine;
    engine.check(engine.call.bridge_object_add(parent, object.id), 'adding an object');
    const entry = {
      object,
      handle: engine.handle,
      parent,
      mesh: 0n,
      proxy: 0n,
      flags: 0,
      matrix: new Matrix4(),
      visit: 0,
    };
    this.#entries.set(object.id, entry);
    return entry;
  }

  #syncPlace(entry: Entry, parent: Handle): void {
    const engine = this.#engine;
    const { object, handle } = entry;
    if (entry.parent !== parent) {
      engine.check(engine.call.detent_object_set_parent(engine.scene, handle, parent), 'changing a parent');
      entry.parent = parent;
    }

    const matrix = localMatrix(object, parent === 0n);
    let usable = true;
    if (!matrix.equals(entry.matrix)) {
      engine.numbers.set(matrix.elements);
      usable = engine.call.detent_object_set_matrix(engine.scene, handle, engine.exchange) === 0;
      if (usable) entry.matrix.copy(matrix);
    }

    const { snapTarget, detent } = object.userData as SnapData;
    const target = snapTarget ?? detent?.snap_target ?? !object.type.endsWith('Helper');
    const flags = (object.visible && usable ? 0 : HIDDEN) | (target ? 0 : NO_TARGET);
    if (entry.flags !== flags)
      engine.call.detent_object_set_flags(engine.scene, handle, (entry.flags = flags));
  }

  #syncGeometry(entry: Entry, drawing: Drawing | undefined): void {
    const { geometry, userData } = entry.object as Drawn;
    const { snapProxy } = userData as SnapData;
    const mesh = geometry && drawing ? this.#meshes.use(geometry, drawing) : 0n;
    const proxy = snapProxy?.isBufferGeometry ? this.#meshes.use(snapProxy, 'triangles') : 0n;
    if (entry.mesh === mesh && entry.proxy === proxy) return;
    const engine = this.#engine;
    engine.check(
      engine.call.detent_object_set_mesh(engine.scene, entry.handle, mesh, proxy),
      'setting a geometry',
    );
    Object.assign(entry, { mesh, proxy });
  }

  #syncSockets(entry: Entry): void {
    const { snapSockets } = entry.object.userData as SnapData;
    if (entry.sockets === snapSockets) return;
    const engine = this.#engine;
    const sockets = snapSockets ?? [];
    const poses = new Float64Array(
      sockets.flatMap((socket) => [...socket.position, ...(socket.rotation ?? [0, 0, 0, 1])]),
    );
    const names = sockets.map((socket) => socket.name ?? '').join('\0');
    const set = (posesAt: number, namesAt: number): number =>
      engine.call.bridge_sockets_set(entry.handle, posesAt, namesAt, Math.floor(poses.length / 7));
    engine.check(
      engine.lend(poses, (posesAt) => engine.lend(names, (namesAt) => set(posesAt, namesAt))),
      `snapSockets of "${entry.object.name}"`,
    );
    entry.sockets = snapSockets;
  }

  #syncInstances(entry: Entry, mesh: InstancedMesh): void {
    const engine = this.#engine;
    const source = mesh.instanceMatrix;
    const count = Math.min(mesh.count, source.count);
    const matrices = (source.array as Float32Array).subarray(0, 16 * count);
    const known = entry.instances;
    if (known?.matrices.length !== matrices.length) {
      engine.check(
        engine.lend(matrices, (at) => engine.call.bridge_instances_set(entry.handle, at, count)),
        'instances',
      );
      entry.instances = { source, version: source.version, matrices: matrices.slice() };
    } else if (known.source !== source || known.version !== source.version) {
      this.#moveInstances(entry.handle, known.matrices, matrices);
      Object.assign(known, { source, version: source.version });
    }
  }

  #moveInstances(handle: Handle, known: Float32Array, matrices: Float32Array): void {
    const engine = this.#engine;
    for (let i = 0; i < matrices.length; i++) {
      if (known[i] === matrices[i]) continue;
      const first = i - (i % 16);
      const matrix = matrices.subarray(first, first + 16);
      known.set(matrix, first);
      engine.numbers.set(matrix);
      engine.check(engine.call.bridge_instance_move(handle, first / 16), 'moving an instance');
      i = first + 15;
    }
  }
}
