/** @import {App} from '../types.js' */

/** @param {Pick<App, 'store'>} app */
export function verbosityOf({ store }) {
  return 'speechSynthesis' in window ? store.get('speech', 'off') : 'off';
}

/** @param {Pick<App, 'connection' | 'store'>} app */
export function askForSpeech(app) {
  app.connection.tell('speech:listen', { verbosity: verbosityOf(app) });
}

/** @param {string} [text] With none, it stops speaking. */
export function speak(text) {
  if (text) speechSynthesis.speak(new SpeechSynthesisUtterance(text));
  else speechSynthesis.cancel();
}
