import { useState } from 'preact/hooks';
import { RadioRow, SwitchRow } from '../common/controls.jsx';
import { useApp, useFetched } from '../common/hooks.js';
import { BlankSlate } from '../common/parts.jsx';
import { Sheet, useCloseSheet } from '../common/sheet.jsx';
import { capitalised } from '../words.js';

/** @import {Choice} from '../../types.js' */

/**
 * Lists what Cursor's own menu offers now. What it offered last time shows meanwhile.
 * @param {{kind: 'mode' | 'model', chatId: string, planId?: string}} props With a plan, it chooses the model that builds it.
 */
export default function PickerSheet({ kind, chatId, planId }) {
  const { connection, queries, taps } = useApp();
  const { state } = connection;
  const { current, currentId, available, toggles = [] } = state[kind];
  const listing = useFetched(() => queries.ask(`list_${kind}s`, { chatId, planId }));
  // The state would now describe another chat's menu.
  const close = useCloseSheet(state.activeChatId !== chatId);
  const [tapped, setTapped] = useState('');
  const subject = `${kind} ${chatId}`;
  const isBusy = taps.isPending(subject);
  const rowState = (/** @type {string} */ key) => ({ pending: isBusy && tapped === key, disabled: isBusy });

  /** @param {Choice} choice */
  function isCurrent({ id, label }) {
    if (planId)
      return state.messages.some((one) => one.id === planId && one.type === 'plan' && one.model === label);
    return kind === 'mode' ? id === current : label === current || id === currentId;
  }

  /** @param {Choice} choice */
  async function choose(choice) {
    const payload = { chatId, planId, [`${kind}Id`]: choice.id };
    const done = `${capitalised(kind)}: ${choice.label}`;
    setTapped(choice.id);
    if (isCurrent(choice) || (await taps.send({ subject, name: `set_${kind}`, payload, done }))) close();
  }

  const toggle = (/** @type {string} */ label) => (/** @type {boolean} */ on) => {
    setTapped(label);
    taps.send({ subject, name: 'set_model_toggle', payload: { chatId, label, on } });
  };

  const title = planId ? 'Model for this plan' : capitalised(kind);
  const isListed = available.length > 0 && !listing.failure;
  const why = listing.blank('Cursor’s menu could not be read') ?? { title: 'Nothing to choose' };
  return (
    <Sheet title={title}>
      <div class="menu">
        <div role="radiogroup" aria-label={title} hidden={available.length === 0}>
          {available.map((one) => (
            <RadioRow
              key={`${one.id} ${one.label}`}
              label={one.label}
              isOn={isCurrent(one)}
              onClick={() => choose(one)}
              {...rowState(one.id)}
            />
          ))}
        </div>
        <div class="toggles">
          {!planId &&
            toggles.map(({ label, isOn }) => (
              <SwitchRow
                key={label}
                label={label}
                isOn={isOn}
                onSwitch={toggle(label)}
                {...rowState(label)}
              />
            ))}
        </div>
        <BlankSlate icon="alert" why={!isListed && why} />
      </div>
    </Sheet>
  );
}
