// Draws changes of the kinds that Cursor's releases have made.
import { HINT_STYLES } from './hints.js';
import { hash } from './names.js';

const NEW_PREFIXES = ['vscode-', 'glass-', 'chat-'];

/** Each start of a name, up to a separator, that two classes or more share. */
function families(classes) {
  const starts = classes.flatMap((name) =>
    [...name.matchAll(/[-_]+/g)].map((match) => name.slice(0, match.index + match[0].length)),
  );
  return [...new Set(starts.filter((start, index) => starts.indexOf(start) !== index))];
}

// As `ui-model-picker` became `vscode-model-picker`.
const withPrefix = (name, prefix) => prefix + name.replace(/^[a-z]+-/, '');

// A name of `null` is a generated one, which keeps nothing of the old.
const DRAW = {
  rename({ classes }, pick) {
    const family = pick([false, true]);
    const target = pick(family ? families(classes) : classes);
    const names = [null, withPrefix(target, pick(NEW_PREFIXES))];
    return { target, family, to: pick(family ? names : [...names, `${target}-v2`]) };
  },
  drop: ({ attributes }, pick) => ({ target: pick(attributes) }),
  wrap(targets, pick) {
    const place = pick(['around', 'inside']);
    return { target: pick(targets[place]), place };
  },
  reorder: ({ parents }, pick) => ({ target: pick(parents), order: pick(['reversed', 'rotated']) }),
  hint: (_, pick) => ({ target: pick(['run', 'skip', 'every']), style: pick(Object.keys(HINT_STYLES)) }),
};

/** `count` changes of different kinds. Consecutive seeds take the kinds in turn for their first. */
export function drawChanges(targets, { seed, count = 1 }) {
  let draws = 0;
  const pick = (list) => list[hash(`${seed}:${draws++}`) % list.length];
  const all = Object.keys(DRAW);
  const kinds = [all[seed % all.length]];
  while (kinds.length < Math.min(count, all.length))
    kinds.push(pick(all.filter((kind) => !kinds.includes(kind))));
  return kinds.map((kind) => ({ kind, ...DRAW[kind](targets, pick) }));
}

const DESCRIBE = {
  rename({ target, family, to }) {
    const star = family ? '*' : '';
    return `.${target}${star} renamed to ${to === null ? 'a hash' : `.${to}${star}`}`;
  },
  drop: ({ target }) => `${target} dropped`,
  wrap: ({ target, place }) => `a wrapper ${place} ${target}`,
  reorder: ({ target, order }) => `the children of ${target} ${order}`,
  hint: ({ target, style }) => `a hint on ${target === 'every' ? 'every answer' : target}: ${style}`,
};

export function describeChanges(changes) {
  return changes.map((change) => DESCRIBE[change.kind](change)).join('; ');
}
