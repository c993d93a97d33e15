// What `cursor-remote-cli discover` runs in each window. It only reads.
import { findAreas } from './areas.js';
import { Anonymiser } from './anonymiser.js';
import { outline } from './outline.js';
import { chatLikeParts, suggestSelectors } from './search.js';
import { snapshot } from './snapshot.js';
import { Vocabulary } from './vocabulary.js';

/** @typedef {Record<string, string[]>} Entries */

const HEADINGS = {
  selectors: 'The chat area:',
  guess: 'No selector finds the chat. The likeliest panel:',
  nothing: 'Nothing here looks like a chat; open one and try again.',
};

/** @param {Vocabulary} vocabulary */
function matchCounts(vocabulary) {
  return vocabulary.selectorNames.map((name) => {
    const invalid = vocabulary.invalid(name).map((selector) => `  (not valid: ${selector})`);
    return `${String(vocabulary.find(name).length).padStart(5)}  ${name}${invalid.join('')}`;
  });
}

/** @param {{vocabulary: Entries}} options */
export function report(options) {
  const vocabulary = new Vocabulary(options.vocabulary);
  const { areas, foundBy } = findAreas(vocabulary);
  const suggestions = JSON.stringify(suggestSelectors(areas, vocabulary), null, 2);
  return {
    sections: [
      { heading: HEADINGS[foundBy], lines: areas.flatMap((area) => outline(area, vocabulary)) },
      { heading: 'Elements that look like parts of a chat:', lines: chatLikeParts(vocabulary) },
      {
        heading: 'Matches of each selector entry (0 is right for what is not on screen):',
        lines: matchCounts(vocabulary),
      },
      {
        heading: 'Suggested selectors for entries that match nothing, to try in the SELECTORS_PATH file:',
        lines: suggestions.split('\n'),
      },
    ],
  };
}

/**
 * Only `window` may be saved: `originals` holds the real ids.
 * @param {{vocabulary: Entries, originals: string[]}} options
 */
export function capture(options) {
  const vocabulary = new Vocabulary(options.vocabulary);
  const { areas, foundBy } = findAreas(vocabulary);
  const anonymiser = new Anonymiser(vocabulary, options.originals);
  const cursorVersion = /\bCursor\/([\d.]+)/.exec(navigator.userAgent)?.[1] ?? '';
  return {
    window: {
      cursorVersion,
      foundBy,
      visibility: document.visibilityState,
      ...snapshot(areas, vocabulary, anonymiser),
    },
    originals: anonymiser.originals,
  };
}
