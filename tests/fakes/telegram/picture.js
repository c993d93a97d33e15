// Draws a chat roughly as a Telegram app does, for people to look at.
import { readFileSync } from 'node:fs';
import { chromium } from 'playwright-core';
import { findChromium } from '../cursor/chromium.js';

const STYLE = readFileSync(new URL('picture.css', import.meta.url), 'utf8');

const escape = (text) => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
const box = (classes, html) => (html ? `<div class="${classes}">${html}</div>` : '');

/** Stored entities nest properly and come outermost first. */
function formatted(text, entities, from = 0, to = text.length) {
  if (entities.length === 0) return escape(text.slice(from, to));
  const [{ type, offset, length, language }, ...rest] = entities;
  const end = offset + length;
  const inside = rest.filter((entity) => entity.offset < end);
  const content = box('language', escape(language ?? '')) + formatted(text, inside, offset, end);
  // A block ends its own line.
  const resume = /^pre$|blockquote$/.test(type) && text[end] === '\n' ? end + 1 : end;
  const after = formatted(text, rest.slice(inside.length), resume, to);
  return `${escape(text.slice(from, offset))}<span class="${type}">${content}</span>${after}`;
}

function attachment(message) {
  const { photo, media } = message;
  if (photo) return `<img alt="Photo" src="data:image/png;base64,${photo.bytes.toString('base64')}">`;
  return media
    ? box('file', `${escape(message[media].name ?? media)} · ${message[media].bytes.length} B`)
    : '';
}

function drawMessage(message) {
  const { service, fromBot, from, replyTo, text, entities, edits, silent, sentAt, buttons } = message;
  if (service) return box('service', Object.keys(service)[0].replaceAll('_', ' '));
  const time = new Date(sentAt).toISOString().slice(11, 16);
  const bubble = [
    box('sender', escape(from.first_name)),
    box('reply', replyTo && escape(replyTo.text || 'Attachment')),
    attachment(message),
    box('text', formatted(text, entities)),
    box('time', [silent && 'silent', edits.length && 'edited', time].filter(Boolean).join(' · ')),
  ];
  const drawButton = ({ label, style = '' }) => box(`button ${style}`, escape(label));
  const keyboard = buttons.map((row) => box('row', row.map(drawButton).join('')));
  return box(`message ${fromBot ? '' : 'own'}`, box('bubble', bubble.join('')) + keyboard.join(''));
}

export function drawChat(chat, { topic } = {}) {
  const title = [chat.title ?? chat.world.bot.first_name, chat.findTopic(topic)?.name].filter(Boolean);
  const header = escape(title.join(' › ')) + box('action', chat.action(topic));
  const messages = chat.messages({ topic, service: true }).map(drawMessage);
  return `<!doctype html><meta charset="utf-8"><style>${STYLE}</style>${box('header', header)}${messages.join('')}`;
}

export async function savePicture(chat, path, { topic, width = 390 } = {}) {
  const browser = await chromium.launch({
    executablePath: findChromium(),
    args: ['--host-resolver-rules=MAP * ~NOTFOUND', '--no-proxy-server'],
  });
  try {
    const page = await browser.newPage({ viewport: { width, height: 400 }, deviceScaleFactor: 2 });
    await page.setContent(drawChat(chat, { topic }));
    return await page.screenshot({ path, fullPage: true });
  } finally {
    await browser.close();
  }
}
