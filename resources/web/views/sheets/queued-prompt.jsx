import { useState } from 'preact/hooks';
import { Button, GrowingBox } from '../common/controls.jsx';
import { useApp, useSessionText } from '../common/hooks.js';
import { ErrorLine, Note } from '../common/parts.jsx';
import { Sheet } from '../common/sheet.jsx';

/** @param {{chatId: string, original: string, selectorPath: string}} props */
export default function QueuedPromptSheet({ chatId, original, selectorPath }) {
  const { prompts, sheets } = useApp();
  const [text, setText] = useSessionText(`edit ${selectorPath}`, original);
  const [problem, setProblem] = useState('');

  function save() {
    const reason = prompts.replaceQueued({ chatId, text, selectorPath });
    setProblem(reason);
    if (reason) return;
    setText(null);
    sheets.close();
  }
  return (
    <Sheet title="Edit queued prompt">
      <div class="form">
        <GrowingBox rows={3} label="Queued prompt" value={text} onText={setText} />
        <Note>It goes to the end of the queue.</Note>
        <ErrorLine>{problem}</ErrorLine>
        <Button class="primary wide" disabled={text.trim() === '' || text === original} onClick={save}>
          Save
        </Button>
      </div>
    </Sheet>
  );
}
