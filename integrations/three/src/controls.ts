// DetentControls: turns DOM events into the library's drags, and its proposals into three.js transforms.
import { Box3, Color, Vector2, Vector3 } from 'three';
import type { Camera, ColorRepresentation, Matrix4, Object3D } from 'three';
import { DetentError, flag } from './engine.js';
import { axisOf, OPERATIONS, shownHandles } from './handles.js';
import { DetentHelper } from './helper.js';
import type { Frame } from './helper.js';
import { isTyping, pressKey } from './keys.js';
import { Properties } from './properties.js';
import { isWithin, localMatrixOf, sendSelection, takePose } from './selection.js';
import { asInstance } from './snapper.js';
import type {
  DragStatus,
  Instance,
  Mode,
  ProbeOptions,
  Selectable,
  SnapCandidate,
  SnapHit,
} from './types.js';

const ARROW_LENGTH = 96;
const PICK_BASE = 9;
const BUTTON_STATE = { up: 0, dragging: 2 };
const BUTTON_EVENT = { pickBase: 5, commit: 6 };
/** The overlay's roles for the three axes and for the handle under the pointer. */
const COLOR_ROLES = [0, 1, 2, 4];
const MODE_OF_ACTION: Record<string, Mode | undefined> = {
  move: 'translate',
  rotate: 'rotate',
  scale: 'scale',
};

interface Gesture {
  mode: Mode;
  /** The pointer whose button is down; without one, it follows any pointer until a click. */
  pointerId?: number;
  before: Matrix4[];
  /** Set for a placement that paints: the spacing of its pieces. */
  spacing?: number;
  painting?: boolean;
}

/** A stand-in for three.js's TransformControls that also snaps to the geometry of the scene. */
export class DetentControls extends Properties {
  domElement: HTMLElement | null = null;
  /** The tree to snap to. Default: the whole tree that the attached object is in. */
  targets: Object3D | null = null;
  /** Whether Detent's keys work: Shift, Ctrl, G, R, S and the rest. Off, the page keeps all its own. */
  enableKeys = false;
  /** Whether a press on an attached object itself begins a free move. */
  enableGrab = false;

  #selection: Instance[] = [];
  #gesture?: Gesture;
  #listening?: AbortController;
  readonly #pointer = new Vector2(-1, -1);
  readonly #helper = new DetentHelper(() => this.#frame());

  constructor(camera: Camera, domElement: HTMLElement | null = null) {
    super(camera);
    this.#helper.visible = false;
    if (domElement) this.connect(domElement);
  }

  /** The gizmo and the snap markers. Add it to a scene. */
  getHelper(): Object3D {
    return this.#helper;
  }

  /** Selects one thing or several. The first is the active one. */
  attach(selection: Selectable | readonly Selectable[]): this {
    this.cancel();
    this.#selection = [selection].flat().map(asInstance);
    this.#helper.visible = this.#selection.length > 0;
    this.object = this.#selection.at(0)?.object;
    this.dispatchEvent({ type: 'change' });
    return this;
  }

  detach(): this {
    this.attach([]);
    this.axis = null;
    return this;
  }

  connect(element: HTMLElement): void {
    this.disconnect();
    this.domElement = element;
    this.#listening = new AbortController();
    const { signal } = this.#listening;
    const view = element.ownerDocument.defaultView ?? window;
    element.addEventListener('pointerdown', this.#onPointerDown, { signal });
    element.addEventListener('pointermove', this.#onPointerMove, { signal });
    element.addEventListener('pointerup', this.#onPointerUp, { signal });
    element.addEventListener('pointercancel', this.#onInterruption, { signal });
    element.addEventListener('contextmenu', this.#onContextMenu, { signal });
    view.addEventListener('keydown', this.#onKey, { signal });
    view.addEventListener('keyup', this.#onKey, { signal });
    view.addEventListener('blur', this.#onInterruption, { signal });
    element.style.touchAction = 'none';
  }

  disconnect(): void {
    this.cancel();
    this.#listening?.abort();
    if (this.domElement && this.#listening) this.domElement.style.touchAction = '';
    this.#listening = undefined;
  }

  /** Detaches and disconnects, and frees the helper's GPU resources and all WebAssembly memory. */
  dispose(): void {
    this.disconnect();
    this.detach();
    this.#helper.free();
    this.snapper.dispose();
  }

  setColors(
    x: ColorRepresentation,
    y: ColorRepresentation,
    z: ColorRepresentation,
    active: ColorRepresentation,
  ): void {
    [x, y, z, active].forEach((color, i) => this.#helper.colors.set(COLOR_ROLES[i], new Color(color)));
    this.dispatchEvent({ type: 'change' });
  }

  /** Binds an action, such as "toggle_magnet", to a chord, such as "alt+m" or "none". */
  bindKey(action: string, chord: string): void {
    const { engine } = this.snapper;
    const result = engine.lend(action, (name) =>
      engine.lend(chord, (keys) => engine.call.bridge_key_bind(name, keys)),
    );
    engine.check(result, `binding ${action} to ${chord}`);
  }

  /** Begins a cursor-locked transform, as G, R and S do. A click commits it and a right click cancels it. */
  begin(mode: Mode): void {
    this.#begin(OPERATIONS[mode], { mode }, true);
  }

  /**
   * Makes the attached object follow the surface under the pointer until a click. With `spacing` it is Free Draw:
   * the stroke adds copies beside the object, that far apart; 0 is one on each grid point, or the object's width.
   */
  place(spacing?: number): void {
    this.#begin(OPERATIONS.place, { mode: 'translate', spacing });
    this.#update();
  }

  /** Lowers the selection until it touches what is below. */
  drop(): void {
    this.#begin(OPERATIONS.drop, { mode: 'translate' });
    this.#applyPoses();
    this.commit();
  }

  /** Ends the running gesture where it is. */
  commit(): void {
    const gesture = this.#gesture;
    if (!gesture) return;
    const { engine } = this.snapper;
    engine.check(engine.call.detent_drag_commit(engine.context, 0), 'commit');
    const changes = this.#selection
      .map((thing, i) => ({ ...thing, before: gesture.before[i], after: localMatrixOf(thing) }))
      .filter(({ before, after }) => !before.equals(after));
    this.#end(gesture);
    if (changes.length > 0) this.dispatchEvent({ type: 'commit', changes });
  }

  /** Ends the running gesture and puts everything back. */
  cancel(): void {
    const gesture = this.#gesture;
    if (!gesture) return;
    const { engine } = this.snapper;
    engine.check(engine.call.detent_drag_cancel(engine.context), 'cancel');
    this.#gesture = undefined;
    this.#applyPoses();
    this.#end(gesture);
  }

  /** TransformControls' name for `cancel`. */
  reset(): void {
    this.cancel();
  }

  /** The running gesture; null if there is none. */
  get status(): DragStatus | null {
    if (!this.#gesture) return null;
    const { snapper } = this;
    const { engine } = snapper;
    engine.check(engine.call.bridge_status_read(), 'status');
    const [element, , x, y, z, angle, factor] = engine.numbers;
    engine.check(engine.call.bridge_drag_hit(), 'status');
    const translation = new Vector3(x, y, z);
    return {
      element: element ? snapper.elementName(element) : null,
      hit: snapper.readHit(0),
      translation,
      angle,
      factor,
    };
  }

  /** Why the running gesture snapped where it did: the candidates in reach, and what became of each. */
  explain(): SnapCandidate[] {
    if (!this.#gesture) return [];
    const { engine } = this.snapper;
    engine.check(engine.call.bridge_drag_explain(), 'explain');
    return this.snapper.readCandidates();
  }

  /** What answers under a mouse or pointer event, in the targets as they are now. */
  probe(event: Pick<MouseEvent, 'clientX' | 'clientY'>, options?: ProbeOptions): SnapHit | null {
    const { left, top, width, height } = this.#pane();
    this.#syncTargets();
    this.snapper.setView(this.camera, width, height);
    return this.snapper.probe(event.clientX - left, event.clientY - top, options);
  }

  protected override changed(name: string): void {
    if (name === 'settings') this.#update();
    if (name === 'enabled' && !this.enabled) this.cancel();
    if (name === 'object' && this.object !== this.#selection.at(0)?.object) this.attach(this.object ?? []);
  }

  #pane(): { left: number; top: number; width: number; height: number } {
    const box = this.domElement?.getBoundingClientRect() ?? { left: 0, top: 0, width: 0, height: 0 };
    if (!this.viewport) return box;
    const { x, y, z: width, w: height } = this.viewport;
    return { left: box.left + x, top: box.top + box.height - y - height, width, height };
  }

  #syncTargets(): void {
    const roots = new Set(this.targets ? [this.targets] : []);
    for (let { object } of this.#selection) {
      while (!this.targets && object.parent) object = object.parent;
      roots.add(object);
    }
    this.snapper.update(
      [...roots].filter((root) => !isWithin(root.parent, roots)),
      this.camera,
    );
  }

  /** Tells the library the view, the selection and the gizmo as they are now. */
  #describe(mode = this.mode): void {
    const { width, height } = this.#pane();
    const local = flag(this.space === 'local' || mode === 'scale');
    const handles = this.#gesture?.spacing === undefined ? shownHandles(mode, this) : 0;
    this.snapper.setView(this.camera, width, height);
    sendSelection(this.snapper, this.#selection);
    this.snapper.engine.call.bridge_gizmo_set(
      handles,
      local,
      ARROW_LENGTH * this.size,
      this.#pointer.x,
      this.#pointer.y,
    );
  }

  #frame(): Frame | undefined {
    if (this.#selection.length === 0) return undefined;
    this.#describe();
    const { engine } = this.snapper;
    const { width, height } = this.#pane();
    return { engine, shapeCount: engine.call.bridge_overlay_fill(), camera: this.camera, width, height };
  }

  #begin(operation: number, gesture: Omit<Gesture, 'before'>, locked = false): void {
    if (this.#gesture) throw new DetentError('A gesture is running already.');
    this.#syncTargets();
    this.#describe(locked ? 'translate' : gesture.mode);
    const { engine } = this.snapper;
    engine.check(engine.call.bridge_drag_begin(operation, flag(locked)), 'beginning a gesture');
    this.#start(gesture);
  }

  #start(gesture: Omit<Gesture, 'before'>): void {
    this.#gesture = { ...gesture, before: this.#selection.map(localMatrixOf) };
    // A press that hit nothing of ours has no part in a gesture that a key or the page begins.
    if (gesture.pointerId === undefined) this.snapper.engine.call.bridge_button_set(BUTTON_STATE.up);
    this.dragging = true;
    this.dispatchEvent({ type: 'mouseDown', mode: gesture.mode });
  }

  #end({ mode }: Gesture): void {
    this.#gesture = undefined;
    this.snapper.engine.call.bridge_button_set(BUTTON_STATE.up);
    this.dispatchEvent({ type: 'mouseUp', mode });
    this.dragging = false;
    this.axis = null;
  }

  #update(): void {
    if (!this.#gesture) return;
    this.#syncTargets();
    const { engine } = this.snapper;
    engine.check(engine.call.bridge_drag_update(this.#pointer.x, this.#pointer.y), 'drag');
    this.#paint();
    this.#applyPoses();
  }

  #applyPoses(): void {
    const { engine } = this.snapper;
    const limits = new Box3(
      new Vector3(this.minX, this.minY, this.minZ),
      new Vector3(this.maxX, this.maxY, this.maxZ),
    );
    this.#selection.forEach((thing, index) => {
      engine.check(engine.call.bridge_pose_read(index), 'pose');
      takePose(thing, engine.numbers, this.#gesture?.mode === 'translate' ? limits : undefined);
    });
    this.dispatchEvent({ type: 'change' });
    this.dispatchEvent({ type: 'objectChange' });
  }

  #paint(): void {
    const { engine, mirror } = this.snapper;
    while (this.#gesture?.painting) {
      engine.check(engine.call.bridge_stroke_next(), 'Free Draw');
      if (!engine.numbers[0]) return;
      const asset = this.#selection[0].object;
      const object = asset.clone();
      takePose({ object }, engine.numbers);
      asset.parent?.add(object);
      this.#syncTargets();
      // A piece outside the targets has no handle, and needs no ignoring.
      engine.call.detent_drag_ignore(engine.context, mirror.handleOf(object));
      this.dispatchEvent({ type: 'piece', object });
    }
  }

  /** Takes in where the pointer is and which keys are held. False if the event is none of ours. */
  #follow(event: PointerEvent): boolean {
    const holder = this.#gesture?.pointerId;
    if (holder !== undefined && holder !== event.pointerId) return false;
    const { left, top } = this.#pane();
    this.#pointer.set(event.clientX - left, event.clientY - top);
    if (!this.enabled || this.#selection.length === 0) return false;
    this.#hold(event);
    return true;
  }

  #hold({ shiftKey, ctrlKey }: KeyboardEvent | PointerEvent): void {
    const { engine } = this.snapper;
    const keys = this.enableKeys;
    engine.check(
      engine.call.detent_context_hold(engine.context, flag(keys && shiftKey), flag(keys && ctrlKey)),
      'keys',
    );
  }

  #feedButton(down: boolean): number {
    return this.snapper.engine.call.bridge_button_feed(flag(down), this.#pointer.x, this.#pointer.y);
  }

  #press({ pointerId }: PointerEvent): void {
    const { call } = this.snapper.engine;
    this.#describe();
    if (!this.enableGrab && !call.bridge_gizmo_hover()) return;
    this.#syncTargets();
    this.#describe();
    this.axis = axisOf(call.bridge_gizmo_press(), this.mode);
    if (this.axis) this.#start({ mode: this.mode, pointerId });
    else if (this.enableGrab && call.bridge_selection_is_under(this.#pointer.x, this.#pointer.y)) {
      this.#begin(OPERATIONS.translate, { mode: 'translate', pointerId });
    }
  }

  /** A press in a gesture that no button holds: it picks a base, starts a stroke, or commits on release. */
  #pressWithin(gesture: Gesture, { pointerId }: PointerEvent, meaning: number): void {
    const { engine } = this.snapper;
    gesture.pointerId = pointerId;
    if (meaning === BUTTON_EVENT.pickBase)
      engine.check(engine.call.detent_action_perform(engine.context, PICK_BASE), 'picking a base');
    // A commit on the press would let the page's orbit controls take the same press.
    else engine.call.bridge_button_set(BUTTON_STATE.dragging);
    if (gesture.spacing !== undefined) {
      this.#update();
      engine.check(engine.call.detent_stroke_begin(engine.context, gesture.spacing), 'Free Draw');
      gesture.painting = true;
    }
    this.#update();
  }

  readonly #onPointerDown = (event: PointerEvent): void => {
    if (!this.#follow(event) || event.button !== 0) return;
    // The release of a press that began nothing is not followed.
    this.snapper.engine.call.bridge_button_set(BUTTON_STATE.up);
    const meaning = this.#feedButton(true);
    if (this.#gesture) this.#pressWithin(this.#gesture, event, meaning);
    else this.#press(event);
    if (this.#gesture && event.isTrusted) this.domElement?.setPointerCapture(event.pointerId);
  };

  readonly #onPointerMove = (event: PointerEvent): void => {
    if (!this.#follow(event)) return;
    if (this.#gesture) {
      this.#feedButton(this.#gesture.pointerId !== undefined);
      this.#update();
    } else if (event.pointerType !== 'touch') {
      this.#describe();
      this.axis = axisOf(this.snapper.engine.call.bridge_gizmo_hover(), this.mode);
    }
  };

  readonly #onPointerUp = (event: PointerEvent): void => {
    if (this.#gesture?.pointerId !== event.pointerId) return;
    this.#gesture.pointerId = undefined;
    if (this.#feedButton(false) !== BUTTON_EVENT.commit) return;
    // After a stroke the asset itself, which was only the preview, goes back.
    if (this.#gesture.painting) this.cancel();
    else this.commit();
  };

  readonly #onContextMenu = (event: Event): void => {
    if (this.#gesture) event.preventDefault();
    this.cancel();
  };

  readonly #onInterruption = (): void => {
    this.cancel();
  };

  readonly #onKey = (event: KeyboardEvent): void => {
    if (!this.enabled || !this.enableKeys || (isTyping(event) && !this.#gesture)) return;
    this.#hold(event);
    const action = event.type === 'keydown' ? pressKey(this.snapper.engine, event) : null;
    this.#update();
    if (action === null) return;
    event.preventDefault();
    const idle = !this.#gesture && this.#selection.length > 0;
    const mode = MODE_OF_ACTION[action];
    if (action === 'commit') this.commit();
    else if (action === 'cancel') this.cancel();
    else if (action === 'drop' && idle) this.drop();
    else if (mode && idle) this.begin(mode);
    else this.dispatchEvent({ type: 'change' });
  };
}
