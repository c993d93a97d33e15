import { useState } from 'preact/hooks';
import { Button, TextBox } from '../common/controls.jsx';
import { useApp, useGet, usePending, useSessionText } from '../common/hooks.js';
import { BlankSlate, ErrorLine, Note } from '../common/parts.jsx';
import { Sheet, useCloseSheet } from '../common/sheet.jsx';

const ABOUT = 'Decisions and open items. They go along with each new operator’s task, and each merge.';

/** @param {{chatId: string}} props Any chat of the project. */
export function MemorySheet({ chatId }) {
  const { api, notices } = useApp();
  /** @type {import('../../state/fetched.js').Fetched<{text: string}>} */
  const memory = useGet('GET /api/memory', { chatId });
  const [text, setText] = useSessionText(`memory ${chatId}`, memory.data?.text);
  const [problem, setProblem] = useState('');
  const [isSaving, track] = usePending();
  const close = useCloseSheet();

  async function save() {
    const { ok, error = '' } = await track(api.call('POST /api/memory', { chatId, text }));
    setProblem(error);
    if (!ok) return;
    setText(null);
    close();
    notices.confirm('Memory saved');
  }
  return (
    <Sheet title="Project memory">
      {memory.data && (
        <div class="form">
          <Note>{ABOUT}</Note>
          <TextBox rows={8} label="Memory" value={text} onText={setText} />
          <ErrorLine>{problem}</ErrorLine>
          <Button class="primary wide" pending={isSaving} onClick={save}>
            Save
          </Button>
        </div>
      )}
      <BlankSlate icon="alert" why={memory.blank('The memory could not be read')} />
    </Sheet>
  );
}
