import { PRIVATE_WRITES } from './budget.js';
import { Chat } from './chat.js';
import { forbidden } from './errors.js';

export class PrivateChat extends Chat {
  kind = 'private';
  blocked = false;
  deactivated = false;

  constructor(world, owner, started) {
    super(world, owner.id, PRIVATE_WRITES);
    Object.assign(this, { owner, started });
  }

  get hasTopics() {
    return this.world.privateTopics;
  }

  describe() {
    const { id, firstName, username } = this.owner;
    return { id, type: 'private', first_name: firstName, username };
  }

  botMember() {
    const user = this.world.botUser.describe();
    return this.blocked ? { user, status: 'kicked', until_date: 0 } : { user, status: 'member' };
  }

  member(user) {
    return user === this.owner ? { user: user.describe(), status: 'member' } : undefined;
  }

  botSees() {
    return true;
  }

  botMay() {
    return true;
  }

  checkBotReads() {}

  checkBotWrites() {
    if (this.deactivated) throw forbidden('user is deactivated');
    if (this.blocked) throw forbidden('bot was blocked by the user');
    if (!this.started) throw forbidden("bot can't initiate conversation with a user");
  }

  admitPost(user) {
    if (user !== this.owner || this.blocked) throw new Error(`${user.firstName} cannot write in this chat`);
    this.started = true;
  }
}
