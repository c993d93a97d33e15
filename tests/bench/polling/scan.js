/**
 * Runs in the page, so it uses nothing outside itself. Reads every row of a G2 chat without forcing a
 * layout, and returns JSON text, which crosses CDP faster than an object does.
 */
export function scan() {
  const all = (root, selector) => [...root.querySelectorAll(selector)];
  const textOf = (root, selector) => root.querySelector(selector)?.textContent.trim() ?? '';

  function pathOf(element) {
    if (element.id) return `#${CSS.escape(element.id)}`;
    const position = [...element.parentElement.children].indexOf(element) + 1;
    return `${pathOf(element.parentElement)} > :nth-child(${position})`;
  }

  function human(row) {
    const mentions = all(row, '.mention').map(({ dataset }) => ({
      name: dataset.mentionName,
      mentionType: dataset.typeaheadType,
    }));
    return { type: 'human', text: textOf(row, '.aislash-editor-input-readonly'), mentions };
  }

  function assistant(row) {
    let prose = row.querySelector('.markdown-root');
    const codeBlocks = all(prose, '.composer-message-codeblock').map((block) => ({
      blockKind: 'code',
      code: all(block, '.ui-default-code__line')
        .map((line) => line.textContent)
        .join('\n'),
      language: block.querySelector('[data-language]')?.dataset.language,
      filename: textOf(block, '.ui-code-block-filename'),
    }));
    if (codeBlocks.length > 0) {
      // Code is sent once, without its highlighting.
      prose = prose.cloneNode(true);
      for (const block of all(prose, '.composer-message-codeblock')) block.remove();
    }
    return { type: 'assistant', text: prose.textContent, html: prose.innerHTML, codeBlocks };
  }

  function tool(row) {
    const { toolCallId, toolStatus } = row.dataset;
    const card = row.querySelector('.ui-shell-tool-call--pending');
    if (!card) {
      const action = textOf(row, '.ui-tool-call-line-action');
      const details = textOf(row, '.ui-tool-call-line-details');
      return { type: 'tool', toolCallId, status: toolStatus, action, details };
    }
    const actions = ['run', 'skip'].flatMap((type) =>
      all(card, `.ui-shell-tool-call__${type}-btn`).map((button) => ({
        label: button.firstChild.textContent,
        type,
        selectorPath: pathOf(button),
      })),
    );
    return {
      type: 'run_command',
      toolCallId,
      description: textOf(card, '.ui-shell-tool-call__description'),
      candidates: textOf(card, '.ui-shell-tool-call__summary'),
      command: textOf(card, '.ui-shell-tool-call__command').replace(/^\$ /, ''),
      actions,
    };
  }

  const readers = { human, assistant, tool };
  const chat = document.querySelector('.composer-bar');
  const messages = all(chat, '[data-flat-index]').flatMap((wrapper) =>
    all(wrapper, '[data-message-kind]').flatMap((row) => {
      const fields = readers[row.dataset.messageKind]?.(row);
      return fields
        ? { id: row.dataset.messageId, flatIndex: Number(wrapper.dataset.flatIndex), ...fields }
        : [];
    }),
  );
  const pendingApprovals = messages
    .filter(({ type }) => type === 'run_command')
    .map(({ id, description, command, actions }) => ({
      id,
      description,
      command,
      actions: actions.map((action) => ({ ...action, type: action.type === 'run' ? 'approve' : 'reject' })),
    }));
  const activity = textOf(chat, '.loading-indicator-v3');

  return JSON.stringify({
    messages,
    pendingApprovals,
    agentStatus: pendingApprovals.length > 0 ? 'waiting_approval' : activity ? 'generating' : 'idle',
    agentActivityText: activity || null,
    inputAvailable: chat.querySelector('[contenteditable="true"]') !== null,
  });
}
