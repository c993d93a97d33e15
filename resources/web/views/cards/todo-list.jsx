/** @param {{todos: import('../../types.js').Todo[]}} props */
export const TodoList = ({ todos }) => (
  <ul class="todos">
    {todos.map(({ text, status }) => (
      <li data-status={status}>
        <span class="todo-dot" role="img" aria-label={status.replace('_', ' ')} />
        <span>{text}</span>
      </li>
    ))}
  </ul>
);
