// The properties, setters and events that DetentControls shares with three.js's TransformControls.
import { EventDispatcher, MathUtils } from 'three';
import type { Camera, Object3D, Vector4 } from 'three';
import { DetentSnapper } from './snapper.js';
import type { Axis, Change, Mode, SnapSettings, Space } from './types.js';

const DEFAULTS = {
  object: undefined,
  enabled: true,
  axis: null,
  mode: 'translate',
  space: 'world',
  size: 1,
  dragging: false,
  ...Object.fromEntries(['X', 'Y', 'Z', 'XY', 'YZ', 'XZ', 'E'].map((axis) => [`show${axis}`, true])),
  ...Object.fromEntries(['X', 'Y', 'Z'].map((axis) => [`min${axis}`, -Infinity])),
  ...Object.fromEntries(['X', 'Y', 'Z'].map((axis) => [`max${axis}`, Infinity])),
};

const STEPS: Record<string, Observed | undefined> = {
  move_step: 'translationSnap',
  rotate_step: 'rotationSnap',
  scale_step: 'scaleSnap',
};

type Observed =
  | keyof typeof DEFAULTS
  | 'camera'
  | `show${Exclude<Axis, 'XYZ'>}`
  | `${'min' | 'max'}${'X' | 'Y' | 'Z'}`
  | `${'translation' | 'rotation' | 'scale'}Snap`;

export type DetentControlsEventMap = {
  [Name in Observed as `${Name}-changed`]: { value: Properties[Name] };
} & {
  /** Something to draw again. */
  change: object;
  objectChange: object;
  mouseDown: { mode: Mode };
  mouseUp: { mode: Mode };
  /** A gesture ended and changed something: one entry for your undo stack. */
  commit: { changes: Change[] };
  /** A Free Draw stroke added this copy of the asset. */
  piece: { object: Object3D };
};

export abstract class Properties extends EventDispatcher<DetentControlsEventMap> {
  declare camera: Camera;
  /** The active object: the first of those attached. */
  declare object: Object3D | undefined;
  declare enabled: boolean;
  /** The handle under the pointer, or held. */
  declare axis: Axis | null;
  declare mode: Mode;
  /** Scaling is always local. */
  declare space: Space;
  declare size: number;
  declare dragging: boolean;
  declare showX: boolean;
  declare showY: boolean;
  declare showZ: boolean;
  declare showXY: boolean;
  declare showYZ: boolean;
  declare showXZ: boolean;
  declare showE: boolean;
  declare minX: number;
  declare minY: number;
  declare minZ: number;
  declare maxX: number;
  declare maxY: number;
  declare maxZ: number;
  /** The part of the element that the camera draws in: x, y from the bottom left, width, height. */
  viewport: Vector4 | null = null;

  /** The scene and probe behind the controls, with presets and the grid. */
  readonly snapper = new DetentSnapper();
  readonly settings: SnapSettings = this.snapper.settings;

  /** `translationSnap` was set, and holds whatever `settings.elements` says. */
  protected roundsPositions = false;

  constructor(camera: Camera) {
    super();
    for (const [name, value] of Object.entries({ ...DEFAULTS, camera }))
      this.#observe(name as Observed, value);
    // As with TransformControls, nothing rounds until a step is set, and positions round rather than moves.
    Object.assign(this.settings, {
      enabled: true,
      elements: ['grid'],
      grid_policy: 'lattice',
      placement_policy: 'preserve_plane_offset',
      align_to_target: false,
      follow_view: true,
    });
    Object.assign(this.settings, { move_step: 0, rotate_step: 0, scale_step: 0 });
    let { elements } = this.settings;
    this.snapper.core.onSettingChange = (setting) => {
      // The host has taken over: by a preset, by the step's own setting, or by turning off the grid alone.
      const before = elements;
      elements = this.settings.elements;
      const gridAloneWent =
        before.length > 1 && String(before.filter((one) => one !== 'grid')) === String(elements);
      if (setting === 'preset' || setting === 'move_step' || (gridAloneWent && before.includes('grid')))
        this.roundsPositions = false;
      const name = STEPS[setting];
      this.changed('settings');
      if (name) this.#announce(name);
      else this.dispatchEvent({ type: 'change' });
    };
  }

  /** A view of `settings.move_step`; null is off. */
  get translationSnap(): number | null {
    return this.settings.move_step[0] || null;
  }

  set translationSnap(step: number | null) {
    if (step !== this.translationSnap) this.settings.move_step = step ?? 0;
    this.roundsPositions = Boolean(step);
    this.changed('settings');
  }

  /** A view of `settings.rotate_step`, in radians; null is off. */
  get rotationSnap(): number | null {
    return MathUtils.degToRad(this.settings.rotate_step) || null;
  }

  set rotationSnap(step: number | null) {
    // Pi / 12 is not quite 15 degrees, and six such steps would not be a quarter turn.
    if (step !== this.rotationSnap)
      this.settings.rotate_step = Number(MathUtils.radToDeg(step ?? 0).toPrecision(12));
  }

  /** A view of `settings.scale_step`; null is off. */
  get scaleSnap(): number | null {
    return this.settings.scale_step || null;
  }

  set scaleSnap(step: number | null) {
    if (step !== this.scaleSnap) this.settings.scale_step = step ?? 0;
  }

  getMode(): Mode {
    return this.mode;
  }

  setMode(mode: Mode): void {
    this.mode = mode;
  }

  setSpace(space: Space): void {
    this.space = space;
  }

  setSize(size: number): void {
    this.size = size;
  }

  setTranslationSnap(step: number | null): void {
    this.translationSnap = step;
  }

  setRotationSnap(radians: number | null): void {
    this.rotationSnap = radians;
  }

  setScaleSnap(step: number | null): void {
    this.scaleSnap = step;
  }

  /** Called after a property or a setting changes, before anyone is told. */
  protected abstract changed(name: string): void;

  #observe(name: Observed, value: unknown): void {
    Object.defineProperty(this, name, {
      enumerable: true,
      get: () => value,
      set: (next: unknown) => {
        if (next === value) return;
        value = next;
        this.changed(name);
        this.#announce(name);
      },
    });
  }

  #announce(name: Observed): void {
    this.dispatchEvent({ type: `${name}-changed`, value: this[name] } as never);
    this.dispatchEvent({ type: 'change' });
  }
}
