// The built-in agent's commands, in the environment of the real binary.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { agentProject, DONE, isRunning, plan, shell } from '../support/agent.js';
import { until } from '../support/until.js';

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
          'echo "$OPENAI_API_KEY$ARK_API_KEY$VERIFIER_API_KEY$E2B_API_KEY$TELEGRAM_BOT_TOKEN$OWN"; cat; printf "\\033[31mred" >&2',
        ),
        shell('sleep 600 & echo $! > left.pid'),
        shell('seq 1 500000'),
        shell('seq 1 5000'),
        shell("trap '' TERM; sleep 600 & echo $! > slow.pid; echo begun; wait"),
        DONE,
      ],
      { ...keys, AGENCY_COMMAND_TIMEOUT_S: '4' },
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
    assert.match(results[4], /^It did not finish\.\nbegun\n+\[It was ended after 4 s/);
    await until(() => !['left.pid', 'slow.pid'].some((name) => isRunning(Number(read(name)))));
  });
});
