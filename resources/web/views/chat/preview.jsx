import { ArmedButton, Button } from '../common/controls.jsx';
import { useApp } from '../common/hooks.js';
import { capitalised } from '../words.js';

/**
 * What dictation proposes to do with the draft.
 * @param {{dictation: import('../../../common/dictation-preview.mjs').DictationPreview}} props
 */
export function PreviewBar({ dictation }) {
  const { drive } = useApp().connection;
  const { preview, message, busyWith } = dictation;
  if (!message) return null;
  const isBusy = busyWith !== '';
  const order = preview?.action ? preview : undefined;
  const prompt = order ? undefined : preview;
  return (
    <div class="preview">
      <p role="status">{message}</p>
      <div class="chips">
        {order && (
          <ArmedButton
            class="small primary"
            target={order.original}
            pending={busyWith === 'order'}
            onClick={() => dictation.carryOut()}
          >
            Do it
          </ArmedButton>
        )}
        {order && (
          <Button class="small" disabled={isBusy} onClick={() => dictation.host.send(order.chatId)}>
            Send as a prompt
          </Button>
        )}
        {prompt && prompt.tidied !== prompt.original && (
          <Button class="small" onClick={() => dictation.undo()}>
            Undo
          </Button>
        )}
        {prompt && drive?.hasModel && (
          <Button class="small" onClick={() => (isBusy ? dictation.stopRewriting() : dictation.rewrite())}>
            {busyWith === 'rewrite' ? 'Stop rewriting' : 'Rewrite'}
          </Button>
        )}
        {preview && preview.mode !== '' && (
          <Button
            class="small"
            pending={busyWith === 'mode'}
            disabled={isBusy}
            onClick={() => dictation.applyMode()}
          >
            {`Use ${capitalised(preview.mode)} mode, ${preview.tier} model`}
          </Button>
        )}
      </div>
    </div>
  );
}
