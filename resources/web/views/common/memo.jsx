import { Component } from 'preact';

/**
 * Renders `View` again only when one of its props has changed. The `memo` of preact/compat would also change what
 * `onChange` means on the whole page.
 * @template {Record<string, unknown>} Props
 * @param {import('preact').FunctionComponent<Props>} View
 * @returns {import('preact').ComponentClass<Props>}
 */
export function memo(View) {
  return class extends /** @type {typeof Component<Props>} */ (Component) {
    /** @param {Props} next */
    shouldComponentUpdate(next) {
      return Object.keys({ ...this.props, ...next }).some((name) => next[name] !== this.props[name]);
    }

    render() {
      return <View {...this.props} />;
    }
  };
}
