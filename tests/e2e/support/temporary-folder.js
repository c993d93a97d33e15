import { rmSync } from 'node:fs';
import { until } from './until.js';

/** Removes it when the test ends. A program that the test started later may still be writing there. */
export function removeAfter(test, folder) {
  let failure;
  const remove = () => {
    try {
      rmSync(folder, { recursive: true, force: true });
      return true;
    } catch (error) {
      failure = error;
      return false;
    }
  };
  test.after(() => until(remove, () => failure));
}
