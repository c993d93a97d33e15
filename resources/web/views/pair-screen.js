import { byId, show, showText } from './dom.js';

/** @param {import('../pairing.js').Pairing} pairing */
export function pairScreen(pairing) {
  const screen = byId('pair-screen', HTMLElement);
  const code = byId('pair-code', HTMLInputElement);
  const submit = byId('pair-submit', HTMLButtonElement);
  const heading = byId('pair-heading', HTMLElement);
  const error = byId('pair-error', HTMLElement);

  byId('pair-form', HTMLFormElement).addEventListener('submit', (event) => {
    event.preventDefault();
    pairing.pair(code.value.trim());
  });

  return () => {
    const paired = pairing.token !== '';
    show(screen, !paired);
    if (paired) code.value = '';
    submit.disabled = pairing.busy;
    showText(heading, pairing.busy ? 'Pairing…' : 'Not paired');
    showText(error, paired ? '' : pairing.error);
  };
}
