import { GROUP_WRITES } from './budget.js';
import { Chat } from './chat.js';
import { unixTime } from './clock.js';
import { badRequest, forbidden } from './errors.js';
import { describeRights, readRights } from './rights.js';

const FIRST_IDS = { group: -4_900_000_000, supergroup: -1_002_900_000_000, forum: -1_002_900_000_000 };
const USUAL_RIGHTS = ['manage_topics', 'delete_messages'];

function standing({ admin = true, rights = USUAL_RIGHTS, muted = false } = {}) {
  if (muted) return { status: 'restricted', rights: [] };
  return admin ? { status: 'administrator', rights: readRights(rights) } : { status: 'member', rights: [] };
}

export class Group extends Chat {
  migratedTo = undefined;
  /** Set it to make the group public. No update tells the bot. */
  username = undefined;
  #deleted = false;
  #bot;

  /** The first member owns the group. */
  constructor(world, { title = 'Agents', kind = 'forum', members, bot }) {
    if (!FIRST_IDS[kind]) throw new Error(`Unknown kind of group: ${kind}`);
    if (!members?.length) throw new Error('A group needs a member');
    super(world, FIRST_IDS[kind] - world.chats.size, GROUP_WRITES);
    Object.assign(this, { title, kind, members: [...members], owner: members[0] });
    this.#bot = bot === null ? { status: 'left', rights: [] } : standing(bot);
  }

  get hasTopics() {
    return this.kind === 'forum';
  }

  get hasBot() {
    return !['left', 'kicked'].includes(this.#bot.status);
  }

  /** Adds the bot too, if it is not in the group. */
  setBotRights(options, by = this.owner) {
    const joins = !this.hasBot;
    this.changeBotMember(by, () => (this.#bot = standing(options)));
    if (joins) this.post({ from: by.describe(), service: { new_chat_members: [this.botMember().user] } });
  }

  join(user) {
    this.#changeMember(user, () => this.members.push(user), { new_chat_members: [user.describe()] });
  }

  leave(user) {
    const remove = () => this.members.splice(this.members.indexOf(user), 1);
    this.#changeMember(user, remove, { left_chat_member: user.describe() });
  }

  /** Only an admin is sent `chat_member`. */
  #changeMember(user, change, service) {
    const before = this.member(user);
    change();
    if (this.#bot.status === 'administrator')
      this.world.updates.push('chat_member', {
        chat: this.describe(),
        from: user.describe(),
        date: unixTime(this.world.clock.now()),
        old_chat_member: before,
        new_chat_member: this.member(user),
      });
    this.post({ from: user.describe(), service });
  }

  kickBot({ ban = true } = {}) {
    this.changeBotMember(this.owner, () => (this.#bot = { status: ban ? 'kicked' : 'left', rights: [] }));
  }

  delete() {
    this.#deleted = true;
  }

  /** Returns the supergroup. A basic group becomes a new chat with a new id; a supergroup stays itself. */
  migrate({ forum = false } = {}) {
    const kind = forum ? 'forum' : 'supergroup';
    if (this.kind !== 'group') return Object.assign(this, { kind });
    const successor = new Group(this.world, { title: this.title, kind, members: this.members });
    successor.#bot = this.#bot;
    const from = this.owner.describe();
    this.post({ from, service: { migrate_to_chat_id: successor.id } });
    successor.post({ from, service: { migrate_from_chat_id: this.id } });
    this.migratedTo = successor;
    return successor;
  }

  closeTopic(topic, by = this.owner) {
    this.changeTopic(topic, { closed: true }, { forum_topic_closed: {} }, by);
  }

  reopenTopic(topic, by = this.owner) {
    this.changeTopic(topic, { closed: false }, { forum_topic_reopened: {} }, by);
  }

  describe() {
    const type = this.kind === 'group' ? 'group' : 'supergroup';
    return {
      id: this.id,
      title: this.title,
      username: this.username,
      type,
      is_forum: this.hasTopics || undefined,
    };
  }

  botMember() {
    const { status, rights } = this.#bot;
    const details = {
      administrator: describeRights(rights),
      restricted: { is_member: true, can_send_messages: false, until_date: 0 },
      kicked: { until_date: 0 },
    };
    return { user: this.world.botUser.describe(), status, ...details[status] };
  }

  member(user) {
    if (user === this.owner) return { user: user.describe(), status: 'creator', is_anonymous: false };
    return { user: user.describe(), status: this.members.includes(user) ? 'member' : 'left' };
  }

  botMay(right) {
    return this.#bot.rights.includes(right);
  }

  botSees(message) {
    if (!this.hasBot) return false;
    if (this.#bot.status === 'administrator' || !this.world.privacyMode) return true;
    if (message.service || message.replyTo?.fromBot) return true;
    const [command, addressee] = /^\/\w+(?:@(\w+))?/.exec(message.text) ?? [];
    if (addressee) return addressee.toLowerCase() === this.world.bot.username.toLowerCase();
    return Boolean(command) && this.messages({ fromBot: true, deleted: true }).length > 0;
  }

  checkBotReads() {
    const { type } = this.describe();
    if (this.#deleted) throw forbidden('the group chat was deleted');
    if (this.#bot.status === 'kicked') throw forbidden(`bot was kicked from the ${type} chat`);
    if (this.#bot.status === 'left') throw forbidden(`bot is not a member of the ${type} chat`);
  }

  checkBotWrites() {
    if (this.migratedTo)
      throw badRequest('group chat was upgraded to a supergroup chat', {
        migrate_to_chat_id: this.migratedTo.id,
      });
    this.checkBotReads();
  }

  admitPost(user) {
    if (this.migratedTo) throw new Error('Write in the group that migrate() returned');
    if (!this.members.includes(user)) throw new Error(`${user.firstName} is not in ${this.title}`);
  }
}
