// Shows a file from `discover --capture` in a window. The file is a stranger's: nothing in it may run or load.
import { readFile } from 'node:fs/promises';

const FORMAT = 'cursor-remote-capture-1';

/** The windows that a capture holds. */
export async function readCapture(path) {
  const { format, windows } = JSON.parse(await readFile(path, 'utf8'));
  if (format !== FORMAT) throw new Error(`${path} is not a capture in the format ${FORMAT}.`);
  return windows;
}

/** Runs in the page. It parses no markup, and sets only tags and attributes that do nothing. */
function rebuild(nodes) {
  const TAGS =
    /^(a|article|aside|b|blockquote|br|button|code|dd|del|details|div|dl|dt|em|footer|h[1-6]|header|hr|i|img|input|kbd|label|li|main|nav|ol|p|pre|s|section|select|span|strong|sub|summary|sup|table|tbody|td|textarea|th|thead|tr|u|ul)$/;
  const ATTRIBUTES =
    /^((data|aria)-[\w-]+|class|id|role|type|title|tabindex|contenteditable|disabled|placeholder)$/;

  const create = (tag) =>
    tag === 'svg'
      ? document.createElementNS('http://www.w3.org/2000/svg', 'svg')
      : document.createElement(TAGS.test(tag) ? tag : 'div');
  const body = document.createElement('body');
  const ancestors = [body];
  for (const { depth, text, tag, attributes = {}, hidden, top, height } of nodes) {
    const parent = ancestors[depth - 1] ?? body;
    if (text !== undefined) {
      parent.append(String(text));
      continue;
    }
    const element = depth === 0 ? body : parent.appendChild(create(String(tag)));
    ancestors[depth] = element;
    for (const [name, value] of Object.entries(attributes)) {
      if (ATTRIBUTES.test(name)) element.setAttribute(name, value);
    }
    if (hidden) element.style.display = 'none';
    if (Number.isFinite(top)) element.style.top = `${top}px`;
    if (Number.isFinite(height)) element.style.height = `${height}px`;
  }
  // The simulator's own styles could hide what was visible.
  for (const sheet of document.styleSheets) sheet.disabled = true;
  document.body.replaceWith(body);
}

/**
 * Opens one window of a capture, as a still picture: clicks are recorded, and change nothing. It is an
 * ordinary window of the simulator underneath, so the same security policy and Trusted Types apply.
 */
export async function openCapture(cursor, path, { index = 0 } = {}) {
  const { nodes } = (await readCapture(path))[index];
  const win = await cursor.openWindow();
  try {
    // As a string, since an object literal would give "__proto__" a meaning.
    await win.evaluate(`(${rebuild})(JSON.parse(${JSON.stringify(JSON.stringify(nodes))}))`);
  } catch (error) {
    await win.close();
    throw error;
  }
  return {
    targetId: win.targetId,
    clicks: () => win.clicks(),
    evaluate: (code, argument) => win.evaluate(code, argument),
    close: () => win.close(),
  };
}
