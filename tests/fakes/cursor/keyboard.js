const MODIFIERS = { Alt: 1, Control: 2, Meta: 4, Shift: 8 };
const KEY_CODES = { Backspace: 8, Tab: 9, Enter: 13, Escape: 27, End: 35, ArrowRight: 39 };

/** The parameters of `Input.dispatchKeyEvent` for pressing and releasing one key. */
export function keyEvents(key, held = []) {
  const named = key in KEY_CODES;
  const letter = /^[a-z\d ]$/i.test(key);
  const event = {
    key,
    code: named ? key : undefined,
    windowsVirtualKeyCode: named ? KEY_CODES[key] : letter ? key.toUpperCase().charCodeAt(0) : 0,
    modifiers: held.reduce((bits, name) => bits | MODIFIERS[name], 0),
  };
  const typed = key === 'Enter' ? '\r' : named ? undefined : key;
  const text = held.every((name) => name === 'Shift') ? typed : undefined;
  return [
    { ...event, type: text ? 'keyDown' : 'rawKeyDown', text },
    { ...event, type: 'keyUp' },
  ];
}
