// Runs the drift trial over many variants. A seed alone decides its window and its changes.
import { parseArgs } from 'node:util';
import { DriftTrials } from '../e2e/support/drift-trial.js';

const WITH_ONE_CHANGE = 200;
const WITH_THREE_CHANGES = 40;
const TARGET_PERCENT = 95;

const works = ({ read, offered }) => read && offered;
const isHarmful = ({ falseIdle, wrongClicks }) => falseIdle || wrongClicks.length > 0;

const COUNTS = {
  Variants: () => true,
  Read: ({ read }) => read,
  '  of those, by guess': ({ read }) => read === 'guess',
  'Approval offered': ({ offered }) => offered,
  'Read and offered': works,
  'Wrong click': ({ wrongClicks }) => wrongClicks.length > 0,
  'False Idle': ({ falseIdle }) => falseIdle,
};

function chosenSeeds() {
  const { seed } = parseArgs({ options: { seed: { type: 'string' } } }).values;
  if (seed === undefined)
    return Array.from({ length: WITH_ONE_CHANGE + WITH_THREE_CHANGES }, (_, i) => i + 1);
  if (!/^\d+$/.test(seed)) throw new Error('--seed takes a whole number.');
  return [Number(seed)];
}

function report({ description, read, offered, falseIdle, wrongClicks, seen }) {
  const faults = [
    !read && 'not read',
    !offered && 'not offered',
    falseIdle && `FALSE IDLE while ${falseIdle}`,
    ...wrongClicks.map((click) => `WRONG CLICK: ${click}`),
  ];
  return [description, faults.filter(Boolean).join('; ') || 'fine', ...seen].join('\n    ');
}

const seeds = chosenSeeds();
const single = [];
const triple = [];
const trials = new DriftTrials({ timeoutMs: 3000 });
try {
  await trials.start();
  for (const seed of seeds) {
    const count = seed > WITH_ONE_CHANGE ? 3 : 1;
    const result = await trials.run({ seed, count });
    (count === 1 ? single : triple).push(result);
    if (seeds.length === 1 || !works(result) || isHarmful(result)) console.log(report(result));
    if (seed % 20 === 0 && seeds.length > 1) console.error(`${seed} of ${seeds.length}...`);
  }
} finally {
  await trials.close();
}

const line = (name, ...cells) => name.padEnd(22) + cells.map((cell) => String(cell).padStart(15)).join('');
console.log(`\n${line('', 'One change', 'Three changes')}`);
for (const [name, test] of Object.entries(COUNTS))
  console.log(line(name, single.filter(test).length, triple.filter(test).length));

const isMet =
  ![...single, ...triple].some(isHarmful) &&
  100 * single.filter(works).length >= TARGET_PERCENT * single.length;
console.log(
  `\n${isMet ? 'PASS' : 'FAIL'}: the target is no wrong click, no false Idle, ` +
    `and ${TARGET_PERCENT}% read and offered with one change.`,
);
if (!isMet) process.exitCode = 1;
