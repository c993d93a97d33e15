import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { byPosition, isLasting, isRefusal } from '../../state/actions.js';
import { ArmedButton, Button } from '../common/controls.jsx';
import { useApp } from '../common/hooks.js';

/** @import {Action} from '../../types.js' */

const keyOf = (/** @type {Action} */ { selectorPath, label }) => `${selectorPath} ${label}`;

/**
 * A request's buttons. Each is keyed by its handle, so a changed request gets new ones, disarmed, and
 * loses a confirmation that was under way.
 * @param {{actions: Action[]}} props
 */
export function ActionBar({ actions }) {
  const oneOffs = actions.filter((action) => !isLasting(action)).sort(byPosition);
  const { taps } = useApp();
  const [confirmingKey, setConfirmingKey] = useState('');
  const confirming = actions.find((action) => keyOf(action) === confirmingKey);
  useLayoutEffect(() => void (confirming || setConfirmingKey('')), [confirming]);
  if (actions.length === 0) return null;

  const press = (/** @type {Action} */ action) => taps.press(action, `${action.label}: done`);
  const isBusy = actions.some(({ selectorPath }) => taps.isPending(selectorPath));
  const cancel = () => setConfirmingKey('');
  return (
    <div class="actions">
      <div class="lasting">
        {confirming ? (
          <Confirmation
            action={confirming}
            isBusy={isBusy}
            onConfirm={() => press(confirming).then(cancel)}
            onCancel={cancel}
          />
        ) : (
          actions.filter(isLasting).map((action) => (
            <div key={keyOf(action)}>
              <ArmedButton
                class="lasting-button"
                disabled={isBusy}
                onClick={() => setConfirmingKey(keyOf(action))}
              >
                {action.label}
              </ArmedButton>
            </div>
          ))
        )}
      </div>
      <div class="buttons" hidden={confirming !== undefined}>
        {oneOffs.map((action) => (
          <ArmedButton
            key={keyOf(action)}
            class={isRefusal(action) ? 'reject' : 'approve'}
            pending={taps.isPending(action.selectorPath)}
            disabled={isBusy}
            onClick={() => press(action)}
          >
            {action.label}
          </ArmedButton>
        ))}
      </div>
    </div>
  );
}

/** @param {{action: Action, isBusy: boolean, onConfirm: () => void, onCancel: () => void}} props */
function Confirmation({ action, isBusy, onConfirm, onCancel }) {
  const isPending = useApp().taps.isPending(action.selectorPath);
  const ref = useRef(/** @type {HTMLDivElement | null} */ (null));
  useLayoutEffect(() => ref.current?.querySelector('button')?.focus(), []);
  return (
    <div class="confirmation" ref={ref}>
      <p class="warning">
        “{action.label}” also applies to later requests: you may not be asked again
        {action.rules ? ' about any of these:' : '.'}
      </p>
      {action.rules?.map((rule) => (
        <pre key={rule} class="command">
          {rule}
        </pre>
      ))}
      <div class="buttons">
        <Button disabled={isPending} onClick={onCancel}>
          Cancel
        </Button>
        <ArmedButton class="caution" pending={isPending} disabled={isBusy} onClick={onConfirm}>
          Confirm
        </ArmedButton>
      </div>
    </div>
  );
}

/**
 * One button for one handle.
 * @param {import('../common/controls.jsx').ButtonProps & {handle: string, done?: string}} props
 */
export function ActionButton({ handle, done, ...rest }) {
  const { taps } = useApp();
  const press = () => taps.press({ selectorPath: handle }, done);
  return <ArmedButton target={handle} pending={taps.isPending(handle)} onClick={press} {...rest} />;
}

/** @param {{action: Action}} props Stops a subagent or a background job. */
export const StopButton = ({ action }) => (
  <ActionButton class="small" handle={action.selectorPath} done="Stopped">
    {action.label || 'Stop'}
  </ActionButton>
);
