// The built-in agent's commands, in the environment of the real binary.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { agentProject, counting, DONE, isRunning, plan, shell, waiting } from '../support/agent.js';
import { inShell } from '../support/system.js';
import { until } from '../support/until.js';

const PRINTED = [
  'OPENAI_API_KEY',
  'ARK_API_KEY',
  'VERIFIER_API_KEY',
  'E2B_API_KEY',
  'TELEGRAM_BOT_TOKEN',
  'OWN',
];
// PowerShell itself takes seconds to start on a busy machine.
const LIMIT_S = inShell(4, 20);

describe("the built-in agent's tools", () => {
  it('gives a command none of our keys, a time limit and an output cap, and ends its children', async (test) => {
    const { task, read } = await agentProject(test);
    const keys = {
      ARK_API_KEY: 'k1',
      VERIFIER_API_KEY: 'k2',
      E2B_API_KEY: 'k3',
      TELEGRAM_BOT_TOKEN: 'k4',
      OWN: 'kept',
    };
    const { results, runId } = await task(
      [
        plan('read_only_answer'),
        shell(
          inShell(
            `echo "${PRINTED.map((name) => `$${name}`).join('')}"; cat; printf "\\033[31mred" >&2`,
            `echo "${PRINTED.map((name) => `$env:${name}`).join('')}"; [Console]::Error.Write("\`e[31mred")`,
          ),
        ),
        shell(
          inShell(
            'sleep 600 & echo $! > left.pid',
            "(Start-Process node -NoNewWindow -PassThru '-e', 'setTimeout(Date,6e5)').Id > left.pid",
          ),
        ),
        shell(counting(500_000)),
        shell(counting(5000)),
        shell(
          inShell(
            "trap '' TERM; sleep 600 & echo $! > slow.pid; echo begun; wait",
            `echo begun; ${waiting('slow.pid')}`,
          ),
        ),
        DONE,
      ],
      { ...keys, AGENCY_COMMAND_TIMEOUT_S: String(LIMIT_S) },
    );
    assert.equal(results[0], 'Exit code 0.\nkept\nred');
    assert.match(
      results[2],
      /^Exit code 0\.\n1\n.*characters left out.*\n500000\n\[All of it is in \S+001-run_shell\.txt\.\]$/s,
    );
    assert.ok(results[2].length < 1400);
    const artifact = (name) => read(`.agency/sessions/${runId}/artifacts/${name}-run_shell.txt`);
    assert.ok(
      artifact('001').length < 201_000 &&
        /bytes left out/.test(artifact('001')) &&
        artifact('002').endsWith('\n5000'),
    );
    assert.match(results[4], new RegExp(`^It did not finish\\.\nbegun\n+\\[It was ended after ${LIMIT_S} s`));
    await until(() => !['left.pid', 'slow.pid'].some((name) => isRunning(Number(read(name)))));
  });
});
