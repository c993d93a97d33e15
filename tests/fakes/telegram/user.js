// A person with a Telegram app.
import { idOf } from './chat.js';
import { unixTime } from './clock.js';
import { PrivateChat } from './private-chat.js';

const COMMAND = /(?<![\p{L}\p{N}_/<>])\/\w{1,64}(?:@\w{3,32})?(?![\p{L}\p{N}_/<>@])/gu;
const MAX_TEXT_LENGTH = 4096;
const START_PARAMETER = /^[\w-]{0,64}$/;
const ANONYMOUS_ADMIN = { id: 1087968824, is_bot: true, first_name: 'Group', username: 'GroupAnonymousBot' };
const CHANNEL_POSTER = { id: 136817688, is_bot: true, first_name: 'Channel', username: 'Channel_Bot' };
const CHANNEL = { id: -1_001_900_000_000, title: 'News', type: 'channel' };

function typed(text = '', formatting = []) {
  const entities = [...text.matchAll(COMMAND)].map(({ 0: command, index }) => ({
    type: 'bot_command',
    offset: index,
    length: command.length,
  }));
  return { text, entities: [...entities, ...formatting] };
}

function dataOf(message, label) {
  const buttons = message.buttons.flat();
  const fits = (button) => (label instanceof RegExp ? label.test(button.label) : button.label === label);
  const data = buttons.find(fits)?.data;
  if (!data) throw new Error(`No button ${label} among: ${buttons.map((button) => button.label)}`);
  return data;
}

export class User {
  #world;

  constructor(
    world,
    { id = 7_100_000_000 + world.chats.size, firstName = 'Ann', username, started = false },
  ) {
    this.#world = world;
    Object.assign(this, { id, firstName, username });
    this.chat = new PrivateChat(world, this, started);
  }

  describe() {
    return { id: this.id, is_bot: false, first_name: this.firstName, username: this.username };
  }

  say(chat, text, options) {
    return this.#post(chat, typed(text, options?.entities), options);
  }

  /** Sends a text of any length, cut as an app may: after a line in the second half, or else at the limit. */
  paste(chat, text, options) {
    const messages = [];
    for (let rest = text; rest;) {
      const lineEnd = rest.lastIndexOf('\n', MAX_TEXT_LENGTH - 1) + 1;
      const cut = rest.length > MAX_TEXT_LENGTH && lineEnd > MAX_TEXT_LENGTH / 2 ? lineEnd : MAX_TEXT_LENGTH;
      messages.push(this.say(chat, rest.slice(0, cut).trim(), options));
      rest = rest.slice(cut);
    }
    return messages;
  }

  sendPhoto(chat, bytes, options) {
    return this.#postFile(chat, 'photo', { name: 'photo.jpg', bytes }, {}, options);
  }

  sendDocument(chat, bytes, { name = 'notes.txt', mimeType = 'text/plain', ...options } = {}) {
    return this.#postFile(
      chat,
      'document',
      { name, bytes },
      { file_name: name, mime_type: mimeType },
      options,
    );
  }

  sendVoice(chat, bytes = 'OggS', { duration = 2, ...options } = {}) {
    return this.#postFile(chat, 'voice', { bytes }, { duration, mime_type: 'audio/ogg' }, options);
  }

  sendSticker(chat, { emoji = '👍', ...options } = {}) {
    const details = { emoji, type: 'regular', width: 512, height: 512, is_animated: false, is_video: false };
    return this.#postFile(chat, 'sticker', { bytes: 'RIFF' }, details, options);
  }

  edit(message, text) {
    message.edit(typed(text));
    message.chat.tellBot('edited_message', message);
  }

  /** No update tells the bot. */
  delete(message) {
    message.deleted = true;
  }

  async tap(message, label) {
    return this.tapData(message, dataOf(message, label));
  }

  tapData(message, data) {
    return this.#world.taps.answerTo(this.tapDataWithoutWaiting(message, data));
  }

  tapWithoutWaiting(message, label) {
    return this.tapDataWithoutWaiting(message, dataOf(message, label));
  }

  tapDataWithoutWaiting(message, data) {
    return this.#world.taps.press(this, message, data);
  }

  block() {
    this.chat.changeBotMember(this, () => (this.chat.blocked = true));
  }

  unblock() {
    this.chat.changeBotMember(this, () => (this.chat.blocked = false));
  }

  deactivate() {
    this.chat.deactivated = true;
  }

  /** Opens a deep link and confirms what the app then asks. Returns the `/start` message. */
  openLink(link, { group } = {}) {
    const { origin, pathname, searchParams } = new URL(link);
    const { username } = this.#world.bot;
    if (`${origin}${pathname}`.toLowerCase() !== `https://t.me/${username.toLowerCase()}`)
      throw new Error(`Not a link to @${username}: ${link}`);
    const parameter = searchParams.get('startgroup') ?? searchParams.get('start') ?? '';
    if (!START_PARAMETER.test(parameter)) throw new Error(`Not a valid start parameter: ${parameter}`);
    if (!searchParams.has('startgroup')) {
      if (this.chat.blocked) this.unblock();
      return this.say(this.chat, `/start ${parameter}`.trim());
    }
    if (!group) throw new Error('A startgroup link needs a group');
    const rights = searchParams.get('admin')?.split(/[ +]/);
    if (rights || !group.hasBot) group.setBotRights({ admin: Boolean(rights), rights }, this);
    return this.say(group, `/start@${username} ${parameter}`.trim());
  }

  #postFile(chat, kind, content, details, options = {}) {
    const attachment = this.#world.files.add(kind, content, details);
    return this.#post(chat, { ...typed(options.caption, options.entities), [kind]: attachment }, options);
  }

  #post(chat, content, options = {}) {
    const {
      replyTo,
      topic = replyTo?.topic,
      secondsAgo = 0,
      anonymous,
      asChannel,
      forwarded,
      album,
      quote,
    } = options;
    chat.admitPost(this);
    if (topic && !chat.findTopic(topic)) throw new Error(`No topic ${idOf(topic)}`);
    if (quote && !replyTo.text.includes(quote)) throw new Error(`That message does not say: ${quote}`);
    const sentAt = this.#world.clock.now() - secondsAgo * 1000;
    let [from, senderChat] = [this.describe()];
    if (anonymous) [from, senderChat] = [ANONYMOUS_ADMIN, chat.describe()];
    if (asChannel) [from, senderChat] = [CHANNEL_POSTER, CHANNEL];
    const origin = { type: 'hidden_user', sender_user_name: 'Someone', date: unixTime(sentAt) - 60 };
    const extra = {
      sender_chat: senderChat,
      quote: quote && { text: quote, position: replyTo.text.indexOf(quote), is_manual: true },
      media_group_id: album === undefined ? undefined : String(album),
      ...(forwarded && { forward_origin: origin, forward_date: origin.date }),
    };
    return chat.post({ ...content, from, topic: idOf(topic) ?? null, replyTo, sentAt, extra });
  }
}
