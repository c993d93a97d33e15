import { toolbarCases } from './widgets/toolbar.js';
import { runInEveryWindow } from './widgets/table.js';

runInEveryWindow('the toolbar', toolbarCases);
