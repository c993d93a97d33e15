/** @import {App, Question, QuestionOption} from '../types.js' */

/**
 * The user's answer to one question of a questionnaire. A tapped option counts as chosen only once Cursor shows
 * it so. Typed words stay on the phone, across reloads, until `commit`.
 */
export class Answer {
  /** As Cursor shows it now. The view keeps it current. */
  question;
  /** The handle of the option that was last sent. */
  tapped = '';
  #words;
  /** Whether the words are the answer, rather than left over from before another option was tapped. */
  #meansWords;
  #key;
  #app;

  /**
   * @param {Pick<App, 'render' | 'sessionStore' | 'taps'>} app
   * @param {string} chatId
   * @param {Question} question
   */
  constructor(app, chatId, question) {
    this.question = question;
    this.#app = app;
    this.#key = `answer ${chatId} ${question.number} ${question.text}`;
    const stored = app.sessionStore.get(this.#key, { words: '', meansWords: false });
    this.#words = stored.words;
    this.#meansWords = stored.meansWords;
  }

  get freeform() {
    return this.question.options.find(({ isFreeform }) => isFreeform);
  }

  /** What the text box holds. */
  get text() {
    return this.#words || (this.#meansWords ? '' : (this.freeform?.typed ?? ''));
  }

  get hasWords() {
    return this.#meansWords && this.#words.trim() !== '';
  }

  /** Whether Cursor would send words that have been deleted here. */
  get isErased() {
    return this.#meansWords && !this.hasWords && Boolean(this.freeform?.isSelected && this.freeform.typed);
  }

  get isGiven() {
    return !this.isErased && this.question.options.some((option) => this.isChosen(option));
  }

  get isBusy() {
    return this.#app.taps.isPending(this.#key);
  }

  /** An editor window does not say so, but may show it by two ticks. */
  get allowsMultiple() {
    const { allowsMultiple, options } = this.question;
    return allowsMultiple || options.filter(({ isSelected }) => isSelected).length > 1;
  }

  get #hasUnsentWords() {
    return this.hasWords && !(this.freeform?.isSelected && this.freeform.typed === this.#words);
  }

  /** @param {QuestionOption} option */
  isChosen({ isFreeform, isSelected }) {
    if (!this.#hasUnsentWords) return isSelected;
    return isFreeform || (isSelected && this.allowsMultiple);
  }

  /** @param {string} words */
  type(words) {
    this.#words = words;
    this.#meansWords = true;
    this.#save();
  }

  /**
   * @param {QuestionOption} option
   * @returns {boolean} Whether the user is now to type.
   */
  choose(option) {
    const { allowsMultiple } = this;
    const isUnticking = allowsMultiple && (option.isSelected || this.hasWords);
    if (option.isFreeform && !isUnticking) {
      this.type(this.text);
      return true;
    }
    const wasOverridden = this.#hasUnsentWords && !allowsMultiple;
    if (wasOverridden && !option.isFreeform && !option.isSelected) {
      this.#chooseAfterWords(option);
      return false;
    }
    if (option.isFreeform || !allowsMultiple) this.#meansWords = false;
    if (option.isFreeform ? option.isSelected : !(wasOverridden && option.isSelected)) this.#send(option);
    this.#save();
    return false;
  }

  /** Types the words into Cursor, unless they are there. Resolves with whether that worked. */
  async commit() {
    const own = this.freeform;
    if (!own || !this.#hasUnsentWords) return true;
    return this.#send(own, this.#words);
  }

  forgetWords() {
    this.#app.sessionStore.set(this.#key, null);
  }

  /**
   * Only Cursor knows whether the option joins the words or replaces them.
   * @param {QuestionOption} option
   */
  async #chooseAfterWords(option) {
    if (!(await this.commit())) return;
    this.#meansWords = false;
    this.#save();
    await this.#send(option);
  }

  #save() {
    const words = this.#words;
    this.#app.sessionStore.set(this.#key, words ? { words, meansWords: this.#meansWords } : null);
    this.#app.render();
  }

  /**
   * @param {QuestionOption} option
   * @param {string} [text]
   */
  #send({ selectorPath }, text) {
    this.tapped = selectorPath;
    return this.#app.taps.send({
      subject: this.#key,
      name: 'answer_question',
      payload: { selectorPath, text },
    });
  }
}
