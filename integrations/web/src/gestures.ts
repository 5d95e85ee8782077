// The life of a gesture, from a begin or a press on a handle to its commit. Nothing here knows the DOM.
import type { Inputs, Values } from './generated/api.js';
import * as C from './generated/constants.js';
import type { SnapElement, Verdict } from './generated/settings.js';
import { axisOf, checkOptions, OPERATIONS, shownHandles, SPACES } from './handles.js';
import type { Channels, Host } from './host.js';
import { attempt } from './library.js';
import { DetentError } from './memory.js';
import { isSame } from './primitives.js';
import type { Snapper } from './snapper.js';
import { Stage } from './stage.js';
import type { Axis, Candidate, Mode, Status, Thing, Vec3, Vertices, View } from './types.js';

const ARROW_LENGTH = 96;
const CHANNELS = ['translation', 'rotation', 'scale'] as const;
const NOWHERE = [-1, -1];
/** How often one move asks again because what it snapped to had changed. */
const RETRIES = 4;

export type OverlayShape = Values['detent_shape'];

interface Gesture {
  mode: Mode;
  operation: number;
  locked?: boolean;
  /** Set for a placement that paints: the spacing of its pieces. */
  spacing?: number;
  painting?: boolean;
  /** It looks at the targets whatever the settings are. */
  usesTargets?: boolean;
}

interface Running extends Gesture {
  origin: readonly number[];
  /** The last that the library was given. */
  view: View;
  before: number[][];
  channels: Channels;
  /** Until it has moved anything, another selection takes it over. */
  open: boolean;
  takenOver?: boolean;
}

function isSameView(a: View, b: View): boolean {
  const planes = ({ clip_planes = [] }: View): number[] =>
    Array.from(clip_planes, (row) => Array.from(row)).flat();
  if (
    a.width !== b.width ||
    a.height !== b.height ||
    !isSame(a.view, b.view) ||
    !isSame(a.projection, b.projection)
  )
    return false;
  return !(a.clip_planes?.length || b.clip_planes?.length) || isSame(planes(a), planes(b));
}

export abstract class Gestures<Node> {
  protected readonly stage: Stage<Node>;
  /** In CSS pixels from the pane's top left. */
  protected pointer: readonly number[] = NOWHERE;
  protected gesture?: Running;
  #isUpdating = false;

  constructor(
    readonly snapper: Snapper<Node>,
    protected readonly host: Host<Node>,
  ) {
    this.stage = new Stage(snapper, host);
  }

  get selection(): readonly Thing<Node>[] {
    return this.stage.selection;
  }

  get dragging(): boolean {
    return this.gesture !== undefined;
  }

  /** The running gesture; null if there is none. */
  get status(): Status<Node> | null {
    if (!this.gesture) return null;
    const { engine, mirror } = this.snapper;
    const { element, translation, angle, factor, extent } = this.#libraryStatus();
    const hit = mirror.hitOf(this.stage.libraryHit());
    const name = element ? (engine.c.detent_element_name(element) as SnapElement) : null;
    return { element: name, hit, translation, angle, factor, extent };
  }

  /** The world point that rotations and scales are about, whatever `settings.pivot` says; or null. */
  get pivotPoint(): Readonly<Vec3> | null {
    const { engine } = this.snapper;
    const { c, context } = engine;
    if (!c.detent_context_placed_pivot(context, null)) return null;
    return engine.result('detent_vec3', (at) => c.detent_context_placed_pivot(context, at));
  }

  set pivotPoint(point: Readonly<Vec3> | null) {
    const { c, context } = this.snapper.engine;
    c.detent_context_place_pivot(context, point);
    this.host.onRedraw?.();
  }

  /** For a host that edits a mesh: the vertices that it moves with the selection, which drags do not snap to. */
  get ignoreVertices(): readonly Vertices<Node>[] {
    return this.stage.moving;
  }

  /** A gesture that has moved nothing yet takes them in; any other keeps those that it began with. */
  set ignoreVertices(lists: readonly Vertices<Node>[]) {
    this.stage.moving = lists;
    if (this.gesture?.open) this.gesture.takenOver = true;
  }

  /** The first is the active one. A gesture that has moved nothing yet goes on with them; any other is cancelled. */
  select(things: readonly Thing<Node>[]): void {
    const { selection, gesture } = this;
    const isSelected = ({ node, part }: Thing<Node>, i: number): boolean =>
      node === selection[i].node && part === selection[i].part;
    if (things.length === selection.length && things.every(isSelected)) return;
    if (gesture?.open && things.length > 0) gesture.takenOver = true;
    else this.cancel();
    this.stage.selection = things;
  }

  /** Begins a cursor-locked transform, as G, R and S do. */
  begin(mode: Mode): void {
    if (mode === 'resize') throw new DetentError('A resize begins only at a grip.');
    this.start({ mode, operation: OPERATIONS[mode], locked: true });
  }

  /** Makes the selection follow the surface under the pointer. With `spacing`, a stroke then paints copies. */
  place(spacing?: number): void {
    this.takeView();
    const { width = 0, height = 0 } = this.snapper.view;
    // On a touch screen the pointer may never have been anywhere.
    if (this.pointer === NOWHERE) this.pointer = [width / 2, height / 2];
    this.start({ mode: 'translate', operation: C.DETENT_PLACE, spacing, usesTargets: true });
    this.update();
  }

  /** Lowers the selection until it touches what is below. */
  drop(): void {
    this.start({ mode: 'translate', operation: C.DETENT_DROP, usesTargets: true });
    if (this.gesture) this.#applyPoses();
    this.commit();
  }

  /** Ends the running gesture where it is. */
  commit(): void {
    const gesture = this.#settled();
    if (!gesture) return;
    const { c, context } = this.snapper.engine;
    c.detent_drag_commit(context, null);
    const changes = this.selection
      .map((thing, i) => ({ ...thing, before: gesture.before[i], after: this.host.matrixOf(thing) }))
      .filter(({ before, after }) => before.some((value, i) => value !== after[i]));
    this.#end(gesture);
    if (changes.length > 0) this.host.onCommit?.(changes);
  }

  /** Ends the running gesture and puts everything back. */
  cancel(): void {
    const { gesture } = this;
    if (!gesture) return;
    const { c, context } = this.snapper.engine;
    c.detent_drag_cancel(context);
    this.gesture = undefined;
    if (!gesture.takenOver) this.#applyPoses();
    this.#end(gesture);
  }

  /** Solves the running gesture again, as after a change of the settings. What a listener changes waits for the next. */
  update(): void {
    const gesture = this.#isUpdating ? undefined : this.#settled();
    if (!gesture) return;
    this.#isUpdating = true;
    try {
      this.#update(gesture);
    } finally {
      this.#isUpdating = false;
    }
  }

  /** Reads all the targets again, at once. A drag in a large scene otherwise takes some moves to see a change. */
  refresh(): void {
    this.stage.syncAll(this.dragging);
    this.update();
  }

  /** Why the running gesture snapped where it did: the candidates in reach, and what became of each. */
  explain(): Candidate<Node>[] {
    if (!this.gesture) return [];
    const { engine, mirror } = this.snapper;
    return engine.explainDrag().flatMap(([raw, verdict]) => {
      const hit = mirror.hitOf(raw);
      return hit ? [{ ...hit, verdict: engine.c.detent_verdict_name(verdict) as Verdict }] : [];
    });
  }

  /** The gizmo and the markers: lines, triangles and text to draw over the pane, in CSS pixels. */
  overlay(): OverlayShape[] {
    if (this.selection.length === 0) return [];
    const { engine } = this.snapper;
    const { c, overlay, context } = engine;
    const fill = (): number => {
      c.detent_overlay_gizmo(overlay, context, this.#gizmo());
      return c.detent_overlay_count(overlay);
    };
    const length = attempt(fill) ?? 0;
    const shapes = c.detent_overlay_shapes(overlay);
    return Array.from({ length }, (_, i) => engine.read('detent_shape', shapes, i));
  }

  /** One frame of a gesture, in which the pointer may have rested and the camera moved. */
  protected tick(seconds: number): void {
    const gesture = this.#settled();
    if (!gesture) return;
    const { engine } = this.snapper;
    this.takeView();
    if (gesture.usesTargets ?? this.stage.needsTargets) this.stage.syncInFrame();
    const acquired = engine.result('bool', (at) =>
      engine.c.detent_track_rest(engine.context, null, seconds, at),
    );
    if (acquired || this.stage.libraryHit().provisional || this.#hasCameraMoved(gesture)) this.update();
  }

  /** Gives the snapper the camera as it is now. */
  protected abstract takeView(): void;

  /** Where the drag is to take the pointer to be. */
  protected abstract aim(): readonly number[];

  /** Has `tick` called on every frame until the gesture ends. */
  protected abstract startTicking(): void;

  /** A gesture has begun or ended by other means than the button. */
  protected abstract forgetButton(): void;

  protected hover(): Axis | null {
    const { engine } = this.snapper;
    const handle = attempt(() =>
      engine.result('detent_handle', (at) => engine.c.detent_gizmo_hover(engine.context, this.#gizmo(), at)),
    );
    return axisOf(handle, this.host.options.mode);
  }

  /** Begins the drag of the handle under the pointer, or of the selection itself. False if there is neither. */
  protected press(): boolean {
    const { mode, enableGrab } = this.host.options;
    const axis = this.hover();
    this.host.onHover?.(axis);
    if (!axis && !enableGrab) return false;
    if (axis) this.#sync({});
    else this.stage.syncAll();
    if (axis && this.#pressHandle()) this.#announce({ mode, operation: OPERATIONS[mode] }, true);
    else if (!axis && this.stage.isSelectionUnder(this.pointer)) {
      const gesture = { mode: 'translate', operation: C.DETENT_MOVE } as const;
      this.#beginDrag(gesture);
      this.#announce(gesture, true);
    }
    return this.dragging;
  }

  protected start(gesture: Gesture): void {
    if (this.gesture) throw new DetentError('A gesture is running already.');
    this.takeView();
    this.#sync(gesture);
    this.#beginDrag(gesture);
    this.forgetButton();
    this.#announce(gesture, false);
  }

  #update(gesture: Running): void {
    const usesTargets = gesture.usesTargets ?? this.stage.needsTargets;
    this.takeView();
    if (usesTargets) this.stage.syncInDrag();
    if (this.#hasCameraMoved(gesture)) {
      const { c, context } = this.snapper.engine;
      gesture.view = this.snapper.view;
      // A pane that has been folded away has no view, and the drag keeps the last.
      attempt(() => c.detent_drag_set_view(context, gesture.view));
    }
    this.#solve();
    for (let i = 0; usesTargets && i < RETRIES && this.stage.syncHit(); i++) this.#solve();
    this.#paint();
    if (this.gesture) this.#applyPoses();
  }

  #hasCameraMoved({ view }: Running): boolean {
    return !isSameView(view, this.snapper.view);
  }

  #sync({ usesTargets }: Partial<Gesture>): void {
    if (usesTargets ?? this.stage.needsTargets) this.stage.syncAll();
    else this.stage.syncSelection();
  }

  #drag(mode: Mode, pointer: readonly number[]): Inputs['detent_drag_desc'] {
    const items = this.stage.items();
    const space = SPACES[mode === 'scale' || mode === 'resize' ? 'local' : this.host.options.space];
    const filter = this.snapper.mirror.filterOf([], this.stage.moving);
    return { view: this.snapper.view, pointer, space, items, item_count: items.length, filter };
  }

  #gizmo(pointer = this.pointer): Inputs['detent_gizmo'] {
    const { host } = this;
    checkOptions(host.options);
    const { mode, size } = host.options;
    const isPainting = this.gesture?.spacing !== undefined;
    const handles = isPainting ? 0 : shownHandles(mode, (axis) => host.shows?.(axis) ?? true);
    this.takeView();
    // The box of a resize is that of the selection's geometry.
    if (mode === 'resize' && !this.gesture) this.stage.syncSelection();
    // To the library no handles means the default ones, so a gizmo without any has nothing selected.
    if (handles === 0) return { drag: { view: this.snapper.view } };
    const drag = { ...this.#drag(mode, pointer), operation: OPERATIONS[mode] };
    return { handles, length: ARROW_LENGTH * size, drag };
  }

  #pressHandle(pointer = this.pointer): boolean {
    const { c, context } = this.snapper.engine;
    attempt(() => c.detent_gizmo_press(context, this.#gizmo(pointer), null));
    return c.detent_context_busy(context);
  }

  #beginDrag({ mode, operation, locked }: Gesture, pointer = this.pointer, constraint?: number): void {
    const { c, context } = this.snapper.engine;
    c.detent_drag_begin(context, {
      ...this.#drag(locked ? 'translate' : mode, pointer),
      operation,
      locked,
      constraint,
    });
  }

  #announce(gesture: Gesture, held: boolean): void {
    const running = {
      ...gesture,
      origin: this.pointer,
      view: this.snapper.view,
      before: this.#matrices(),
      channels: { translation: false, rotation: false, scale: false },
      open: true,
    };
    this.gesture = running;
    this.startTicking();
    this.host.onStart?.(gesture.mode);
    running.open = held;
    this.#settled();
  }

  /** The running gesture, begun again if another selection has taken it over. */
  #settled(): Running | undefined {
    const { gesture } = this;
    if (!gesture?.takenOver) return gesture;
    const { c, context } = this.snapper.engine;
    const { constraint } = this.#libraryStatus();
    this.#sync(gesture);
    c.detent_drag_cancel(context);
    // Only a grip can begin a resize. Where the new selection has none, it is moved.
    if (gesture.mode !== 'resize') this.#beginDrag(gesture, gesture.origin, constraint);
    else if (!this.#pressHandle(gesture.origin))
      this.#beginDrag({ ...gesture, operation: C.DETENT_MOVE }, gesture.origin);
    return Object.assign(gesture, { takenOver: false, before: this.#matrices() });
  }

  #end({ mode }: Gesture): void {
    this.gesture = undefined;
    this.forgetButton();
    this.host.onEnd?.(mode);
    this.host.onHover?.(null);
  }

  #solve(): void {
    const { c, context, settings } = this.snapper.engine;
    const elements = c.detent_settings_get_elements(settings);
    const addsGrid = !(elements & C.DETENT_ELEMENT_INCREMENT) && this.host.alwaysRounds?.();
    if (addsGrid) c.detent_settings_set_elements(settings, elements | C.DETENT_ELEMENT_GRID);
    try {
      this.stage.offerHostTargets();
      c.detent_drag_update(context, this.aim());
    } finally {
      if (addsGrid) c.detent_settings_set_elements(settings, elements);
    }
  }

  #applyPoses(): void {
    const { engine } = this.snapper;
    const { gesture } = this;
    this.selection.forEach((thing, index) => {
      const pose = engine.result('detent_pose', (at) => engine.c.detent_drag_pose(engine.context, index, at));
      if (gesture && pose.changed) {
        gesture.open = false;
        for (const name of CHANNELS) gesture.channels[name] ||= !isSame(pose.before[name], pose.after[name]);
      }
      this.host.setPose(thing, pose, gesture?.mode, gesture?.channels);
    });
    this.host.onMove?.();
  }

  #paint(): void {
    const { engine, mirror } = this.snapper;
    const { c, context } = engine;
    while (this.gesture?.painting) {
      let due = false as boolean;
      const pose = engine.result('detent_pose', (at) => {
        due = engine.result('bool', (flag) => c.detent_stroke_next(context, at, flag));
      });
      if (!due) return;
      const node = this.host.copy(this.selection[0].node);
      this.host.setPose({ node }, pose);
      this.stage.syncAll(true);
      // A piece outside the targets has no handle, and needs no ignoring.
      attempt(() => c.detent_drag_ignore(context, mirror.handleOf({ node })));
      this.host.onPiece?.(node);
    }
  }

  #matrices(): number[][] {
    return this.selection.map((thing) => this.host.matrixOf(thing));
  }

  #libraryStatus(): Values['detent_drag_status'] {
    const { engine } = this.snapper;
    return engine.result('detent_drag_status', (at) => engine.c.detent_drag_get_status(engine.context, at));
  }
}
