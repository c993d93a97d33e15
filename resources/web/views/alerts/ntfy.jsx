import { SwitchRow } from '../common/controls.jsx';
import { CopyButton } from '../common/copy-button.jsx';
import { ErrorLine, Note } from '../common/parts.jsx';

/** @param {import('./rules.jsx').SettingsProps} props */
export const NtfySection = ({ ntfy, settings, change }) => (
  <section>
    <h2 class="section-title">ntfy</h2>
    <div class="form">
      <SwitchRow
        label="Notify through ntfy"
        isOn={settings.ntfyEnabled === 'true'}
        onSwitch={(isOn) => change('ntfyEnabled', String(isOn))}
      />
      <Note>An app that needs no HTTPS. Its server can read the names of projects and chats.</Note>
      {ntfy.url !== '' && <Topic url={ntfy.url} />}
      <ErrorLine>{ntfy.problem}</ErrorLine>
    </div>
  </section>
);

/** @param {{url: string}} props */
function Topic({ url }) {
  const { host, origin, pathname, protocol } = new URL(url);
  const topic = pathname.slice(1);
  const appLink = `ntfy://${host}${pathname}${protocol === 'http:' ? '?secure=false' : ''}`;
  return (
    <div class="form">
      <p class="note">
        In the ntfy app, subscribe to this topic at {origin}. Whoever knows it can read your alerts.
      </p>
      <div class="topic">
        <code>{topic}</code>
        <CopyButton text={() => topic} />
      </div>
      {/* Only the Android app takes such a link. */}
      {/Android/.test(navigator.userAgent) && <a href={appLink}>Open it in the app</a>}
    </div>
  );
}
