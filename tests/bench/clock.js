const PROBES = 30;

/**
 * Resolves with a function that turns a time on the page's clock into this process's `performance.now()`.
 * The two can disagree by as much as the delays being measured. The quickest round trip bounds the error
 * at half its length.
 */
export async function alignClocks(win) {
  let best = { roundTrip: Infinity };
  for (let probe = 0; probe < PROBES; probe++) {
    const sentAt = performance.now();
    const pageTime = await win.evaluate('performance.timeOrigin + performance.now()');
    const roundTrip = performance.now() - sentAt;
    if (roundTrip < best.roundTrip) best = { roundTrip, offset: pageTime - (sentAt + roundTrip / 2) };
  }
  return (pageTime) => pageTime - best.offset;
}
