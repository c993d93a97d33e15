import { useLayoutEffect, useRef } from 'preact/hooks';
import { useArming } from './arming.js';
import { Icon } from './icon.jsx';

/** @import {ComponentProps, RefObject} from 'preact' */
/** @import {IconName} from './icon.jsx' */

/** @typedef {ComponentProps<'button'> & {pending?: boolean, disabled?: boolean}} ButtonProps `pending`: its command is under way. */

/** @param {ButtonProps} props */
export const Button = ({ pending = false, disabled = false, ...rest }) => (
  <button type="button" aria-busy={pending || undefined} disabled={pending || disabled} {...rest} />
);

/** @param {ButtonProps & {target?: string}} props See arming.js. */
export function ArmedButton({ pending = false, disabled = false, target = '', ...rest }) {
  const ref = useArming(target, pending || disabled);
  return <button type="button" ref={ref} aria-busy={pending || undefined} {...rest} />;
}

/** @param {ButtonProps & {icon: IconName, label: string}} props */
export const IconButton = ({ icon, label, class: className = '', ...rest }) => (
  <Button class={`icon-button ${className}`} aria-label={label} title={label} {...rest}>
    <Icon name={icon} />
  </Button>
);

/** @param {ButtonProps & {icon?: IconName, label: string}} props */
export const MenuRow = ({ icon, label, children, ...rest }) => (
  <Button class="menu-row" {...rest}>
    {icon && <Icon name={icon} />}
    <span>{label}</span>
    {children}
  </Button>
);

/** @param {ButtonProps & {label: string, isOn: boolean}} props */
export const RadioRow = ({ isOn, ...rest }) => (
  <MenuRow role="radio" aria-checked={isOn} {...rest}>
    <Icon name="check" />
  </MenuRow>
);

/**
 * It moves only when `isOn` changes, so it never shows what was not done.
 * @param {ButtonProps & {label: string, isOn: boolean, onSwitch: (isOn: boolean) => void}} props
 */
export const SwitchRow = ({ isOn, onSwitch, ...rest }) => (
  <MenuRow role="switch" aria-checked={isOn} onClick={() => onSwitch(!isOn)} {...rest}>
    <span class="switch" />
  </MenuRow>
);

/**
 * A few choices side by side, of which one holds.
 * @param {{name: string, choices: string[][], chosen: string, onChoose: (value: string) => void}} props
 *   Each choice is its value and, if that differs, its label.
 */
export const ChoiceRow = ({ name, choices, chosen, onChoose }) => (
  <div class="chips" role="radiogroup" aria-label={name}>
    {choices.map(([value, label = value]) => (
      <Button
        key={value}
        class="small"
        role="radio"
        aria-checked={value === chosen}
        onClick={() => onChoose(value)}
      >
        {label}
      </Button>
    ))}
  </div>
);

/** @typedef {ComponentProps<'textarea'> & {label: string, onText: (text: string) => void}} BoxProps */
/** @typedef {{boxRef?: RefObject<HTMLTextAreaElement>}} WithRef */

/** @param {BoxProps & WithRef} props */
export const TextBox = ({ label, onText, boxRef, ...rest }) => (
  <textarea
    ref={boxRef}
    aria-label={label}
    onInput={(event) => onText(event.currentTarget.value)}
    {...rest}
  />
);

/**
 * A text box that is as tall as its text, up to its `max-height`.
 * @param {BoxProps & WithRef} props
 */
export function GrowingBox(props) {
  const ownRef = useRef(/** @type {HTMLTextAreaElement | null} */ (null));
  const { boxRef = ownRef, value } = props;
  const sizedFor = useRef('');
  useLayoutEffect(() => {
    const node = boxRef.current;
    const size = value ? `${innerWidth} ${value}` : '';
    if (size === sizedFor.current || !node?.offsetParent) return;
    sizedFor.current = size;
    // Shrinking it to measure would let the chat grow for a moment, and lose its scroll position.
    const holder = /** @type {HTMLElement} */ (node.parentElement);
    holder.style.minHeight = `${holder.offsetHeight}px`;
    node.style.height = '';
    if (value) node.style.height = `${node.scrollHeight + node.offsetHeight - node.clientHeight}px`;
    holder.style.minHeight = '';
  });
  return <TextBox rows={1} {...props} boxRef={boxRef} />;
}
