// What private chats and groups have in common: messages, topics and budgets.
import { Budget, TYPING } from './budget.js';
import { unixTime } from './clock.js';
import { Message } from './message.js';

export const GENERAL = 1;
export const TOPIC_COLOUR = 0x6fb9f0;
const ACTION_SHOWS_MS = 5000;

/** Tests may name a topic by its object or by its id. */
export const idOf = (topic) => topic?.id ?? topic;

export class Chat {
  #world;
  #messages = new Map();
  #topics = new Map();
  #actions = new Map();
  #lastId = GENERAL;

  constructor(world, id, writeWindows) {
    this.#world = world;
    this.id = id;
    this.writes = new Budget(world, writeWindows);
    this.typing = new Budget(world, TYPING);
    world.chats.set(id, this);
  }

  get world() {
    return this.#world;
  }

  topics() {
    return [...this.#topics.values()];
  }

  /** `topic: null` is General. Service messages and deleted ones are left out unless asked for. */
  messages({ topic, fromBot, service = false, deleted = false } = {}) {
    return [...this.#messages.values()].filter(
      (message) =>
        (topic === undefined || message.topic === idOf(topic)) &&
        (fromBot === undefined || message.fromBot === fromBot) &&
        (service || !message.service) &&
        (deleted || !message.deleted),
    );
  }

  /** What the bot is shown to be doing, such as 'typing'. */
  action(topic = null) {
    const shown = this.#actions.get(idOf(topic));
    return shown && this.world.clock.now() - shown.at < ACTION_SHOWS_MS ? shown.action : undefined;
  }

  showAction(topic, action) {
    this.#actions.set(topic, { action, at: this.world.clock.now() });
  }

  find(id) {
    const message = this.#messages.get(id);
    return message?.deleted ? undefined : message;
  }

  findTopic(topic) {
    return this.#topics.get(idOf(topic));
  }

  post(fields) {
    const message = new Message(this, { id: ++this.#lastId, sentAt: this.world.clock.now(), ...fields });
    this.#messages.set(message.id, message);
    if (message.fromBot) this.#actions.delete(message.topic);
    this.tellBot('message', message, message.sentAt);
    return message;
  }

  tellBot(type, message, happenedAt) {
    if ((message.service || !message.fromBot) && this.botSees(message))
      this.world.updates.push(type, message.describe(), happenedAt);
  }

  changeBotMember(user, change) {
    const before = this.botMember();
    change();
    this.world.updates.push('my_chat_member', {
      chat: this.describe(),
      from: user.describe(),
      date: unixTime(this.world.clock.now()),
      old_chat_member: before,
      new_chat_member: this.botMember(),
    });
  }

  createTopic(creator, name, colour = TOPIC_COLOUR) {
    if (!this.hasTopics) throw new Error('This chat has no topics');
    const from = creator.describe();
    const topic = { id: this.#lastId + 1, name, closed: false, byBot: from.is_bot };
    this.#topics.set(topic.id, topic);
    this.post({ from, topic: topic.id, service: { forum_topic_created: { name, icon_color: colour } } });
    return topic;
  }

  renameTopic(topic, name, by = this.owner) {
    this.changeTopic(topic, { name }, { forum_topic_edited: { name } }, by);
  }

  deleteTopic(topic) {
    if (!this.#topics.delete(idOf(topic))) throw new Error(`No topic ${idOf(topic)}`);
    for (const message of this.messages({ topic, service: true })) message.deleted = true;
  }

  changeTopic(topic, changes, service, by) {
    if (!this.findTopic(topic)) throw new Error(`No topic ${idOf(topic)}`);
    Object.assign(this.findTopic(topic), changes);
    this.post({ from: by.describe(), topic: idOf(topic), service });
  }
}
