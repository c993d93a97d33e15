import { transcriptCases } from './widgets/transcript.js';
import { runInEveryWindow } from './widgets/table.js';

runInEveryWindow('the transcript', transcriptCases);
