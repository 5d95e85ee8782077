// One instance of the WebAssembly module, and the ways that values cross into it. bridge/bridge.h says what
// each call takes and leaves.
import { moduleBytes } from './wasm.js';

export type Address = number;
/** A mesh or object of the library; 0n is none. */
export type Handle = bigint;
type Result = number;
type Flag = 0 | 1;

interface Calls {
  memory: WebAssembly.Memory;
  _initialize(): void;
  malloc(bytes: number): Address;
  free(block: Address): void;

  bridge_start(): Result;
  bridge_numbers(): Address;
  bridge_scene(): Address;
  bridge_context(): Address;
  bridge_settings(): Address;
  bridge_mesh_add(
    topology: number,
    block: Address,
    vertexCount: number,
    stride: number,
    indices: Address,
    indexCount: number,
    indexSize: number,
  ): Result;
  bridge_object_add(parent: Handle, hostId: number): Result;
  bridge_instances_set(object: Handle, matrices: Address, count: number): Result;
  bridge_instance_move(object: Handle, index: number): Result;
  bridge_sockets_set(object: Handle, poses: Address, names: Address, count: number): Result;
  bridge_setting_describe(index: number): Result;
  bridge_setting_set_vec3(name: Address, x: number, y: number, z: number): Result;
  bridge_grid_set(wanted: Flag): Result;
  bridge_key_bind(action: Address, chord: Address): Result;
  bridge_key_press(key: Address, modifiers: number): Result;
  bridge_view_set(depth: number, width: number, height: number): void;
  bridge_selection_resize(count: number): Result;
  bridge_selection_set(index: number, object: Handle, isMatrix: Flag, carried: Flag, alignment: number): void;
  bridge_selection_is_under(x: number, y: number): Flag;
  bridge_gizmo_set(handles: number, space: number, length: number, x: number, y: number): void;
  bridge_gizmo_hover(): number;
  bridge_gizmo_press(): number;
  bridge_drag_begin(operation: number, locked: Flag): Result;
  bridge_drag_update(x: number, y: number): Result;
  bridge_button_feed(down: Flag, x: number, y: number): number;
  bridge_button_set(state: number): void;
  bridge_overlay_fill(): number;
  bridge_shape_read(index: number): void;
  bridge_pose_read(index: number): Result;
  bridge_stroke_next(): Result;
  bridge_status_read(): Result;
  bridge_probe(x: number, y: number, ignore: Address, ignoreCount: number): Result;
  bridge_drag_hit(): Result;
  bridge_drag_explain(): Result;
  bridge_candidate_read(index: number): Flag;

  detent_action_name(action: number): Address;
  detent_action_perform(context: Address, action: number): Result;
  detent_context_hold(context: Address, invert: Flag, precise: Flag): Result;
  detent_drag_cancel(context: Address): Result;
  detent_drag_commit(context: Address, changed: Address): Result;
  detent_drag_ignore(context: Address, object: Handle): Result;
  detent_element_at(index: number): number;
  detent_element_name(element: number): Address;
  detent_mesh_deform(scene: Address, mesh: Handle, positions: Address, count: number, stride: number): Result;
  detent_mesh_remove(scene: Address, mesh: Handle): Result;
  detent_object_instance(scene: Address, object: Handle, index: number, instance: Address): Result;
  detent_object_remove(scene: Address, object: Handle): Result;
  detent_object_set_flags(scene: Address, object: Handle, flags: number): Result;
  detent_object_set_matrix(scene: Address, object: Handle, matrix: Address): Result;
  detent_object_set_mesh(scene: Address, object: Handle, mesh: Handle, proxy: Handle): Result;
  detent_object_set_parent(scene: Address, object: Handle, parent: Handle): Result;
  detent_result_message(result: Result): Address;
  detent_setting_count(): number;
  detent_settings_get_bool(settings: Address, name: Address, value: Address): Result;
  detent_settings_get_choice(settings: Address, name: Address, value: Address): Result;
  detent_settings_get_elements(settings: Address): number;
  detent_settings_get_number(settings: Address, name: Address, value: Address): Result;
  detent_settings_get_vec3(settings: Address, name: Address, value: Address): Result;
  detent_settings_reset(settings: Address, preset: number): Result;
  detent_settings_set_bool(settings: Address, name: Address, value: Flag): Result;
  detent_settings_set_choice(settings: Address, name: Address, value: Address): Result;
  detent_settings_set_elements(settings: Address, elements: number): Result;
  detent_settings_set_number(settings: Address, name: Address, value: number): Result;
  detent_stroke_begin(context: Address, spacing: number): Result;
  detent_verdict_name(verdict: number): Address;
}

const OUT_OF_MEMORY = 1;
const NUMBER_COUNT = 64;

/** A call that the library refused. It changed nothing. */
export class DetentError extends Error {
  override name = 'DetentError';
}

export function flag(value: boolean): Flag {
  return value ? 1 : 0;
}

let compiled: WebAssembly.Module | undefined;

export class Engine {
  readonly call: Calls;
  readonly scene: Address;
  readonly context: Address;
  readonly settings: Address;
  /** Where `numbers` lies, for calls that take a pointer to their argument or result. */
  readonly exchange: Address;
  #numbers = new Float64Array(0);

  constructor() {
    compiled ??= new WebAssembly.Module(moduleBytes());
    this.call = new WebAssembly.Instance(compiled).exports as unknown as Calls;
    this.call._initialize();
    this.check(this.call.bridge_start(), 'starting');
    this.scene = this.call.bridge_scene();
    this.context = this.call.bridge_context();
    this.settings = this.call.bridge_settings();
    this.exchange = this.call.bridge_numbers();
  }

  /** Any call may grow the memory, which empties every view of it: never keep one. */
  get buffer(): ArrayBuffer {
    return this.call.memory.buffer;
  }

  get numbers(): Float64Array {
    if (this.#numbers.length === 0)
      this.#numbers = new Float64Array(this.buffer, this.exchange, NUMBER_COUNT);
    return this.#numbers;
  }

  /** The bytes of `numbers`, for results that are no doubles. */
  get raw(): DataView {
    return new DataView(this.buffer, this.exchange, 8);
  }

  get handle(): Handle {
    return this.raw.getBigUint64(0, true);
  }

  check(result: Result, subject: string): void {
    if (result !== 0)
      throw new DetentError(`${subject}: ${this.text(this.call.detent_result_message(result))}`);
  }

  allocate(bytes: number): Address {
    const block = bytes < 2 ** 31 ? this.call.malloc(bytes || 1) >>> 0 : 0;
    if (block === 0) this.check(OUT_OF_MEMORY, `${String(bytes)} bytes`);
    return block;
  }

  write(address: Address, data: ArrayBufferView): void {
    new Uint8Array(this.buffer, address).set(new Uint8Array(data.buffer, data.byteOffset, data.byteLength));
  }

  /** Calls `use` with a copy of `data` in the module's memory. */
  lend<T>(data: ArrayBufferView | string, use: (address: Address) => T): T {
    const bytes = typeof data === 'string' ? new TextEncoder().encode(`${data}\0`) : data;
    const block = this.allocate(bytes.byteLength);
    try {
      this.write(block, bytes);
      return use(block);
    } finally {
      this.call.free(block);
    }
  }

  text(address: Address): string {
    if (address === 0) return '';
    const bytes = new Uint8Array(this.buffer, address >>> 0);
    return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
  }
}
