// The settings panel, made from the library's own descriptions.
/** @import { DetentControls, SettingInfo, SnapElement } from 'detent-three' */

const SHOWN = [
  'enabled',
  'base',
  'move_step',
  'rotate_step',
  'scale_step',
  'align_to_target',
  'slide_to_touch',
];

/**
 * @typedef {Pick<SettingInfo, 'type' | 'label'> & Partial<SettingInfo>} Info
 * @typedef {Info & { read: () => unknown, write: (value: never) => unknown }} Field
 */

/** @param {Info} info */
function inputFor({ type, choices = [], min, max }) {
  const input = /** @type {HTMLInputElement} */ (
    document.createElement(type === 'choice' ? 'select' : 'input')
  );
  if (type === 'choice') input.append(...choices.map((choice) => new Option(choice)));
  else
    Object.assign(
      input,
      type === 'boolean' ? { type: 'checkbox' } : { type: 'number', step: 'any', min, max },
    );
  return input;
}

/**
 * A field acts on each keystroke. It is rewritten only when its value is changed from elsewhere.
 * @param {DetentControls} controls
 * @param {Field} field
 */
function rowFor(controls, field) {
  const { type, label, help = '', unit, min = 0, max = 0, read, write } = field;
  const input = inputFor(field);
  const key = type === 'boolean' ? 'checked' : type === 'choice' ? 'value' : 'valueAsNumber';
  const alert = Object.assign(document.createElement('div'), { role: 'alert' });
  /** @type {unknown} */
  let shown;
  const complain = (/** @type {boolean} */ wrong) => {
    input.ariaInvalid = String(wrong);
    alert.textContent = wrong ? `Enter a number from ${min} to ${max.toLocaleString('en')}.` : '';
  };
  const refresh = () => {
    if (read() === shown) return;
    Object.assign(input, { [key]: (shown = read()) });
    complain(false);
  };
  input.addEventListener('input', () => {
    const wrong = key === 'valueAsNumber' && !(input[key] >= min && input[key] <= max);
    complain(wrong);
    if (!wrong) write(/** @type {never} */ (shown = input[key]));
  });
  controls.addEventListener('change', refresh);
  refresh();

  const line = Object.assign(document.createElement('label'), { title: help });
  line.append(
    ...(type === 'boolean' ? [input, label] : [unit === 'degrees' ? `${label} (°)` : label, input]),
  );
  const row = document.createElement('div');
  row.append(line, alert);
  return row;
}

/** @param {DetentControls} controls */
export function buildPanel(controls) {
  const { settings } = controls;
  /** @type {(group: string, field: Field) => void} */
  const add = (group, field) => document.getElementById(group)?.append(rowFor(controls, field));
  /** @type {(owner: object, name: string) => Pick<Field, 'read' | 'write'>} */
  const property = (owner, name) => ({
    // Of a step for each axis, the first stands for all.
    read: () => [Reflect.get(owner, name)].flat()[0],
    write: (value) => Object.assign(owner, { [name]: value }),
  });

  add('gizmo', {
    type: 'choice',
    label: 'Mode',
    choices: ['translate', 'rotate', 'scale', 'resize'],
    ...property(controls, 'mode'),
  });
  add('gizmo', {
    type: 'choice',
    label: 'Space',
    choices: ['world', 'local'],
    ...property(controls, 'space'),
  });
  for (const info of controls.snapper.describeSettings()) {
    if (SHOWN.includes(info.name)) add('settings', { ...info, ...property(settings, info.name) });
    for (const element of /** @type {SnapElement[]} */ (info.type === 'elements' ? info.choices : [])) {
      const others = () => settings.elements.filter((other) => other !== element);
      add('elements', {
        type: 'boolean',
        label: element.replace('_', ' '),
        read: () => settings.elements.includes(element),
        write: (on) => (settings.elements = on ? [...others(), element] : others()),
      });
    }
  }
}
