// The ways to name an element that are likely to outlive a release of Cursor.

export const CHAT_LIKE =
  /chat|agent|composer|message|transcript|conversation|prompt|tool-call|approval|markdown/i;

/** Attributes whose value is one of a few words. */
export const ENUM_ATTRIBUTE =
  /^(role|type|contenteditable|aria-(id|haspopup|live)|data-(component|streamdown|([a-z-]+-)?(kind|role|status|state|variant|location)))$/;

/** VS Code makes these classes from the names of files and folders. */
export const FILE_ICON_CLASS = /-(name|ext|lang)-(file|dir|folder)-icon$/;

// Generated names, such as "ui-1k57tk5", nearly always hold a digit.
const PLAIN_NAME = /^[a-z][a-z_-]*(-v\d)?$/i;
const PASSING_STATE = /status|state/;

/**
 * Best first: data attributes, classes, then roles.
 * @param {Element} element
 */
export function stableSelectors(element) {
  const attributes = [...element.attributes]
    .filter(({ name }) => PLAIN_NAME.test(name))
    .flatMap(({ name, value }) => {
      const isEnum = ENUM_ATTRIBUTE.test(name) && !PASSING_STATE.test(name) && PLAIN_NAME.test(value);
      if (isEnum) return [`[${name}=${value}]`];
      return name.startsWith('data-') ? [`[${name}]`] : [];
    });
  const classes = [...element.classList].filter(
    (name) => PLAIN_NAME.test(name) && !FILE_ICON_CLASS.test(name),
  );
  return [
    ...attributes.filter((selector) => selector.startsWith('[data-')),
    ...classes.map((name) => `.${name}`),
    ...attributes.filter((selector) => !selector.startsWith('[data-')),
  ];
}
