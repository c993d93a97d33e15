/** FNV-1a, with a last mix so that neighbouring seeds share nothing. */
export function hash(text) {
  let value = 0x811c9dc5;
  for (const character of text) value = Math.imul(value ^ character.codePointAt(0), 0x01000193);
  value = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  value = Math.imul(value ^ (value >>> 13), 0xc2b2ae35);
  return (value ^ (value >>> 16)) >>> 0;
}

/** A class like those that Cursor's style compiler makes. */
export function generatedClass(text) {
  return `ui-${hash(text).toString(36).padStart(7, '0')}`;
}

export const WRAPPER = generatedClass('wrapper');

/** What class `name` is called after `changes`. */
export function renamed(name, changes) {
  for (const { kind, target, to, family } of changes) {
    if (kind !== 'rename' || !(family ? name.startsWith(target) : name === target)) continue;
    return to === null ? generatedClass(name) : to + name.slice(target.length);
  }
  return name;
}
