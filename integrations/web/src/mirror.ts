// Keeps the library's scene in step with the host's scene graph: all of it at once, or a little at a time.
import type { Engine, RawHit } from './engine.js';
import * as C from './generated/constants.js';
import { Meshes } from './meshes.js';
import { Target } from './target.js';
import type { Store } from './target.js';
import type { Hit, Thing, Tree } from './types.js';

interface Entry<Node> {
  id: number;
  node: Node;
  target: Target;
  parent?: Entry<Node>;
  /** The last round that met it. */
  round: number;
}

/** A place in a list of siblings. */
interface Cursor<Node> {
  parent?: Entry<Node>;
  nodes: readonly Node[];
  next: number;
}

export class Mirror<Node> {
  readonly #tree: Tree<Node>;
  readonly #store: Store;
  readonly #entries = new Map<Node, Entry<Node>>();
  readonly #byId = new Map<number, Entry<Node>>();
  #roots: readonly Node[] = [];
  #lastId = 0;
  #round = 0;
  #sweptSize = 0;
  /** Where the running round has got to, from the roots down. */
  #walk: Cursor<Node>[] = [];

  constructor(engine: Engine, tree: Tree<Node>) {
    this.#tree = tree;
    this.#store = { engine, meshes: new Meshes(engine), changes: 0 };
  }

  get size(): number {
    return this.#entries.size;
  }

  /** Makes the scene hold these trees, which do not overlap, and nothing else. `held` trees are passed over. */
  syncAll(roots: readonly Node[], held?: ReadonlySet<Node>): void {
    [this.#roots, this.#walk] = [roots, []];
    this.syncSome(Infinity, held);
  }

  /** Brings only these nodes up to date, with their ancestors and their children. */
  syncBranches(roots: readonly Node[], nodes: Iterable<Node>): void {
    [this.#roots, this.#walk] = [roots, []];
    this.#round++;
    for (const node of nodes) {
      const parent = this.#syncPath(node);
      if (parent) this.#descend([{ parent, nodes: this.#tree.children(node), next: 0 }], Infinity);
    }
    // Looking for what has gone costs as much as the scene is large, so it waits until that has doubled.
    if (this.size > 2 * this.#sweptSize) this.#sweep();
  }

  /** Looks at the next `count` nodes of the round, and stops at its end. */
  syncSome(count: number, held?: ReadonlySet<Node>): void {
    if (this.#walk.length === 0) {
      this.#round++;
      this.#walk.push({ nodes: this.#roots, next: 0 });
    }
    this.#descend(this.#walk, count, held);
    if (this.#walk.length === 0) this.#sweep();
  }

  /** Brings one node and its ancestors up to date. Returns whether that changed anything. */
  syncNode(node: Node): boolean {
    const store = this.#store;
    const before = store.changes + store.meshes.changes;
    if (!this.#syncPath(node)) {
      this.#round++;
      this.#sweep();
    }
    return store.changes + store.meshes.changes !== before;
  }

  /** None if no sync has met it. */
  handleOf({ node, part }: Thing<Node>): bigint {
    return this.#entries.get(node)?.target.handleOf(part) ?? 0n;
  }

  nodeOf(hostId: bigint): Node | undefined {
    return this.#byId.get(Number(hostId & 0xffffffffn))?.node;
  }

  /** A hit of the library's in the host's terms. */
  hitOf(raw: RawHit): Hit<Node> | null {
    const entry = this.#byId.get(Number(raw.host_id & 0xffffffffn));
    if (!entry || raw.element === C.DETENT_ELEMENT_NONE) return null;
    const numbered = (index: number): boolean => index !== C.DETENT_NO_INDEX;
    const some = (values: number[]): boolean => values.some((value) => value !== 0);
    const part = numbered(raw.instance) ? raw.instance : Number(raw.host_id >> 32n) - 1;
    const mesh = entry.target.primitives(part < 0 ? undefined : part);
    return {
      node: entry.node,
      part: part < 0 ? undefined : part,
      element: this.#store.engine.elementNames[raw.element],
      point: raw.point,
      normal: some(raw.normal) ? raw.normal : null,
      distance: raw.distance,
      name: raw.name,
      primitive: mesh && numbered(raw.primitive) ? mesh.primitiveOf(raw.primitive) : null,
      vertices: mesh ? raw.vertices.filter(numbered).map((vertex) => mesh.vertexOf(vertex)) : [],
      edge: raw.edge.some(some) ? [raw.edge[0], raw.edge[1]] : null,
      rotation: raw.element === C.DETENT_ELEMENT_SOCKET ? raw.rotation : null,
    };
  }

  #descend(walk: Cursor<Node>[], count: number, held?: ReadonlySet<Node>): void {
    while (walk.length > 0) {
      const cursor = walk[walk.length - 1];
      if (cursor.next >= cursor.nodes.length) walk.pop();
      else if (count-- <= 0) return;
      else {
        const node = cursor.nodes[cursor.next++];
        if (held?.has(node)) continue;
        const parent = this.#visit(node, cursor.parent);
        const nodes = this.#tree.children(node);
        if (nodes.length > 0) walk.push({ parent, nodes, next: 0 });
      }
    }
  }

  /** The node's ancestors and itself, from its root down; none if it has left the trees. */
  #pathTo(node: Node): Node[] | undefined {
    const path = [];
    for (let at: Node | null | undefined = node; at; at = this.#tree.parent(at)) {
      path.push(at);
      if (this.#roots.includes(at)) return path.reverse();
    }
    return undefined;
  }

  #syncPath(node: Node): Entry<Node> | undefined {
    let entry: Entry<Node> | undefined;
    for (const step of this.#pathTo(node) ?? []) entry = this.#visit(step, entry);
    return entry;
  }

  #visit(node: Node, parent: Entry<Node> | undefined): Entry<Node> {
    const above = parent?.target.handle ?? 0n;
    let entry = this.#entries.get(node);
    if (!entry) {
      const id = ++this.#lastId;
      entry = { id, node, target: new Target(this.#store, above, BigInt(id)), parent, round: 0 };
      this.#entries.set(node, entry);
      this.#byId.set(id, entry);
    }
    entry.parent = parent;
    entry.round = this.#round;
    entry.target.follow(this.#tree.describe(node, !parent), above);
    return entry;
  }

  /** Removes what has left the trees. Its children go with it in the library, wherever the host has them now. */
  #sweep(): void {
    const gone = new Set<Entry<Node>>();
    for (const entry of this.#entries.values())
      if (entry.round !== this.#round && !this.#pathTo(entry.node)) gone.add(entry);
    this.#sweptSize = this.size - gone.size;
    if (gone.size === 0) return;
    const isLost = (entry: Entry<Node> | undefined): boolean => {
      while (entry && !gone.has(entry)) entry = entry.parent;
      return entry !== undefined;
    };
    for (const entry of [...this.#entries.values()].filter(isLost)) {
      entry.target.remove();
      this.#entries.delete(entry.node);
      this.#byId.delete(entry.id);
    }
    this.#walk = [];
  }
}
