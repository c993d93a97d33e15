/** A refusal, as the Bot API words it. */
export class TelegramError extends Error {
  constructor(status, description, parameters) {
    super(description);
    Object.assign(this, { status, description, parameters });
  }
}

export const badRequest = (reason, parameters) =>
  new TelegramError(400, `Bad Request: ${reason}`, parameters);
export const forbidden = (reason) => new TelegramError(403, `Forbidden: ${reason}`);
export const conflict = (reason) => new TelegramError(409, `Conflict: ${reason}`);
export const tooManyRequests = (seconds) =>
  new TelegramError(429, `Too Many Requests: retry after ${seconds}`, { retry_after: seconds });
