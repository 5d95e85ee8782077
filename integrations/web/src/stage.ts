// The selection among its targets: what the library must know of both before it can drag.
import type { Inputs, Values } from './generated/api.js';
import * as C from './generated/constants.js';
import type { Host } from './host.js';
import { attempt } from './library.js';
import type { Snapper } from './snapper.js';
import type { Thing, Vertices } from './types.js';

/** On each move of a drag, a scene up to this size is read again whole. A larger one is read a share at a time. */
const SMALL_SCENE = 256;
const NODES_PER_MOVE = 8;
const NODES_PER_FRAME = 256;
const ALIGNMENTS = {
  stand: C.DETENT_ALIGN_STAND,
  upright: C.DETENT_ALIGN_UPRIGHT,
  wall: C.DETENT_ALIGN_WALL,
};

export class Stage<Node> {
  /** The vertices that the host moves along with the selection. */
  moving: readonly Vertices<Node>[] = [];
  readonly #snapper: Snapper<Node>;
  readonly #host: Host<Node>;
  #selection: readonly Thing<Node>[] = [];
  #selected = new Set<Node>();
  #wholes = new Set<Node>();
  /** The roots and the counts of their children at the last full sync; none after a partial one. */
  #outline?: unknown[];

  constructor(snapper: Snapper<Node>, host: Host<Node>) {
    [this.#snapper, this.#host] = [snapper, host];
  }

  get selection(): readonly Thing<Node>[] {
    return this.#selection;
  }

  set selection(things: readonly Thing<Node>[]) {
    this.#selection = things;
    this.#selected = new Set(things.map(({ node }) => node));
    this.#wholes = new Set(things.filter(({ part }) => part === undefined).map(({ node }) => node));
  }

  /** Whether the settings have a drag look at anything but the selection. */
  get needsTargets(): boolean {
    const { engine, settings } = this.#snapper;
    const rounding = C.DETENT_ELEMENT_GRID | C.DETENT_ELEMENT_INCREMENT;
    return (
      (engine.c.detent_settings_get_elements(engine.settings) & ~rounding) !== 0 || settings.slide_to_touch
    );
  }

  syncSelection(): void {
    const edited = this.moving.map(({ node }) => node);
    this.#snapper.mirror.syncBranches(this.#roots(), [...this.#selected, ...edited], this.#wholes);
    this.#outline = undefined;
  }

  /** In a drag the selection is left where it began: the library knows where it is going. */
  syncAll(dragging = false, forProbe = false): void {
    const roots = this.#roots();
    this.#snapper.mirror.syncAll(
      roots,
      dragging ? this.#selected : undefined,
      forProbe ? undefined : this.#wholes,
    );
    this.#outline = this.#outlineOf(roots);
  }

  /** One move's share of following the targets. Something that comes or goes at the top is seen at once. */
  syncInDrag(): void {
    const outline = this.#outlineOf(this.#roots());
    const known = this.#outline;
    const { mirror } = this.#snapper;
    if (known?.length !== outline.length || outline.some((part, i) => part !== known[i])) this.syncAll(true);
    else mirror.syncSome(mirror.size <= SMALL_SCENE ? Infinity : NODES_PER_MOVE, this.#selected);
  }

  /** One frame's share. */
  syncInFrame(): void {
    const { mirror } = this.#snapper;
    if (this.#outline && mirror.size > SMALL_SCENE) mirror.syncSome(NODES_PER_FRAME, this.#selected);
  }

  /** What the drag is snapped to. */
  libraryHit(): Values['detent_hit'] {
    const { engine } = this.#snapper;
    return engine.result('detent_hit', (at) => engine.c.detent_drag_get_hit(engine.context, at));
  }

  /** Looks again at what the drag is snapped to. Returns whether that had changed. */
  syncHit(): boolean {
    const { mirror } = this.#snapper;
    const node = mirror.nodeOf(this.libraryHit().host_id);
    return node !== undefined && !this.#isWithin(node, this.#selected) && mirror.syncNode(node);
  }

  /** Gives the running drag the host targets as they are now. */
  offerHostTargets(): void {
    const { engine, mirror, settings } = this.#snapper;
    const carriers = mirror.hasCarriers ? mirror.carriers(settings.ignore_self ? this.#selection : []) : [];
    const { targets, target_count } = engine.hostTargets.drag.listOf(carriers);
    engine.c.detent_drag_set_targets(engine.context, targets, target_count);
  }

  items(): Inputs['detent_drag_item'][] {
    const { mirror, tree } = this.#snapper;
    return this.#selection.map((thing) => {
      const { alignment, ...stance } = this.#host.stanceOf(thing);
      const above = thing.part === undefined ? tree.parent(thing.node) : thing.node;
      const carried = this.#isWithin(above, this.#wholes);
      return {
        ...stance,
        object: mirror.handleOf(thing),
        alignment: alignment && ALIGNMENTS[alignment],
        carried,
      };
    });
  }

  /** Whether the pointer is on the selection, or within reach of a corner of it that can be seen. */
  isSelectionUnder(pointer: readonly number[]): boolean {
    const { engine, mirror, view } = this.#snapper;
    const { c, scene, scratch } = engine;
    const only = this.#selection.map((thing) => mirror.handleOf(thing));
    const surfaceAt = (pixel: readonly number[], filter: Inputs['detent_filter'] | null): bigint => {
      const ray = engine.result('detent_ray', (at) => c.detent_view_ray(view, pixel, at));
      return engine.result('detent_ray_hit', (at) => c.detent_ray_closest(scene, scratch, ray, filter, at))
        .object;
    };
    // A corner on the outline has no surface of its own under it, so a ring around the pointer is tried too.
    const ring = Array.from({ length: 16 }, (_, i) => (i * Math.PI) / 8);
    const pixels = [
      pointer,
      ...ring.map((a) => [pointer[0] + 4 * Math.cos(a), pointer[1] + 4 * Math.sin(a)]),
    ];
    const isOwn = (pixel: readonly number[]): boolean => {
      const own = surfaceAt(pixel, { only, only_count: only.length });
      return own !== 0n && own === surfaceAt(pixel, null);
    };
    return attempt(() => pixels.some(isOwn)) ?? false;
  }

  #roots(): Node[] {
    const { tree } = this.#snapper;
    const roots = new Set([...this.#host.targets(), ...this.#selected]);
    return [...roots].filter((root) => !this.#isWithin(tree.parent(root), roots));
  }

  #outlineOf(roots: Node[]): unknown[] {
    return [...roots, ...roots.map((root) => this.#snapper.tree.children(root).length)];
  }

  #isWithin(node: Node | null | undefined, ancestors: ReadonlySet<Node>): boolean {
    while (node && !ancestors.has(node)) node = this.#snapper.tree.parent(node);
    return Boolean(node);
  }
}
