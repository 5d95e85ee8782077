// The library's settings as the properties of one object, made from the library's own list of them.
import { DetentError, flag } from './engine.js';
import type { Address, Engine } from './engine.js';
import type { SettingInfo, SnapSettings } from './types.js';

const TYPES = ['boolean', 'number', 'vector', 'choice', 'elements'] as const;

function elementBits(engine: Engine): Map<string, number> {
  const bits = new Map<string, number>();
  for (let i = 0, bit; (bit = engine.call.detent_element_at(i)) !== 0; i++) {
    bits.set(engine.text(engine.call.detent_element_name(bit)), bit);
  }
  return bits;
}

export function describeSettings(engine: Engine): SettingInfo[] {
  return Array.from({ length: engine.call.detent_setting_count() }, (_, index) => {
    engine.check(engine.call.bridge_setting_describe(index), 'listing settings');
    const n = Array.from(engine.numbers);
    const [name, label, help, group, unit] = n.slice(1, 6).map((address) => engine.text(address));
    const type = TYPES[n[0]];
    const choices =
      type === 'elements'
        ? [...elementBits(engine).keys()]
        : n.slice(10, 10 + n[9]).map((at) => engine.text(at));
    return {
      name: name as keyof SnapSettings,
      type,
      label,
      help,
      group,
      unit,
      min: n[6],
      max: n[7],
      choices,
      derived: n[8] !== 0,
    };
  });
}

function read(engine: Engine, info: SettingInfo, name: Address): unknown {
  const { call, settings, exchange } = engine;
  switch (info.type) {
    case 'boolean':
      call.detent_settings_get_bool(settings, name, exchange);
      return engine.raw.getUint8(0) !== 0;
    case 'number':
      call.detent_settings_get_number(settings, name, exchange);
      return engine.numbers[0];
    case 'vector':
      call.detent_settings_get_vec3(settings, name, exchange);
      return Object.freeze(Array.from(engine.numbers.subarray(0, 3)));
    case 'choice':
      call.detent_settings_get_choice(settings, name, exchange);
      return engine.text(engine.raw.getUint32(0, true));
    case 'elements': {
      const set = call.detent_settings_get_elements(settings);
      return Object.freeze(
        [...elementBits(engine)].filter(([, bit]) => set & bit).map(([element]) => element),
      );
    }
  }
}

function writeElements(engine: Engine, elements: unknown[]): number | undefined {
  const bits = elementBits(engine);
  if (!elements.every((element) => bits.has(element as string))) return undefined;
  const set = elements.reduce((sum: number, element) => sum | (bits.get(element as string) ?? 0), 0);
  return engine.call.detent_settings_set_elements(engine.settings, set);
}

/** The library's result, or undefined for a value of the wrong type. */
function write(engine: Engine, { type }: SettingInfo, name: Address, value: unknown): number | undefined {
  const { call, settings } = engine;
  if (typeof value === 'boolean') return call.detent_settings_set_bool(settings, name, flag(value));
  if (typeof value === 'number') return call.detent_settings_set_number(settings, name, value);
  if (typeof value === 'string')
    return engine.lend(value, (at) => call.detent_settings_set_choice(settings, name, at));
  if (!Array.isArray(value)) return undefined;
  if (type === 'elements') return writeElements(engine, value);
  const numeric = value.length === 3 && value.every((part) => typeof part === 'number');
  return numeric ? call.bridge_setting_set_vec3(name, value[0], value[1], value[2]) : undefined;
}

function expectation({ type, choices, min, max }: SettingInfo): string {
  if (type === 'boolean') return 'true or false';
  if (type === 'choice') return `one of ${choices.join(', ')}`;
  if (type === 'elements') return `an array of ${choices.join(', ')}`;
  return `${type === 'vector' ? 'one number or three' : 'a number'} from ${String(min)} to ${String(max)}`;
}

/** The object is sealed, so a misspelt name throws too. Derived settings are left out of its keys. */
export function settingsObject(engineOf: () => Engine, changed: (name: string) => void): SnapSettings {
  const settings = {};
  for (const info of describeSettings(engineOf())) {
    Object.defineProperty(settings, info.name, {
      enumerable: !info.derived,
      get: () => engineOf().lend(info.name, (name) => read(engineOf(), info, name)),
      set: (value: unknown) => {
        if (engineOf().lend(info.name, (name) => write(engineOf(), info, name, value)) !== 0) {
          throw new DetentError(`${info.name} must be ${expectation(info)}, not ${String(value)}`);
        }
        changed(info.name);
      },
    });
  }
  return Object.seal(settings) as SnapSettings;
}
