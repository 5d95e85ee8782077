// One instance of the WebAssembly module, with every function of the C API.
import { CALLBACKS, FUNCTIONS, STRUCTS } from './generated/api.js';
import type { Callbacks, Functions, Inputs, Values } from './generated/api.js';
import { DetentError, Memory } from './memory.js';
import type { Codec, Heap, Pointer } from './memory.js';
import { moduleBytes } from './wasm.js';

type Call = (...values: unknown[]) => unknown;
type Exports = Heap & { _initialize(): void; __indirect_function_table: WebAssembly.Table };

const WASM_TYPES: Record<string, number | undefined> = { u64: 0x7e, f32: 0x7d, f64: 0x7c };
const I32 = 0x7f;

let compiled: WebAssembly.Module | undefined;

/** A table holds only WebAssembly functions. This makes one: a module that exports the function it imports. */
function asWasmFunction(call: Call, gives: string, takes: string[]): Call {
  const list = (types: string[]): number[] => [types.length, ...types.map((type) => WASM_TYPES[type] ?? I32)];
  const type = [1, 0x60, ...list(takes), ...list(gives === 'void' ? [] : [gives])];
  const [header, imports, exports] = [
    [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0],
    [2, 5, 1, 0, 0, 0, 0],
    [7, 4, 1, 0, 0, 0],
  ];
  const module = new WebAssembly.Module(
    new Uint8Array([...header, 1, type.length, ...type, ...imports, ...exports]),
  );
  return new WebAssembly.Instance(module, { '': { '': call } }).exports[''] as Call;
}

/** What `call` gives, or undefined if the library refuses it. */
export function attempt<T>(call: () => T): T | undefined {
  try {
    return call();
  } catch (error) {
    if (error instanceof DetentError) return undefined;
    throw error;
  }
}

/**
 * The C API as it is. Structs are objects with the same field names, vectors and matrices are arrays, and handles
 * are bigints. A result other than DETENT_OK is thrown as a DetentError.
 */
export class Library {
  readonly c: Functions;
  readonly memory: Memory;
  readonly #table: WebAssembly.Table;

  constructor() {
    compiled ??= new WebAssembly.Module(moduleBytes());
    const exports = new WebAssembly.Instance(compiled).exports as unknown as Exports &
      Record<string, Call | undefined>;
    exports._initialize();
    this.memory = new Memory(exports);
    this.#table = exports.__indirect_function_table;
    const calls = Object.keys(FUNCTIONS).map((name, index) => {
      const exported = exports[name] ?? exports[index]; // The adapters' module spares the names.
      return [name, exported ? this.#bind(name, exported) : absent(name)];
    });
    this.c = Object.fromEntries(calls) as Functions;
  }

  /** Gives `call` a place for one result, and returns what it left there. */
  result<Type extends keyof Values>(type: Type, call: (at: Pointer<Type>) => unknown): Values[Type] {
    const { memory } = this;
    const { mark } = memory;
    try {
      const codec = memory.codec(type);
      const at = memory.temporary(codec.size);
      if (STRUCTS[type]) codec.write(at, {});
      call(at);
      return codec.read(at) as Values[Type];
    } finally {
      memory.release(mark);
    }
  }

  /** Room for `count` values, until `memory.free`. */
  allocate<Type extends keyof Values>(type: Type, count = 1): Pointer<Type> {
    return this.memory.allocate(count * this.memory.codec(type).size);
  }

  read<Type extends keyof Values>(type: Type, at: Pointer<Type>, index = 0): Values[Type] {
    const codec = this.memory.codec(type);
    return codec.read(at + index * codec.size) as Values[Type];
  }

  /** The pointers in a value that is to last must be addresses. */
  write<Type extends keyof Inputs>(type: Type, at: Pointer<Type>, value: Inputs[Type], index = 0): void {
    const codec = this.memory.codec(type);
    codec.write(at + index * codec.size, value);
  }

  /** A C pointer to a function, which lasts as long as this library. The function must not throw. */
  callback<Type extends keyof Callbacks>(type: Type, handler: Callbacks[Type]): Pointer<Type> {
    const [gives, ...takes] = CALLBACKS[type];
    const codecs = takes.map((each) => this.memory.codec(each));
    const call: Call = (...raw) => (handler as Call)(...codecs.map((codec, i) => fromWasm(codec, raw[i])));
    const index = this.#table.grow(1);
    this.#table.set(index, asWasmFunction(call, gives, takes));
    return index;
  }

  // In WebAssembly's C convention a struct is passed by its address, and returned through a first parameter.
  #bind(name: string, exported: Call): Call {
    const { memory } = this;
    const [gives, ...takes] = FUNCTIONS[name];
    const returned = gives === 'void' || gives === 'result' ? undefined : memory.codec(gives);
    const passed = takes.map((type) => (memory.codec(type).scalar ? type : `*${type}`));
    const codecs = passed.map((type) => memory.codec(type));
    return (...values) => {
      const { mark } = memory;
      try {
        for (let i = 0; i < codecs.length; i++) values[i] = codecs[i].scalar?.toWasm(values[i]);
        if (returned && !returned.scalar) {
          const at = memory.temporary(returned.size);
          exported(at, ...values);
          return returned.read(at);
        }
        const raw = exported(...values);
        if (gives === 'result' && raw !== 0)
          throw new DetentError(`${name}: ${this.c.detent_result_message(raw as number)}`, raw as number);
        return returned?.scalar?.fromWasm(raw);
      } finally {
        memory.release(mark);
      }
    };
  }
}

/** An adapter's module is smaller for lacking the functions that the adapter does not call. */
function absent(name: string): Call {
  return () => {
    throw new DetentError(`${name} is not in this package's module. The package detent-core has it.`);
  };
}

function fromWasm(codec: Codec, raw: unknown): unknown {
  return codec.scalar ? codec.scalar.fromWasm(raw) : codec.read((raw as number) >>> 0);
}
