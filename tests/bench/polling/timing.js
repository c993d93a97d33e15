export const POLL_MS = 500;
export const DEBOUNCE_MS = 300;
