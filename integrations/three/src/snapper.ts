// The scene, the settings and the probe: Detent without a gizmo or any DOM.
import { Quaternion, Vector3, WebGPUCoordinateSystem } from 'three';
import type { Camera, Object3D } from 'three';
import { C, Snapper } from 'detent-core';
import type { Hit, Preset, ProbeOptions as CoreOptions, SettingInfo, SnapSettings, View } from 'detent-core';
import { instanceOf, thingOf, verticesOf } from './selection.js';
import { planeOf, ThreeTree } from './tree.js';
import type { ClippingRenderer, Grid, ProbeOptions, SnapHit } from './types.js';

function depthConvention(camera: Camera): number {
  if (camera.reversedDepth) return C.DETENT_DEPTH_REVERSED;
  return camera.coordinateSystem === WebGPUCoordinateSystem ? C.DETENT_DEPTH_ZERO_TO_ONE : C.DETENT_DEPTH_GL;
}

export function hitOf(hit: Hit<Object3D>): SnapHit {
  const { element, distance, name, primitive, vertices, point, normal, edge, rotation } = hit;
  const facts = {
    object: hit.node,
    element,
    distance,
    name,
    primitive,
    vertices,
    faceIndex: primitive,
    point: new Vector3(...point),
    normal: normal && new Vector3(...normal),
    edge: edge && ([new Vector3(...edge[0]), new Vector3(...edge[1])] as SnapHit['edge']),
    quaternion: rotation && new Quaternion(...rotation),
  };
  return hit.part === undefined ? facts : Object.assign(facts, instanceOf(hit));
}

export function probeOptionsOf({ ignore, ignoreVertices, base }: ProbeOptions = {}): CoreOptions<Object3D> {
  return {
    ignore: ignore?.map(thingOf),
    ignoreVertices: ignoreVertices?.map(verticesOf),
    base: base?.toArray(),
  };
}

/** Finds what a pointer lands on, for tools of your own: a ruler, a pen, another gizmo. */
export class DetentSnapper {
  /** @internal */
  readonly tree = new ThreeTree();
  /** @internal */
  readonly core = new Snapper(this.tree);
  readonly settings: SnapSettings = this.core.settings;

  /** Whose clipping planes count. The controls find it themselves once their helper has been drawn. */
  get renderer(): ClippingRenderer | null {
    return this.tree.renderer ?? null;
  }

  set renderer(renderer: ClippingRenderer | null) {
    this.tree.renderer = renderer;
  }

  /** The bytes of WebAssembly memory held. */
  get memory(): number {
    return this.core.memory;
  }

  /** Whether `search_budget` cut the last probe short, so that a better answer may be missing. Ask again. */
  get provisional(): boolean {
    return this.core.provisional;
  }

  /** Takes in whatever has changed in these trees. Objects on none of the camera's layers are no targets. */
  update(targets: Object3D | readonly Object3D[], camera: Camera): void {
    camera.updateWorldMatrix(true, false);
    this.tree.camera = camera;
    this.core.update([targets].flat());
  }

  /**
   * Does a share of what first probes would do, as of the last `update`: by default a few milliseconds.
   * Returns whether nothing is left. No answer depends on it.
   */
  prepare(budget?: number): boolean {
    return this.core.prepare(budget);
  }

  /** Sets the camera as it is now, and the size of its viewport in CSS pixels. */
  setView(camera: Camera, width: number, height: number): void {
    this.core.view = this.viewOf(camera, width, height);
  }

  /** What answers at a pixel, counted from the viewport's top left, as of the last `update` and `setView`. */
  probe(x: number, y: number, options?: ProbeOptions): SnapHit | null {
    const hit = this.core.probe(x, y, probeOptionsOf(options));
    return hit && hitOf(hit);
  }

  /** Every setting, with its label and range, to build a panel from. */
  describeSettings(): SettingInfo[] {
    return this.core.describeSettings();
  }

  /** Gives every setting the value that it has in a preset. */
  usePreset(preset: Preset): void {
    this.core.usePreset(preset);
  }

  /** Sets the grid that drags snap to. With null it is the ground, spaced by `move_step`. */
  setGrid(grid: Grid | null): void {
    this.core.setGrid(
      grid && {
        ...grid,
        position: grid.position?.toArray(),
        rotation: grid.quaternion?.toArray(),
      },
    );
  }

  /** Lets go of all WebAssembly memory. Any later use starts afresh, with the same settings. */
  dispose(): void {
    this.core.dispose();
  }

  /** @internal */
  viewOf(camera: Camera, width: number, height: number): View {
    camera.updateWorldMatrix(true, false);
    const [view, projection] = [camera.matrixWorldInverse.toArray(), camera.projectionMatrix.toArray()];
    const clip_planes = this.renderer?.clippingPlanes?.slice(0, C.DETENT_MAX_CLIP_PLANES).map(planeOf);
    return { view, projection, width, height, depth: depthConvention(camera), clip_planes };
  }
}
