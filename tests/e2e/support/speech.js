// A real Speech Dispatcher. There is no sound card, so its one voice has espeak-ng write a file.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { until } from './until.js';

/** Points a program at the dispatcher in `folder`, and keeps it from starting another. */
export const speechEnv = (folder) => ({
  SPEECHD_ADDRESS: `unix_socket:${join(folder, 'socket')}`,
  SPEECHD_CMD: '/bin/false',
});

export async function startSpeechDispatcher(test, folder) {
  const path = (name) => join(folder, name);
  const speak = `cd ${folder} || exit; text=\\'$DATA\\'; echo $text | espeak-ng --stdin -w part && cat part >>sound && echo $text >>said`;
  const files = {
    '.libao': ['default_driver=null'],
    'speechd.conf': ['AudioOutputMethod "libao"', `AddModule "file" "sd_generic" "${path('file.conf')}"`],
    'file.conf': [
      `GenericExecuteSynth "${speak}"`,
      'GenericDelimiters "|"',
      // Qt 6.4 spells the tag with its script. A language that is not listed is sent as Latin-1.
      ...['en-gb', 'en-latn-gb'].map((tag) => `GenericLanguage "${tag}" "en-gb" "utf-8"`),
      'AddVoice "en-gb" "MALE1" "en"',
    ],
    said: [],
  };
  for (const [name, lines] of Object.entries(files))
    writeFileSync(path(name), lines.map((line) => `${line}\n`).join(''));

  let daemon;
  async function start() {
    const args = ['--run-single', '-t', '0', '-C', folder, '-L', folder, '-S', path('socket')];
    const env = { PATH: process.env.PATH, HOME: folder, XDG_RUNTIME_DIR: folder };
    daemon = spawn('speech-dispatcher', args, { env, stdio: 'ignore' });
    await until(() => existsSync(path('socket')));
  }
  test.after(() => daemon.kill('SIGKILL'));
  await start();

  return {
    env: speechEnv(folder),
    /** Each text that has been turned into sound. */
    said: () => readFileSync(path('said'), 'utf8').split('\n').slice(0, -1),
    soundBytes: () => statSync(path('sound')).size,
    async restart() {
      daemon.kill('SIGKILL');
      await once(daemon, 'exit');
      rmSync(path('socket'));
      await start();
    },
  };
}
