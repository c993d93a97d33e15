// A shorter TEST_TIMEOUT_MS makes a failing test quicker to work on.
const TEST_TIMEOUT_MS = Number(process.env.TEST_TIMEOUT_MS ?? 20_000);
const LOOK_EVERY_MS = 15;

/** Resolves with the first truthy value of `probe`. `describe` says what was seen instead. */
export async function until(probe, describe = () => '', timeoutMs = TEST_TIMEOUT_MS) {
  const timedOut = new Error();
  const deadline = Date.now() + timeoutMs;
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
