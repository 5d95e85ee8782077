// The scene, the settings and the probe: Detent without a gizmo or any DOM.
import { Engine } from './engine.js';
import * as C from './generated/constants.js';
import type { Preset, SnapSettings } from './generated/settings.js';
import { DetentError } from './memory.js';
import { Mirror } from './mirror.js';
import { describeSettings, settingsObject } from './settings.js';
import type { Grid, Hit, SettingInfo, Thing, Tree, Vec3, Vertices, View } from './types.js';

export interface ProbeOptions<Node> {
  /** Not these, nor their children. */
  ignore?: readonly Thing<Node>[];
  /** Not these, nor their edges and triangles; the rest of their mesh answers. */
  ignoreVertices?: readonly Vertices<Node>[];
  /** Where perpendiculars start, and where the search is with `project_from_view` off. */
  base?: Readonly<Vec3>;
}

function constant(family: string, name: string): number {
  const value = (C as Record<string, number | undefined>)[`DETENT_${family}_${name}`.toUpperCase()];
  if (value === undefined) throw new DetentError(`There is no ${family} ${name}.`);
  return value;
}

/** Finds what a pointer lands on in any scene graph that a Tree can read. */
export class Snapper<Node> {
  readonly settings: SnapSettings;
  /** Told the name of a setting that has changed, or else 'preset' or 'grid'. */
  onSettingChange?: (name: string) => void;
  /** The camera of the probes to come. */
  view: View = {};
  /** Whether `search_budget` cut the last probe short, so that a better answer may be missing. Ask again. */
  provisional = false;
  #running?: { engine: Engine; mirror: Mirror<Node> };
  #settingsAtDispose?: object;

  constructor(readonly tree: Tree<Node>) {
    this.settings = settingsObject(
      () => this.engine,
      (name) => this.onSettingChange?.(name),
    );
  }

  /** Its instance of the library, with its scene and context, for any other call of the C API. */
  get engine(): Engine {
    return this.#parts().engine;
  }

  get mirror(): Mirror<Node> {
    return this.#parts().mirror;
  }

  /** The bytes of WebAssembly memory held. */
  get memory(): number {
    return this.#running?.engine.memory.bytes.length ?? 0;
  }

  /** Takes in whatever has changed in these trees. */
  update(roots: readonly Node[]): void {
    this.mirror.syncAll(roots);
  }

  /**
   * Does a share of what first probes would do, as of the last `update`: by default a few milliseconds.
   * Returns whether nothing is left. No answer depends on it.
   */
  prepare(budget = 16384): boolean {
    const { engine } = this;
    return engine.result('bool', (at) => engine.c.detent_scene_prepare(engine.scene, budget, at));
  }

  /** What answers at a pixel, counted from the viewport's top left, as of the last `update`. */
  probe(
    x: number,
    y: number,
    { ignore = [], ignoreVertices = [], base }: ProbeOptions<Node> = {},
  ): Hit<Node> | null {
    const { engine, mirror, view } = this;
    const filter = mirror.filterOf(ignore, ignoreVertices);
    const { targets, target_count } = engine.hostTargets.probe.listOf(mirror.carriers(ignore));
    const desc = { view, settings: engine.settings, aim: [x, y], base, filter, targets, target_count };
    const hit = engine.result('detent_hit', (at) =>
      engine.c.detent_probe(engine.scene, engine.scratch, desc, at),
    );
    this.provisional = hit.provisional;
    return mirror.hitOf(hit);
  }

  /** Every setting, with its label and range, to build a panel from. */
  describeSettings(): SettingInfo[] {
    return describeSettings(this.engine);
  }

  /** Gives every setting the value that it has in a preset, but for `follow_view`, which describes the host. */
  usePreset(preset: Preset): void {
    const { c, settings } = this.engine;
    const follows = this.settings.follow_view;
    c.detent_settings_reset(settings, constant('preset', preset));
    c.detent_settings_set_bool(settings, 'follow_view', follows);
    this.onSettingChange?.('preset');
  }

  /** Sets the grid that drags snap to. With null it is the ground, spaced by `move_step`. */
  setGrid(grid: Grid | null): void {
    const { engine } = this;
    const { c, context } = engine;
    const active = c.detent_grid_active(context);
    if (grid) {
      const { spacing, position: translation, rotation, sectors } = grid;
      const kind = constant('grid', grid.kind ?? 'square');
      const desc = {
        spacing: [spacing, spacing, spacing],
        transform: { translation, rotation },
        kind,
        sectors,
      };
      if (active) c.detent_grid_set(context, active, desc);
      else
        c.detent_grid_activate(
          context,
          engine.result('detent_grid', (at) => c.detent_grid_add(context, desc, at)),
        );
    } else if (active) {
      c.detent_grid_remove(context, active);
    }
    this.onSettingChange?.('grid');
  }

  /** Lets go of all WebAssembly memory. Any later use starts afresh, with the same settings. */
  dispose(): void {
    if (this.#running) this.#settingsAtDispose = { ...this.settings };
    this.#running = undefined;
  }

  #parts(): { engine: Engine; mirror: Mirror<Node> } {
    if (!this.#running) {
      const engine = new Engine();
      this.#running = { engine, mirror: new Mirror(engine, this.tree) };
      // To the host these are the settings that it had, and no change.
      const { onSettingChange } = this;
      this.onSettingChange = undefined;
      if (this.#settingsAtDispose) Object.assign(this.settings, this.#settingsAtDispose);
      this.onSettingChange = onSettingChange;
    }
    return this.#running;
  }
}
