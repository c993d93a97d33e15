import { el, setText, showPending, showText } from '../common/dom.js';

const INSTALLED =
  'A Home Screen app does not share the browser’s pairing. If this phone is paired there, open Alerts in the browser for a code.';

/** @param {import('../../types.js').App} app */
export function pairScreen({ pairing }) {
  const isInstalled = matchMedia('(display-mode: standalone)').matches;
  const heading = el('h1');
  const code = el('input', {
    id: 'pair-code',
    required: '',
    placeholder: 'XXXXX-XXXXX',
    autocomplete: 'off',
    autocapitalize: 'characters',
    autocorrect: 'off',
    spellcheck: 'false',
    enterkeyhint: 'go',
  });
  const submit = el('button', 'primary', 'Pair');
  const error = el('p', { id: 'pair-error', class: 'error', role: 'alert' });
  const form = el('form', 'form', el('label', { for: 'pair-code' }, 'Pairing code'), code, error, submit);
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    pairing.pair(code.value.trim());
  });

  return {
    node: el(
      'main',
      { class: 'pair', hidden: '' },
      el('img', { loading: 'lazy', src: '/icon.svg', alt: '', width: '64', height: '64' }),
      heading,
      el(
        'p',
        'lead',
        'On your computer, choose ',
        el('strong', '', 'Pair a phone'),
        ' in CursorRemote’s menu. Scan the QR code, or type its code here.',
      ),
      form,
      isInstalled && el('p', 'note', INSTALLED),
      el('p', 'note', 'Without the tray app, run ', el('code', '', 'cursor-remote-cli pair')),
    ),
    update() {
      const isPaired = pairing.token !== '';
      if (isPaired && code.value) code.value = '';
      showPending(submit, pairing.busy);
      setText(heading, pairing.busy ? 'Pairing…' : 'Not paired');
      showText(error, isPaired ? '' : pairing.error);
    },
  };
}
