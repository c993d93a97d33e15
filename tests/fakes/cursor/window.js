import { EventEmitter, once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { withDeadline } from './cdp.js';
import { keyEvents } from './keyboard.js';
import { uriPath } from './paths.js';

// Carried out by the function of the same name in page/api.js.
const PAGE_METHODS = [
  'addHuman',
  'addAssistant',
  'addAssistantHtml',
  'appendText',
  'addTool',
  'addThought',
  'addNoise',
  'addUnknownRow',
  'addRows',
  'removeRow',
  'askToRun',
  'askOther',
  'updateCard',
  'resolveCard',
  'redraw',
  'setBusy',
  'setStatus',
  'setDraft',
  'draft',
  'draftDetails',
  'queue',
  'configure',
  'scrollTo',
  'addChat',
  'switchChat',
  'renameChat',
  'activeChat',
  'openChatAsEditorTab',
  'addEdit',
  'addPlan',
  'planModel',
  'addStartedPlan',
  'addTodos',
  'addSubagent',
  'addBanner',
  'askQuestions',
  'shiftQuestions',
  'setJobs',
  'jobs',
  'setChangedFiles',
  'changedFiles',
  'selection',
  'driftTargets',
];

/** One window. No CDP domain is ever enabled on it, so it behaves as if nobody were attached. */
export class SimulatedWindow extends EventEmitter {
  targetId;
  chatId;
  generation;
  drift;

  #cdp;
  #server;
  #number;
  #sessionId;
  #record = [];
  #thaw = null;
  #closed = false;
  #mouseMoves = 0;

  static async open(cdp, server, number, options, isOnScreen) {
    const win = new SimulatedWindow();
    win.#cdp = cdp;
    win.#server = server;
    win.#number = number;
    win.generation = options.generation;
    win.drift = options.drift;
    server.windows.on(`message:${number}`, (message) => win.#receive(message));

    const url = server.windowUrl(number);
    await win.#load(() => (isOnScreen ? win.#takeOnlyWindow(url) : win.#makeWindow(url)));
    const { project = 'shop', path = `/home/dev/${project}`, authority } = options;
    win.chatId = await win.#call('start', { ...options, project, path: authority ? path : uriPath(path) });
    return win;
  }

  async #makeWindow(url) {
    const target = { url, newWindow: true, width: 1280, height: 860 };
    await this.#attach((await this.#cdp.send('Target.createTarget', target)).targetId);
  }

  async #takeOnlyWindow(url) {
    let page;
    while (!page?.title) {
      page = (await this.#cdp.send('Target.getTargets')).targetInfos.find(({ type }) => type === 'page');
    }
    await this.#attach(page.targetId);
    await this.evaluate('sessionStorage.clear()').catch(() => {}); // A blank page has none.
    await this.send('Page.navigate', { url });
  }

  async #attach(targetId) {
    this.targetId = targetId;
    this.#sessionId = (await this.#cdp.send('Target.attachToTarget', { targetId, flatten: true })).sessionId;
  }

  constructor() {
    super();
    for (const name of PAGE_METHODS) this[name] = (...args) => this.#call(name, ...args);
  }

  /** A raw CDP call on this window. */
  send(method, params) {
    return this.#cdp.send(method, params, this.#sessionId);
  }

  async evaluate(code, argument) {
    if (this.#thaw) throw new Error('The window is frozen; thaw it first.');
    const expression = typeof code === 'function' ? `(${code})(${JSON.stringify(argument)})` : code;
    const reply = await this.send('Runtime.evaluate', {
      expression,
      returnByValue: true,
      awaitPromise: true,
    });
    const failure = reply.exceptionDetails;
    if (failure) throw new Error(failure.exception?.description ?? failure.text);
    return reply.result.value;
  }

  async press(key, modifiers = []) {
    for (const event of keyEvents(key, modifiers)) await this.send('Input.dispatchKeyEvent', event);
  }

  async typeAtDesk(text, { into = 'input', chatId } = {}) {
    await this.#call('focus', into, chatId);
    for (const key of text) await (key === '\n' ? this.press('Enter', ['Shift']) : this.press(key));
  }

  /** Each move goes somewhere new, over nothing that reacts to it. */
  async moveMouse() {
    await this.send('Input.dispatchMouseEvent', {
      type: 'mouseMoved',
      x: 400 + (this.#mouseMoves++ % 100),
      y: 4,
    });
  }

  answers() {
    return this.#recorded('answer');
  }

  clicks() {
    return this.#recorded('click');
  }

  prompts() {
    return this.#recorded('prompt');
  }

  /** Everything typed into the code editor or the terminal, as one string. */
  async strayInput() {
    return (await this.#recorded('stray')).map((entry) => entry.text).join('');
  }

  async forgetPast() {
    await this.#catchUp();
    await this.#call('forgetPast');
  }

  async screenshot(path) {
    const image = Buffer.from((await this.send('Page.captureScreenshot')).data, 'base64');
    if (path) await writeFile(path, image);
    return image;
  }

  async reload() {
    await this.thaw();
    await this.#catchUp();
    await this.#load(() => this.send('Page.reload'));
  }

  async close() {
    if (this.#closed) return;
    await this.thaw();
    await this.#catchUp();
    this.#closed = true;
    await this.#cdp.send('Target.closeTarget', { targetId: this.targetId });
  }

  minimise() {
    return this.#setWindowState('minimized');
  }

  restore() {
    return this.#setWindowState('normal');
  }

  /** Blocks the page's main thread, without using the CPU, on a request that only `thaw` answers. */
  async freeze() {
    if (this.#thaw) return;
    await this.#catchUp();
    const held = once(this.#server.windows, `freeze:${this.#number}`);
    await this.#call('freeze');
    [this.#thaw] = await withDeadline(held, 'the window to freeze');
  }

  async thaw() {
    if (!this.#thaw) return;
    this.#thaw();
    this.#thaw = null;
    await this.#catchUp();
  }

  #call(name, ...args) {
    // JSON would turn an omitted argument into null, which defeats the page's defaults.
    const list = args.map((value) => JSON.stringify(value) ?? 'undefined');
    return this.evaluate(`__simulator.${name}(${list})`);
  }

  async #load(navigate) {
    await withDeadline(Promise.all([once(this, 'load'), navigate()]), 'the window to load');
  }

  async #setWindowState(windowState) {
    const { windowId } = await this.#cdp.send('Browser.getWindowForTarget', { targetId: this.targetId });
    await this.#cdp.send('Browser.setWindowBounds', { windowId, bounds: { windowState } });
    if (!this.#thaw) await this.#call('visibilitySettled', windowState === 'normal');
  }

  #receive({ index, type, detail }) {
    if (type === 'load') return this.emit('load');
    // Entries come both pushed and fetched; the index makes each count once.
    if (index !== this.#record.length) return;
    this.#record.push({ type, detail });
    if (type === 'identified') this.chatId ??= detail.chatId;
    this.emit(type, detail);
  }

  /** Fetches entries still in flight, so that "nothing was clicked" is never merely "not heard of yet". */
  async #catchUp() {
    if (this.#thaw || this.#closed) return;
    for (const entry of await this.#call('recordSince', this.#record.length)) this.#receive(entry);
  }

  async #recorded(type) {
    await this.#catchUp();
    return this.#record.filter((entry) => entry.type === type).map((entry) => entry.detail);
  }
}
