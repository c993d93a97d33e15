// What Telegram does to parsed text and its entities before it stores them.
const STYLES = ['bold', 'italic', 'underline', 'strikethrough', 'spoiler'];
const QUOTES = ['blockquote', 'expandable_blockquote'];
const OUTERMOST_FIRST = [
  ...QUOTES,
  'pre',
  'code',
  'date_time',
  'text_link',
  'text_mention',
  ...STYLES,
  'custom_emoji',
];

const endOf = ({ offset, length }) => offset + length;
const rank = ({ type }) => OUTERMOST_FIRST.indexOf(type);
const covers = (outer, inner) => outer.offset <= inner.offset && endOf(inner) <= endOf(outer);
const overlap = (one, other) => one.offset < endOf(other) && other.offset < endOf(one);

export const sortEntities = (entities) =>
  [...entities].sort((a, b) => a.offset - b.offset || b.length - a.length || rank(a) - rank(b));

function moveEntities(entities, newPosition) {
  return entities
    .map((entity) => {
      const offset = newPosition(entity.offset);
      return { ...entity, offset, length: newPosition(endOf(entity)) - offset };
    })
    .filter(({ length }) => length > 0);
}

export function cleanCharacters({ text, entities }) {
  const returns = [...text.matchAll(/\r/g)].map(({ index }) => index);
  return {
    text: text.replaceAll('\r', '').replace(/[^\n -\uffff]/g, ' '),
    entities: moveEntities(entities, (position) => position - returns.filter((at) => at < position).length),
  };
}

/** Leading blanks survive inside an entity, so a code block keeps the indent of its first line. */
export function trim({ text, entities }) {
  let end = text.length;
  while (end > 0 && ' \n'.includes(text[end - 1])) end--;
  const start = Math.min(/^[ \n]*/.exec(text)[0].length, entities[0]?.offset ?? end, end);
  return {
    text: text.slice(start, end),
    entities: moveEntities(entities, (position) => Math.min(position, end) - start),
  };
}

function outermost(entities) {
  const kept = [];
  for (const entity of entities) if (!kept.length || entity.offset >= endOf(kept.at(-1))) kept.push(entity);
  return kept;
}

/** Touching runs of a style merge; a run stops at the edge of any other kind of entity, and skips code. */
function styleRuns(type, entities, blocks, textLength) {
  const styled = new Uint8Array(textLength);
  for (const entity of entities) if (entity.type === type) styled.fill(1, entity.offset, endOf(entity));
  for (const block of blocks)
    if (['code', 'pre'].includes(block.type)) styled.fill(0, block.offset, endOf(block));
  const edges = new Set(blocks.flatMap((block) => [block.offset, endOf(block)]));
  const runs = [];
  styled.forEach((isStyled, offset) => {
    if (!isStyled) return;
    if (styled[offset - 1] && !edges.has(offset)) runs.at(-1).length++;
    else runs.push({ type, offset, length: 1 });
  });
  return runs;
}

export function repairNesting({ text, entities }) {
  const quotes = outermost(entities.filter(({ type }) => QUOTES.includes(type)));
  const spans = outermost(entities.filter(({ type }) => ![...QUOTES, ...STYLES].includes(type))).filter(
    (span) => quotes.every((quote) => !overlap(quote, span) || covers(quote, span)),
  );
  const blocks = [...quotes, ...spans];
  const styles = STYLES.flatMap((type) => styleRuns(type, entities, blocks, text.length));
  return { text, entities: sortEntities([...blocks, ...styles]) };
}
