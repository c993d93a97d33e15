import { Prose } from '../cards/prose.jsx';
import { TodoList } from '../cards/todo-list.jsx';
import { useApp, useFetched } from '../common/hooks.js';
import { BlankSlate, Line } from '../common/parts.jsx';
import { Sheet } from '../common/sheet.jsx';

/** @import {Fetched} from '../../state/fetched.js' */
/** @import {CodeBlock, Plan, Todo} from '../../types.js' */

/**
 * The plan's file, or failing that what its card says.
 * @param {{chatId: string, plan: Plan}} props
 */
export default function PlanSheet({ chatId, plan }) {
  const { queries } = useApp();
  /** @type {Fetched<{overview: string, html: string, codeBlocks: CodeBlock[], todos: Todo[]}>} */
  const file = useFetched(() => queries.ask('get_plan', { chatId, planId: plan.id }));
  const todos = file.data?.todos.length ? file.data.todos : (plan.todos ?? []);
  return (
    <Sheet title={plan.title} isFull>
      <div class="full-plan">
        <Line class="lead">{file.data?.overview || plan.description}</Line>
        {file.data && <Prose content={file.data} />}
        {todos.length > 0 && [<h3 class="section-title">To-dos</h3>, <TodoList todos={todos} />]}
        <BlankSlate icon="alert" why={file.blank('Only the plan’s card can be shown')} />
      </div>
    </Sheet>
  );
}
