// A shorter PATIENCE_MS makes a failing test quicker to work on.
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 20_000);
const LOOK_EVERY_MS = 15;

/** Resolves with the first truthy value of `probe`. `describe` says what was seen instead. */
export async function until(probe, describe = () => '', patienceMs = PATIENCE_MS) {
  const timedOut = new Error();
  const deadline = Date.now() + patienceMs;
  for (;;) {
    const value = await probe();
    if (value) return value;
    if (Date.now() > deadline) {
      timedOut.message = `Never became true: ${probe}\n${await describe()}`;
      throw timedOut;
    }
    await new Promise((resolve) => setTimeout(resolve, LOOK_EVERY_MS));
  }
}
