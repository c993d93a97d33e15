import { Button, IconButton } from './common/controls.jsx';
import { useApp } from './common/hooks.js';

/** Outside the cards, since a tap often fails, and always succeeds, by its card going away. */
export function NoticeBar() {
  const { connection, notices } = useApp();
  const list = connection.link === 'unpaired' ? [] : notices.list;
  return (
    <div class="notices">
      <div>
        {list.map((notice) => (
          <Notice key={`${notice.id} ${notice.text}`} {...notice} />
        ))}
      </div>
      <p class="toast" role="status">
        {notices.confirmation}
      </p>
    </div>
  );
}

/** @param {import('../state/notices.js').Notice} props */
function Notice({ id, tone, text, link, offer }) {
  const { notices } = useApp();
  function dismiss() {
    offer?.decline();
    notices.dismiss(id);
  }
  return (
    <div class="notice" role="alert" data-tone={tone}>
      <p>
        {text}
        {link && ' '}
        {link && (
          <a href={link.href} onClick={dismiss}>
            {link.label}
          </a>
        )}
      </p>
      {offer && (
        <Button class="small" onClick={offer.accept}>
          {offer.label}
        </Button>
      )}
      <IconButton icon="close" label="Dismiss" onClick={dismiss} />
    </div>
  );
}
