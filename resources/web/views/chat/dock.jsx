import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { questionnaireKey } from '../cards/questionnaire.jsx';
import { RequestOrQuestions } from '../cards/request.jsx';
import { useApp } from '../common/hooks.js';
import { Line } from '../common/parts.jsx';

/**
 * The approval bar: the request that has waited longest, whole, above the input, where nothing that
 * streams can move it.
 * @param {{request: import('../../state/requests.js').Request, count: number}} props
 */
export function Dock({ request, count }) {
  const { state } = useApp().connection;
  const ref = useRef(/** @type {HTMLDivElement | null} */ (null));
  const [areButtonsBelow, setButtonsBelow] = useState(false);
  // Changed words are read from their start again.
  const key = `${request.id} ${questionnaireKey(request, state)} ${request.command ?? request.description}`;

  function measure() {
    const buttons = ref.current?.querySelector('.request .actions')?.getBoundingClientRect();
    const edge = ref.current?.getBoundingClientRect().bottom ?? 0;
    setButtonsBelow(buttons !== undefined && buttons.bottom - 24 > edge);
  }
  useLayoutEffect(() => ref.current?.scrollTo(0, 0), [key]);
  useLayoutEffect(measure);

  return (
    <section class="dock" aria-label="Waiting for you">
      <Line class="eyebrow">{count > 1 && `1 of ${count} waiting`}</Line>
      <div class="dock-scroller" tabIndex={0} ref={ref} onScroll={measure}>
        <RequestOrQuestions key={key} request={request} />
      </div>
      <Line class="dock-hint">{areButtonsBelow && 'Scroll to the end to answer'}</Line>
    </section>
  );
}
