import assert from 'node:assert/strict';
import { test } from 'node:test';
import { InputFile } from 'grammy';
import { button, fails, HOUR, keyboard, pngHeader, refused, setUp } from './fixture.js';

const HTML = { parse_mode: 'HTML' };
const MIB = 1024 * 1024;
const TOO_OLD = 'query is too old and response timeout expired or query ID is invalid';

test('a message keeps its options', async (t) => {
  const { api, ann } = await setUp(t);
  const question = ann.say(ann.chat, 'a');
  await api.sendMessage(ann.id, '<b>');
  await api.sendMessage(ann.id, '<b>b</b>', {
    ...HTML,
    disable_notification: true,
    link_preview_options: { is_disabled: true },
    reply_parameters: { message_id: question.id },
    reply_markup: { force_reply: true },
  });
  assert.deepEqual(
    ann.chat
      .messages({ fromBot: true })
      .map((each) => [each.text, each.silent, each.linkPreview, each.forceReply, each.replyTo]),
    [
      ['<b>', false, true, false, undefined],
      ['b', true, false, true, question],
    ],
  );
  await refused(
    api.sendMessage(ann.id, 'a', { reply_parameters: { message_id: 99 } }),
    'message to be replied not found',
  );
  await api.sendMessage(ann.id, 'a', {
    reply_parameters: { message_id: 99, allow_sending_without_reply: true },
  });
  await refused(api.sendMessage(ann.id, 'a', { parse_mode: 'rtf' }), 'unsupported parse_mode');
  await refused(api.sendMessage(ann.id, 'a'.repeat(4097)), 'message is too long');
});

test('surplus entities and buttons are dropped and recorded', async (t) => {
  const { telegram, api, ann } = await setUp(t);
  const rows = Array(13).fill(Array(9).fill(button('a')));
  const sent = await api.sendMessage(ann.id, '<b>a</b> '.repeat(103), { ...HTML, ...keyboard(...rows) });
  assert.equal(sent.entities.length, 100);
  assert.deepEqual(
    sent.reply_markup.inline_keyboard.map((row) => row.length),
    [...Array(12).fill(8), 4],
  );
  assert.deepEqual(
    telegram.violations.map(({ kind, detail }) => `${kind} ${detail}`),
    ['dropped-entities 3', 'dropped-buttons 17'],
  );
});

test('a button needs 1 to 64 bytes of data and a known style', async (t) => {
  const { api, ann } = await setUp(t);
  const send = (only) => api.sendMessage(ann.id, 'a', keyboard([only]));
  await send({ ...button('Run', 'é'.repeat(32)), style: 'success' });
  assert.deepEqual(ann.chat.messages()[0].buttons, [
    [{ label: 'Run', data: 'é'.repeat(32), style: 'success' }],
  ]);
  await refused(send(button('Run', 'é'.repeat(33))), 'BUTTON_DATA_INVALID');
  await refused(
    send(button('Run', '')),
    "can't parse inline keyboard button: Text buttons are unallowed in the inline keyboard",
  );
  await assert.rejects(send({ ...button('Run'), style: 'green' }), /Invalid button style/);
});

test('an edit must change something, and drops the buttons that it does not repeat', async (t) => {
  const { api, ann } = await setUp(t);
  const options = { ...HTML, ...keyboard([button('Run')]) };
  const { message_id: id } = await api.sendMessage(ann.id, '<b>a</b>', options);
  const [message] = ann.chat.messages();
  await assert.rejects(
    api.editMessageText(ann.id, id, '<strong>a</strong> ', options),
    /message is not modified: /,
  );
  await api.editMessageReplyMarkup(ann.id, id, keyboard([button('Stop')]));
  assert.equal(message.buttons[0][0].label, 'Stop');
  await api.editMessageText(ann.id, id, 'b');
  assert.deepEqual([message.text, message.entities, message.buttons, message.edits.length], ['b', [], [], 2]);
  await refused(api.editMessageText(ann.id, id, 'a'.repeat(4097)), 'MESSAGE_TOO_LONG');
  await refused(api.editMessageText(ann.id, 99, 'a'), 'message to edit not found');
  await refused(api.editMessageText(ann.id, ann.say(ann.chat, 'a').id, 'b'), "message can't be edited");
});

test('deleting works for 48 h, with the right, and never on the start of a topic', async (t) => {
  const { api, ann, forum, pass } = await setUp(t);
  const [first, second, old] = [...'abc'].map((text) => ann.say(forum, text));
  await api.deleteMessage(forum.id, first.id);
  await refused(api.deleteMessage(forum.id, first.id), 'message to delete not found');
  await api.deleteMessages(forum.id, [first.id, second.id]);
  assert.deepEqual(forum.messages(), [old]);
  await refused(
    api.deleteMessages(forum.id, Array(101).fill(old.id)),
    'too many message identifiers specified',
  );
  await refused(api.deleteMessage(forum.id, forum.createTopic(ann, 'a').id), "message can't be deleted");
  pass(48 * HOUR);
  await refused(api.deleteMessage(forum.id, old.id), "message can't be deleted for everyone");
  forum.setBotRights({ rights: [] });
  await refused(api.deleteMessage(forum.id, ann.say(forum, 'a').id), "message can't be deleted");
});

test('a tap takes one answer, of 200 characters, within 15 s', async (t) => {
  const { telegram, api, hasty, ann, news, pass } = await setUp(t);
  await api.sendMessage(ann.id, 'a', keyboard([button('Run', 'run:1')]));
  const [message] = ann.chat.messages();
  const answer = ann.tap(message, 'Run');
  const [{ callback_query: query }] = await news();
  assert.deepEqual([query.data, query.from.id, query.message.message_id], ['run:1', ann.id, message.id]);
  await refused(hasty.answerCallbackQuery(query.id, { text: 'a'.repeat(201) }), 'MESSAGE_TOO_LONG');
  await hasty.answerCallbackQuery(query.id, { text: 'a'.repeat(200), show_alert: true });
  assert.deepEqual(await answer, { text: 'a'.repeat(200), showAlert: true });
  await refused(hasty.answerCallbackQuery(query.id), TOO_OLD);

  await api.deleteMessage(ann.id, message.id);
  const neglected = assert.rejects(ann.tapData(message, 'gone'), /not answered/);
  const [{ callback_query: late }] = await news();
  assert.equal(late.message.date, 0);
  pass(11);
  await refused(hasty.answerCallbackQuery(late.id), TOO_OLD);
  await neglected;
  assert.deepEqual(
    telegram.unansweredTaps.map(({ data }) => data),
    ['gone'],
  );
});

test('uploads arrive whole, within the limits', async (t) => {
  const { telegram, api, ann } = await setUp(t);
  const bytes = Buffer.from('\r\n--\r\n\r\n\x00\xff', 'latin1');
  const sendPhoto = (content, options) => api.sendPhoto(ann.id, new InputFile(content, 'a.png'), options);
  await api.sendDocument(ann.id, new InputFile(bytes, 'é.patch'), { caption: '<b>a</b>', ...HTML });
  const sent = await sendPhoto(pngHeader(800, 600));
  const [patch, picture] = ann.chat.messages();
  assert.deepEqual([patch.document, patch.text], [{ name: 'é.patch', bytes }, 'a']);
  assert.deepEqual(picture.photo.bytes, pngHeader(800, 600));
  await refused(api.editMessageText(ann.id, sent.message_id, 'a'), 'there is no text in the message to edit');
  await refused(sendPhoto(pngHeader(5001, 5000)), 'PHOTO_INVALID_DIMENSIONS');
  await refused(sendPhoto(pngHeader(2100, 100)), 'PHOTO_INVALID_DIMENSIONS');
  await refused(sendPhoto(bytes), 'IMAGE_PROCESS_FAILED');
  await assert.rejects(sendPhoto(Buffer.alloc(10 * MIB + 1)), /too big for a photo/);
  await refused(sendPhoto(pngHeader(9, 9), { caption: 'a'.repeat(1025) }), 'message caption is too long');
  assert.deepEqual(telegram.violations, []);
});

test('what users send is described, and can be fetched for an hour', async (t) => {
  const { telegram, api, ann, newMessages, pass } = await setUp(t);
  ann.sendPhoto(ann.chat, pngHeader(800, 400), { caption: 'Look', album: 7 });
  ann.sendDocument(ann.chat, Buffer.alloc(20 * MIB + 1), { name: 'big.log' });
  ann.sendVoice(ann.chat);
  ann.sendSticker(ann.chat);
  const [picture, { document }, { voice }, { sticker }] = await newMessages();
  assert.deepEqual([picture.text, picture.caption, picture.media_group_id], [undefined, 'Look', '7']);
  assert.deepEqual(
    picture.photo.map(({ width }) => width),
    [90, 320, 800],
  );
  assert.deepEqual([document.file_name, voice.duration, sticker.emoji], ['big.log', 2, '👍']);
  const { file_path: path } = await api.getFile(picture.photo.at(-1).file_id);
  const download = (token = telegram.token) => fetch(`${telegram.url}/file/bot${token}/${path}`);
  assert.deepEqual(Buffer.from(await (await download()).arrayBuffer()), pngHeader(800, 400));
  assert.equal((await download('1:a')).status, 401);
  pass(HOUR + 1);
  assert.equal((await download()).status, 404);
  await refused(api.getFile(document.file_id), 'file is too big');
  await refused(api.getFile('a'), 'invalid file_id');
  await fails(api.getFile(''), 400, 'Bad Request: file_id not specified');
});
