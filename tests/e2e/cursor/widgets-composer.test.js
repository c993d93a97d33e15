import { composerCases } from './widgets/composer.js';
import { runInEveryWindow } from './widgets/table.js';

runInEveryWindow('the composer', composerCases);
