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

function actionOf(engine: Engine, key: string, held: boolean[]): number {
  const modifiers = held.reduce((bits, down, i) => (down ? bits | (1 << i) : bits), 0);
  engine.check(
    engine.lend(key, (name) => engine.call.bridge_key_press(name, modifiers)),
    'key',
  );
  return engine.numbers[0];
}

/** Feeds one press to the library, and returns the name of its action: '' for one without, null for none. */
export function pressKey(engine: Engine, event: KeyboardEvent): string | null {
  const { key, shiftKey, ctrlKey, altKey, metaKey } = event;
  let action = actionOf(engine, keyName(event), [shiftKey, ctrlKey, altKey, metaKey]);
  if (action === 0 && /^[\p{N}\p{P}\p{S}]$/u.test(key)) {
    // The Shift or AltGr that chose a symbol is no part of its chord. Windows reports AltGr as Ctrl with Alt.
    const altGr = event.getModifierState('AltGraph') || (ctrlKey && altKey);
    action = actionOf(engine, key, [false, ctrlKey && !altGr, altKey && !altGr, metaKey]);
  }
  return action === 0 ? null : engine.text(engine.call.detent_action_name(action));
}
