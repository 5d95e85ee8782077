// The package's public types. Detent's docs/settings.md describes every setting.
import type { BufferGeometry, InstancedMesh, Matrix4, Object3D, Quaternion, Vector3 } from 'three';

/** What a position may land on, in order of precedence. */
export type SnapElement =
  | 'socket'
  | 'vertex'
  | 'origin'
  | 'bounds'
  | 'circle_center'
  | 'edge_center'
  | 'face_center'
  | 'perpendicular'
  | 'edge'
  | 'face'
  | 'guide'
  | 'grid'
  | 'increment';

export type GridPolicy = 'preserve_plane_offset' | 'lattice' | 'surface_contact';

/** Each property reads and writes the library. A bad value throws and changes nothing. Angles are degrees. */
export interface SnapSettings {
  enabled: boolean;
  elements: readonly SnapElement[];
  base: 'origin' | 'center' | 'active' | 'pointer' | 'closest' | 'contact' | 'auto';
  get move_step(): readonly [number, number, number];
  set move_step(step: number | readonly [number, number, number]);
  rotate_step: number;
  scale_step: number;
  widget_step: number;
  radius: number;
  stickiness: number;
  project_from_view: boolean;
  aim_from_base: boolean;
  ignore_self: boolean;
  occlusion: boolean;
  flat_edges: boolean;
  align_to_target: boolean;
  slope_limit: number;
  surface_offset: number;
  seat_tolerance: number;
  project_individual: boolean;
  grid_on_surface: boolean;
  free_move: 'view' | 'grid_plane';
  intersect: boolean;
  slide_to_touch: boolean;
  rotate_scale_to_target: boolean;
  pivot: 'median' | 'active' | 'individual';
  grid_policy: GridPolicy;
  placement_policy: GridPolicy;
  up_axis: 'x' | 'y' | 'z';
  precision_normal: number;
  precision_ctrl: number;
  snap_position: boolean;
  absolute_grid: boolean;
  snap_to_vertex: boolean;
  snap_to_surface: boolean;
}

/** What a panel needs to know of one setting. */
export interface SettingInfo {
  name: keyof SnapSettings;
  type: 'boolean' | 'number' | 'vector' | 'choice' | 'elements';
  label: string;
  help: string;
  group: string;
  unit: string;
  min: number;
  max: number;
  /** The values of a choice, or all the elements. */
  choices: string[];
  /** It is only a view of one of `elements`. */
  derived: boolean;
}

/** A named point in an object's space. It faces along its local +Z. */
export interface Socket {
  name?: string;
  position: readonly [number, number, number];
  rotation?: readonly [number, number, number, number];
}

/** What Detent reads from an object's `userData`. */
export interface SnapData {
  /** False: it and its children neither answer nor hide anything. Default: true, but for three.js's helpers. */
  snapTarget?: boolean;
  /** Where GLTFLoader puts the same choice, made in Detent's editor. */
  detent?: { snap_target?: boolean };
  /** A simpler geometry to snap with. */
  snapProxy?: BufferGeometry;
  /** Assign a new array to change them. */
  snapSockets?: readonly Socket[];
  /** How it turns when it lands on a face. Default: as `align_to_target` says. */
  snapAlignment?: 'stand' | 'upright' | 'wall';
}

/** One instance of an InstancedMesh. A Raycaster's intersection has this shape. */
export interface Instance {
  object: InstancedMesh | Object3D;
  instanceId?: number;
}

/** Something that can be dragged or ignored. */
export type Selectable = Object3D | Instance;

export interface SnapHit extends Instance {
  element: SnapElement;
  /** In the world. */
  point: Vector3;
  /** Of a face, toward the viewer; else null. */
  normal: Vector3 | null;
  /** From the aim, in CSS pixels. */
  distance: number;
  /** A socket's name; else empty. */
  name: string;
}

export interface SnapCandidate extends SnapHit {
  verdict: 'won' | 'farther' | 'outranked' | 'hidden' | 'ignored';
}

export interface ProbeOptions {
  /** Not these, nor their children. */
  ignore?: readonly Selectable[];
  /** Where perpendiculars start, and where the search is with `project_from_view` off. */
  base?: Vector3;
}

/** A grid whose plane is its local XZ. */
export interface Grid {
  spacing: number;
  position?: Vector3;
  quaternion?: Quaternion;
}

/** What one gesture did to one thing, as matrices in its parent's space. */
export interface Change extends Instance {
  before: Matrix4;
  after: Matrix4;
}

/** The snapped total of the running drag. */
export interface DragStatus {
  element: SnapElement | null;
  /** The geometry snapped to; null on a grid, a guide or a step. */
  hit: SnapHit | null;
  translation: Vector3;
  /** In degrees, counted without wrapping. */
  angle: number;
  factor: number;
}

export type Mode = 'translate' | 'rotate' | 'scale';
export type Space = 'world' | 'local';
export type Axis = 'X' | 'Y' | 'Z' | 'XY' | 'YZ' | 'XZ' | 'XYZ' | 'E';
