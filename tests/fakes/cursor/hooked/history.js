// Turns from before the test: they are on disk, and no hook or log has heard of them.
import { randomUUID } from 'node:crypto';
import { shellTool } from './tools.js';

export function writeHistory({ transcript, stored }, turns, time) {
  for (const { prompt, steps = [] } of turns) {
    transcript.prompt(prompt);
    stored.add(1, { text: prompt });
    for (const { say, shell, output = '', exitCode = 0 } of steps) {
      if (shell === undefined) {
        transcript.say(say);
        stored.add(2, { text: say });
        continue;
      }
      const { inTranscript, storedName, input } = shellTool(shell);
      transcript.toolUse(...inTranscript);
      const bubble = stored.addTool(storedName, `call-${randomUUID()}`, input);
      stored.updateTool(bubble, { status: 'completed', result: JSON.stringify({ output, exitCode }) });
    }
    transcript.end('completed');
    stored.endTurn('completed');
  }
  transcript.backdate(time);
  stored.touch(time);
}
