import { unixTime } from './clock.js';
import { describeButtons } from './keyboard.js';

const MEDIA = ['photo', 'document', 'voice', 'sticker'];

/** A message as users see it. It stays current through edits and deletion. */
export class Message {
  topic = null;
  text = '';
  entities = [];
  buttons = [];
  silent = false;
  linkPreview = false;
  forceReply = false;
  replyTo = undefined;
  /** What each edit replaced, oldest first: `{ text, entities, buttons, at }`. */
  edits = [];
  deleted = false;
  #chat;

  /** `extra` holds further Bot API fields, and `service` those that make this a service message. */
  constructor(chat, fields) {
    this.#chat = chat;
    Object.assign(this, fields);
  }

  get chat() {
    return this.#chat;
  }

  get fromBot() {
    return this.from.id === this.chat.world.bot.id;
  }

  get media() {
    return MEDIA.find((kind) => this[kind]);
  }

  edit(changes) {
    const { text, entities, buttons } = this;
    this.edits.push({ text, entities, buttons, at: this.chat.world.clock.now() });
    Object.assign(this, changes);
  }

  /** The Bot API's `Message`. */
  describe({ withReply = true } = {}) {
    const [textField, entitiesField] = this.media ? ['caption', 'caption_entities'] : ['text', 'entities'];
    const repliedTo = this.replyTo ?? this.#topicOpening();
    return {
      message_id: this.id,
      message_thread_id: this.topic ?? this.#replyChain(),
      is_topic_message: this.topic ? true : undefined,
      from: this.from,
      chat: this.chat.describe(),
      date: unixTime(this.sentAt),
      edit_date: this.edits.length ? unixTime(this.edits.at(-1).at) : undefined,
      reply_to_message:
        withReply && repliedTo && !repliedTo.deleted ? repliedTo.describe({ withReply: false }) : undefined,
      [textField]: this.text || undefined,
      [entitiesField]: this.entities.length ? this.entities : undefined,
      reply_markup: describeButtons(this.buttons),
      ...(this.media && { [this.media]: this[this.media].described }),
      ...this.extra,
      ...this.service,
    };
  }

  #topicOpening() {
    return this.topic === this.id ? undefined : this.chat.find(this.topic);
  }

  #replyChain() {
    if (!this.replyTo || this.chat.describe().type !== 'supergroup') return undefined;
    return this.replyTo.#replyChain() ?? this.replyTo.id;
  }
}
