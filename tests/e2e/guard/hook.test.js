import assert from 'node:assert/strict';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { callHook, hookPayload, shellPayload } from '../support/hook.js';
import { useScenes } from '../support/scene.js';
import { until } from '../support/until.js';

const ALLOW = { permission: 'allow' };
const UNREADABLE = { permission: 'ask', user_message: 'CursorRemote: The hook could not read this request.' };

describe('the hook', () => {
  const openScene = useScenes();

  function newFolder(test) {
    const folder = mkdtempSync(join(tmpdir(), 'hook-'));
    test.after(() => rmSync(folder, { recursive: true }));
    return folder;
  }

  it('judges with no app running and no data folder, also a command that is not UTF-8', async (test) => {
    const dataDir = join(newFolder(test), 'never-made');
    const reply = await callHook(
      dataDir,
      Buffer.from(JSON.stringify(shellPayload('echo é; rm -rf ~')), 'latin1'),
    );
    assert.deepEqual(Object.keys(reply).sort(), ['agent_message', 'permission', 'user_message']);
    assert.equal(reply.permission, 'deny');
    assert.match(reply.user_message, /^CursorRemote blocked this. \w/);
    assert.equal((await callHook(dataDir, shellPayload('git push --force'))).permission, 'ask');
    assert.deepEqual(await callHook(dataDir, shellPayload('npm test')), ALLOW);
    assert.ok(!existsSync(dataDir));
  });

  it('gives every event an answer that fits it, and allows nothing that it cannot read', async (test) => {
    const dataDir = newFolder(test);
    writeFileSync(join(dataDir, 'presets.json'), '{broken');
    for (const [payload, reply, args] of [
      [hookPayload('stop', { status: 'completed', loop_count: 0 }), {}],
      [hookPayload('beforeSubmitPrompt', { prompt: 'rm -rf /' }), { continue: true }],
      [hookPayload('beforeReadFile', { content: 'x'.repeat(3e6) }), ALLOW],
      [hookPayload('afterFileEdit'), {}],
      [shellPayload(['rm', '-rf', '/'], { workspace_roots: 7 }), UNREADABLE],
      ['', UNREADABLE],
      ['{"hook_event_name":', UNREADABLE],
      [shellPayload('ls'), ALLOW, ['--help', '--from-a-later-version']],
    ])
      assert.deepEqual(await callHook(dataDir, payload, args), reply);
  });

  it('asks about every command if the settings say so, or cannot be read', async (test) => {
    const dataDir = newFolder(test);
    for (const line of ['HOOK_ASKS=all', 'HOOK_ASKS=evrything']) {
      writeFileSync(join(dataDir, 'settings.env'), line);
      assert.deepEqual(await callHook(dataDir, shellPayload('ls')), { permission: 'ask' }, line);
    }
  });

  it("follows the user's patterns and a chat's preset, also once the app has quit", async (test) => {
    const { relay, token } = await openScene(test, { chat: { id: 'cart' } });
    await relay.api(token, 'POST', '/api/guard', { chatId: 'cart', preset: 'readonly' });
    await relay.stop();
    writeFileSync(join(relay.dataDir, 'policy.txt'), '\uFEFFBlock ^helm\r\nask (\r\n', 'utf16le');
    const edit = hookPayload('preToolUse', { tool_name: 'Write', tool_input: { file_path: 'a.js' } });
    const permissions = [];
    for (const payload of [shellPayload('touch a'), edit, shellPayload('git status')])
      for (const chatId of ['cart', 'other'])
        permissions.push(
          (await callHook('/nowhere', { ...payload, conversation_id: chatId }, ['--data-dir', relay.dataDir]))
            .permission,
        );
    assert.deepEqual(permissions, ['deny', 'allow', 'deny', 'allow', 'allow', 'allow']);
    assert.equal(
      (await callHook(relay.dataDir, shellPayload('env helm list', { conversation_id: '' }))).permission,
      'deny',
    );
  });

  it('tells the hub of commands, and of ends that no markup shows, but of none twice', async (test) => {
    const { win, relay, connect } = await openScene(test, { chat: { id: 'cart', title: 'Cart' } });
    const client = await connect({ alerts: true });
    const alerts = () =>
      client.events
        .filter(({ name }) => name === 'alert:raised')
        .map(({ payload }) => `${payload.title}: ${payload.body}`);
    const stop = (chatId, status) =>
      callHook(
        relay.dataDir,
        hookPayload('stop', { conversation_id: chatId, status, workspace_roots: ['/c:/src/blog/'] }),
      );
    await win.setBusy(true);
    await client.waitFor(({ agentStatus }) => agentStatus !== 'idle');
    for (const command of ['npm test', 'rm -rf ~']) await callHook(relay.dataDir, shellPayload(command));
    await win.addAssistant('Done');
    await win.setBusy(false);
    await stop('cart', 'completed');
    await stop('stopped', 'aborted');
    await stop('unseen', 'completed');
    await stop('broken', 'error');
    await until(() => alerts().some((alert) => /error/.test(alert)));
    assert.deepEqual(alerts().sort(), [
      'blog / New chat: Finished',
      'blog / New chat: Stopped with an error',
      'shop / Cart: Finished',
    ]);

    const { events } = (await client.command('list_activity')).data;
    assert.deepEqual(
      events
        .filter(({ kind }) => kind === 'command')
        .map(({ chatId, detail, result }) => [chatId, detail.split('\n').at(-1), result]),
      [
        ['cart', 'rm -rf ~', 'blocked'],
        ['cart', 'npm test', 'ok'],
      ],
    );
  });
});
