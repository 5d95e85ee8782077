// The scene, the settings and the probe: Detent without a gizmo or any DOM.
import { Quaternion, Vector3, WebGPUCoordinateSystem } from 'three';
import type { Camera, Object3D } from 'three';
import { Engine } from './engine.js';
import { Mirror } from './mirror.js';
import { describeSettings, settingsObject } from './settings.js';
import type {
  Grid,
  Instance,
  ProbeOptions,
  Selectable,
  SettingInfo,
  SnapCandidate,
  SnapElement,
  SnapHit,
  SnapSettings,
} from './types.js';

const PRESETS = ['default', 'layout'];

export function asInstance(thing: Selectable): Instance {
  const { object, instanceId } = (thing as Partial<Object3D>).isObject3D
    ? ({ object: thing as Object3D } as Instance)
    : (thing as Instance);
  return instanceId === undefined ? { object } : { object, instanceId };
}

function depthConvention(camera: Camera): number {
  if (camera.reversedDepth) return 2;
  return camera.coordinateSystem === WebGPUCoordinateSystem ? 1 : 0;
}

/** Finds what a pointer lands on, for tools of your own: a ruler, a pen, another gizmo. */
export class DetentSnapper {
  readonly settings: SnapSettings;
  /** @internal */
  onSettingChange?: (name: string) => void;
  #running?: { engine: Engine; mirror: Mirror };
  #settingsAtDispose?: object;

  constructor() {
    this.settings = settingsObject(
      () => this.engine,
      (name) => this.onSettingChange?.(name),
    );
  }

  /** @internal */
  get engine(): Engine {
    return this.#parts().engine;
  }

  /** @internal */
  get mirror(): Mirror {
    return this.#parts().mirror;
  }

  /** The bytes of WebAssembly memory held. */
  get memory(): number {
    return this.#running?.engine.buffer.byteLength ?? 0;
  }

  /** Takes in whatever has changed in these trees. Objects on none of the camera's layers are no targets. */
  update(targets: Object3D | readonly Object3D[], camera: Camera): void {
    this.mirror.sync([targets].flat(), camera);
  }

  /** Sets the camera as it is now, and the size of its viewport in CSS pixels. */
  setView(camera: Camera, width: number, height: number): void {
    const { engine } = this;
    camera.updateWorldMatrix(true, false);
    engine.numbers.set(camera.matrixWorldInverse.elements);
    engine.numbers.set(camera.projectionMatrix.elements, 16);
    engine.call.bridge_view_set(depthConvention(camera), width, height);
  }

  /** What answers at a pixel, counted from the viewport's top left, as of the last `update` and `setView`. */
  probe(x: number, y: number, { ignore = [], base }: ProbeOptions = {}): SnapHit | null {
    const { engine, mirror } = this;
    const handles = ignore
      .map(asInstance)
      .map(({ object, instanceId }) => mirror.handleOf(object, instanceId));
    engine.numbers.set(base?.toArray() ?? [0, 0, 0]);
    const probe = (at: number): number => engine.call.bridge_probe(x, y, at, handles.length);
    engine.check(handles.length ? engine.lend(BigUint64Array.from(handles), probe) : probe(0), 'probe');
    return this.readHit(0);
  }

  /** Every setting, with its label and range, to build a panel from. */
  describeSettings(): SettingInfo[] {
    return describeSettings(this.engine);
  }

  /** Gives every setting the library's default, or its value for assembling a modular kit. */
  usePreset(preset: 'default' | 'layout'): void {
    const { engine } = this;
    engine.check(
      engine.call.detent_settings_reset(engine.settings, PRESETS.indexOf(preset)),
      `preset ${preset}`,
    );
    this.onSettingChange?.('');
  }

  /** Sets the grid that drags snap to. With null it is the ground, spaced by `move_step`. */
  setGrid(grid: Grid | null): void {
    const { engine } = this;
    if (grid) {
      const { position = new Vector3(), quaternion = new Quaternion(), spacing } = grid;
      engine.numbers.set([...position, ...quaternion, 1, 1, 1, spacing, spacing, spacing]);
    }
    engine.check(engine.call.bridge_grid_set(grid ? 1 : 0), 'grid');
    this.onSettingChange?.('');
  }

  /** Lets go of all WebAssembly memory. Any later use starts afresh, with the same settings. */
  dispose(): void {
    if (this.#running) this.#settingsAtDispose = { ...this.settings };
    this.#running = undefined;
  }

  /** @internal */
  elementName(element: number): SnapElement {
    return this.engine.text(this.engine.call.detent_element_name(element)) as SnapElement;
  }

  /** @internal The hit at one place in the bridge's list of candidates. */
  readHit(index: number): SnapHit | null {
    const { engine, mirror } = this;
    if (!engine.call.bridge_candidate_read(index)) return null;
    const n = engine.numbers;
    const object = mirror.objectWithId(n[2]);
    if (!object) return null;
    const normal = new Vector3(n[8], n[9], n[10]);
    return {
      ...asInstance({ object, instanceId: n[3] < 0 ? undefined : n[3] }),
      element: this.elementName(n[0]),
      point: new Vector3(n[5], n[6], n[7]),
      normal: normal.lengthSq() > 0 ? normal : null,
      distance: n[4],
      name: engine.text(n[11]),
    };
  }

  /** @internal */
  readCandidates(): SnapCandidate[] {
    const { engine } = this;
    const candidates: SnapCandidate[] = [];
    for (let hit; (hit = this.readHit(candidates.length));) {
      const verdict = engine.text(
        engine.call.detent_verdict_name(engine.numbers[1]),
      ) as SnapCandidate['verdict'];
      candidates.push({ ...hit, verdict });
    }
    return candidates;
  }

  #parts(): { engine: Engine; mirror: Mirror } {
    if (!this.#running) {
      const engine = new Engine();
      this.#running = { engine, mirror: new Mirror(engine) };
      if (this.#settingsAtDispose) Object.assign(this.settings, this.#settingsAtDispose);
    }
    return this.#running;
  }
}
