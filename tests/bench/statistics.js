const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

/** By nearest rank, so the result is always a measured value. */
export function percentile(values, percent) {
  const sorted = [...values].sort((a, b) => a - b);
  return sorted[Math.ceil((sorted.length * percent) / 100) - 1];
}

export const median = (values) => percentile(values, 50);

/** Covers 0 to 1 evenly and never repeats: as unlocked from a timer as random numbers, with less scatter. */
export const spread = (index) => (index * GOLDEN_RATIO) % 1;
