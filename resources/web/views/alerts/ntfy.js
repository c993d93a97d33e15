import { copyButton } from '../common/clipboard.js';
import { el, setAttribute, setText, show, showText } from '../common/dom.js';
import { switchRow } from '../common/switch-row.js';

/**
 * @param {import('../../types.js').App} app
 * @param {import('../screens/alerts.js').AlertActions} actions
 * @returns {import('../common/dom.js').View<import('../../types.js').Alerting>}
 */
export function ntfySection(app, { change }) {
  const power = switchRow('Notify through ntfy', (isOn) => change('ntfyEnabled', String(isOn)));
  const about = el(
    'p',
    'note',
    'An app that needs no HTTPS. Its server can read the names of projects and chats.',
  );
  const guide = el('p', 'note');
  const topic = el('code');
  const open = el('a', '', 'Open it in the app');
  const problem = el('p', { class: 'error', role: 'alert' });
  const subscribing = el(
    'div',
    'form',
    guide,
    el(
      'div',
      'topic',
      topic,
      copyButton(app, () => topic.textContent ?? ''),
    ),
    open,
  );

  return {
    node: el(
      'section',
      '',
      el('h2', 'section-title', 'ntfy'),
      el('div', 'form', power.node, about, subscribing, problem),
    ),
    update({ ntfy, settings }) {
      power.update(settings.ntfyEnabled === 'true');
      showText(problem, ntfy.problem);
      show(subscribing, ntfy.url !== '');
      if (!ntfy.url) return;
      const { host, origin, pathname, protocol } = new URL(ntfy.url);
      setText(
        guide,
        `In the ntfy app, subscribe to this topic at ${origin}. Whoever knows it can read your alerts.`,
      );
      setText(topic, pathname.slice(1));
      // Only the Android app takes such a link.
      show(open, /Android/.test(navigator.userAgent));
      setAttribute(open, 'href', `ntfy://${host}${pathname}${protocol === 'http:' ? '?secure=false' : ''}`);
    },
  };
}
