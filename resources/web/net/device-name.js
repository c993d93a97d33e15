/** @typedef {[RegExp, string][]} Names The first match wins, as user agents also name their ancestors. */

/** @type {Names} */
const DEVICES = [
  [/iPhone/, 'iPhone'],
  [/iPad/, 'iPad'],
  [/Android.*Mobile/, 'Android phone'],
  [/Android/, 'Android tablet'],
  [/Windows/, 'Windows'],
  [/CrOS/, 'Chromebook'],
  [/Macintosh/, 'Mac'],
  [/Linux/, 'Linux'],
];

/** @type {Names} */
const BROWSERS = [
  [/Edg(?:A|iOS)?\//, 'Edge'],
  [/SamsungBrowser\//, 'Samsung Internet'],
  [/OPR\//, 'Opera'],
  [/Firefox\/|FxiOS\//, 'Firefox'],
  [/Chrome\/|CriOS\//, 'Chrome'],
  [/Safari\//, 'Safari'],
];

/** @param {Pick<Navigator, 'userAgent' | 'maxTouchPoints'>} browser */
export function deviceName({ userAgent, maxTouchPoints }) {
  const find = (/** @type {Names} */ names) => names.find(([pattern]) => pattern.test(userAgent))?.[1];
  const browser = find(BROWSERS) ?? 'Browser';
  const claimed = find(DEVICES);
  // An iPad says that it is a Mac.
  const device = claimed === 'Mac' && maxTouchPoints > 1 ? 'iPad' : claimed;
  return device ? `${browser} on ${device}` : browser;
}
