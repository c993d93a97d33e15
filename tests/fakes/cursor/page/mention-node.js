import { TextNode } from 'lexical';

/** A chip in the input. Retyping its text does not bring it back. */
export class MentionNode extends TextNode {
  static getType() {
    return 'mention';
  }

  static clone(node) {
    return new MentionNode(node.__text, node.__key);
  }

  static importJSON(json) {
    return new MentionNode(json.text).updateFromJSON(json);
  }

  createDOM(config) {
    const element = super.createDOM(config);
    element.className = 'mention';
    element.dataset.mentionName = this.__text.slice(1);
    element.dataset.typeaheadType = 'file';
    return element;
  }
}
