import { Button } from '../common/controls.jsx';
import { useApp } from '../common/hooks.js';
import { Icon } from '../common/icon.jsx';
import { Line, Note } from '../common/parts.jsx';
import { openLazySheet } from '../lazy-sheet.js';
import { ActionButton } from './action-bar.jsx';
import { TodoList } from './todo-list.jsx';

/**
 * A plan, or a to-do list.
 * @param {{chatId: string, plan: import('../../types.js').Plan}} props
 */
export function PlanCard({ chatId, plan, ...attributes }) {
  const app = useApp();
  const { label, title, description, model, todos = [], todosCompleted, todosTotal } = plan;
  const build = plan.actions?.find(({ type }) => type === 'build');
  const view = () => openLazySheet(app, () => import('../sheets/plan.jsx'), { chatId, plan });
  const chooseModel = () =>
    openLazySheet(app, () => import('../sheets/picker.jsx'), { kind: 'model', chatId, planId: plan.id });
  return (
    <div class="card plan" {...attributes}>
      <div class="plan-summary">
        <div>
          <Line class="note file-name">{title && label}</Line>
          <p class="card-title">{title || label || 'To-dos'}</p>
        </div>
        <Line class="plan-description">{description}</Line>
        {todos.length > 0 && (
          <div class="todo-scroller" tabIndex={0}>
            <TodoList todos={todos} />
          </div>
        )}
        <Note>{todos.length > 0 && todosTotal > todos.length && `${todosTotal - todos.length} more`}</Note>
        {todosTotal > 0 && (
          <div class="progress">
            <progress max={todosTotal} value={todosCompleted} aria-label="To-dos done" />
            <span class="note">{`${todosCompleted}/${todosTotal}`}</span>
          </div>
        )}
      </div>
      <div class="plan-actions" hidden={title === ''}>
        <Button class="plain" onClick={view}>
          View Plan
        </Button>
        <Button class="pill" hidden={!model} onClick={chooseModel}>
          <span class="unseen">Plan’s model: </span>
          <span>{model}</span>
          <Icon name="open" />
        </Button>
        {build && (
          <ActionButton class="primary" handle={build.selectorPath} done="Build started">
            Build
          </ActionButton>
        )}
      </div>
    </div>
  );
}
