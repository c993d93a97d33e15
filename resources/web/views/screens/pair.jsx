import { useLayoutEffect, useRef } from 'preact/hooks';
import { Button } from '../common/controls.jsx';
import { useApp } from '../common/hooks.js';
import { ErrorLine, Note } from '../common/parts.jsx';

const INSTALLED =
  'A Home Screen app does not share the browser’s pairing. If this phone is paired there, open Alerts in the browser for a code.';

export function PairScreen() {
  const { pairing } = useApp();
  const code = useRef(/** @type {HTMLInputElement | null} */ (null));
  useLayoutEffect(() => {
    if (code.current && pairing.unansweredCode) code.current.value = pairing.unansweredCode;
  }, [pairing.unansweredCode]);

  /** @param {Event} event */
  function onSubmit(event) {
    event.preventDefault();
    pairing.pair(code.current?.value.trim() ?? '');
  }
  return (
    <main class="pair">
      <img src="/icon.svg" alt="" width="64" height="64" />
      <h1>{pairing.busy ? 'Pairing…' : 'Not paired'}</h1>
      <p class="lead">
        On your computer, choose <strong>Pair a phone</strong> in CursorRemote’s menu. Scan the QR code, or
        type its code here.
      </p>
      <form class="form" onSubmit={onSubmit}>
        <label for="pair-code">Pairing code</label>
        {/* Preact would set `autocorrect` as a boolean property, for which "off" is true. */}
        <input
          id="pair-code"
          ref={code}
          required
          placeholder="XXXXX-XXXXX"
          autocomplete="off"
          autoCapitalize="characters"
          autoCorrect="off"
          spellcheck={false}
          enterkeyhint="go"
        />
        <ErrorLine id="pair-error">{pairing.error}</ErrorLine>
        <Button type="submit" class="primary" pending={pairing.busy}>
          Pair
        </Button>
      </form>
      <Note>{matchMedia('(display-mode: standalone)').matches && INSTALLED}</Note>
      <p class="note">
        Without the tray app, run <code>cursor-remote-cli pair</code>
      </p>
    </main>
  );
}
