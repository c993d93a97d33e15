import { createHash } from 'node:crypto';

/** Seeded choices. */
export class Dice {
  #seed;
  #throws = 0;

  constructor(seed) {
    this.#seed = seed;
  }

  below(limit) {
    return createHash('sha256').update(`${this.#seed}:${this.#throws++}`).digest().readUInt32LE() % limit;
  }

  pick(list) {
    return list[this.below(list.length || 1)];
  }

  /** `weights` maps each name to a whole number. */
  weighted(weights) {
    return this.pick(Object.entries(weights).flatMap(([name, weight]) => Array(weight).fill(name)));
  }
}
