// Runs in the page: lists what a change could alter in a chat that has not drifted.
import { built } from './hook.js';

// The others, such as `style` and `contenteditable`, are what makes the page work.
const DESCRIPTIVE = /^(data-|aria-|role$|id$)/;

function selectorsOf({ classList, dataset }) {
  const byClass = [...classList].map((name) => `.${name}`);
  return dataset.component ? [...byClass, `[data-component=${dataset.component}]`] : byClass;
}

export function survey(root) {
  const all = [root, ...root.querySelectorAll('*')];
  const elements = all.filter((element) => built.has(element));
  const selectors = (test) => elements.filter(test).flatMap(selectorsOf);
  // An editor draws its own children.
  const closed = all.filter((one) => one.isContentEditable || one.matches('input')).flatMap(selectorsOf);
  const attributes = elements.flatMap((element) => [...built.get(element).attributes]);
  return {
    classes: elements.flatMap((element) => [...element.classList]),
    attributes: attributes.filter((name) => DESCRIPTIVE.test(name)),
    around: selectors((element) => element !== root),
    inside: selectors((element) => element.hasChildNodes()).filter((one) => !closed.includes(one)),
    parents: selectors((element) => built.get(element).canReorder),
  };
}
