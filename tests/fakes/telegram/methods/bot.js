// What the bot asks about itself, its chats and its files, and its answers to taps.
import { array, boolean, chatId, checkFields, integer, isObject, object, string } from '../arguments.js';
import { badRequest } from '../errors.js';
import { readableChat } from './common.js';

const SCOPE = { scope: object("can't parse BotCommandScope JSON object"), language_code: string };

const scopeKey = ({ scope = {}, language_code: language = '' }) =>
  [scope.type ?? 'default', scope.chat_id, scope.user_id, language].join();

function readCommand(fields, violate) {
  if (!isObject(fields)) throw badRequest("can't parse BotCommand: expected an Object");
  checkFields(fields, { command: 'string', description: 'string' }, violate, "can't parse BotCommand: ");
  const { command = '', description = '' } = fields;
  if (!/^[a-z0-9_]{1,32}$/.test(command)) throw badRequest('BOT_COMMAND_INVALID');
  if (!description.trim()) throw badRequest('command description must be non-empty');
  if ([...description].length > 256) throw badRequest('command description length must not exceed 256');
  return { command, description };
}

export const getMe = { takes: {}, run: (_, { bot }) => bot };

export const setMyCommands = {
  takes: { commands: array("can't parse commands JSON object"), ...SCOPE },
  run({ commands: given = [], ...params }, { commands, violate }) {
    if (given.length > 100) throw badRequest('BOT_COMMANDS_TOO_MUCH');
    const checked = given.map((command) => readCommand(command, violate));
    commands.set(scopeKey(params), checked);
    return true;
  },
};

export const getMyCommands = {
  takes: SCOPE,
  run: (params, { commands }) => commands.get(scopeKey(params)) ?? [],
};

export const getChat = {
  takes: { chat_id: chatId },
  run: (params, world) => ({
    ...readableChat(params, world).describe(),
    accent_color_id: 0,
    max_reaction_count: 11,
  }),
};

export const getChatMember = {
  takes: { chat_id: chatId, user_id: integer },
  run(params, world) {
    if (!(params.user_id > 0)) throw badRequest('invalid user_id specified');
    const chat = readableChat(params, world);
    if (chat.migratedTo) chat.checkBotWrites();
    if (params.user_id === world.bot.id) return chat.botMember();
    const user = world.chats.get(params.user_id)?.owner;
    const member = user && chat.member(user);
    if (!member) throw badRequest('member not found');
    return member;
  },
};

export const getChatMemberCount = {
  takes: { chat_id: chatId },
  run(params, world) {
    const chat = readableChat(params, world);
    if (chat.migratedTo) chat.checkBotWrites();
    return (chat.members?.length ?? 1) + 1;
  },
};

export const getFile = {
  takes: { file_id: string },
  run: (params, { files }) => files.prepareDownload(params.file_id),
};

export const answerCallbackQuery = {
  takes: { callback_query_id: string, text: string, show_alert: boolean, url: string, cache_time: integer },
  run({ callback_query_id: id, text = '', show_alert: showAlert = false }, { taps }) {
    taps.answer(id, { text, showAlert });
    return true;
  },
};
