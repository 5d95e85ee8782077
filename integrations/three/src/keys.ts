// Keyboard events in the library's terms.
import type { Engine } from './engine.js';

const KEY_NAMES: Record<string, string | undefined> = {
  ' ': 'space',
  PageUp: 'page_up',
  PageDown: 'page_down',
};

/** A field that takes text keeps its keys; a checkbox or a button that merely has the focus does not. */
export function isTyping({ target }: KeyboardEvent): boolean {
  if (target instanceof HTMLInputElement)
    return !['checkbox', 'radio', 'button', 'range', 'file'].includes(target.type);
  return target instanceof HTMLElement && (target.isContentEditable || target.matches('textarea, select'));
}

function keyName({ key, code, altKey }: KeyboardEvent): string {
  // With Option held, macOS reports the character that would be typed: Option+M is "µ".
  if (altKey && /^Key[A-Z]$/.test(code) && !/^[a-z]$/i.test(key)) return code.slice(3);
  return KEY_NAMES[key] ?? key.replace(/^Arrow/, '');
}

/** Feeds one press to the library, and returns the name of its action: '' for one without, null for none. */
export function pressKey(engine: Engine, event: KeyboardEvent): string | null {
  const held = [event.shiftKey, event.ctrlKey, event.altKey, event.metaKey];
  const modifiers = held.reduce((bits, down, i) => (down ? bits | (1 << i) : bits), 0);
  engine.check(
    engine.lend(keyName(event), (name) => engine.call.bridge_key_press(name, modifiers)),
    'key',
  );
  const action = engine.numbers[0];
  return action === 0 ? null : engine.text(engine.call.detent_action_name(action));
}
