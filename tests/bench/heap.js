// What a page's heap holds, by a snapshot.
import { once } from 'node:events';
import { WebSocket } from 'ws';

const DATA = /^(object|array|closure|regexp|number|.*string)$/;

async function takeSnapshot(cursor, win) {
  const socket = new WebSocket(`${cursor.cdpUrl.replace('http', 'ws')}/devtools/page/${win.targetId}`);
  await once(socket, 'open');
  let text = '';
  await new Promise((resolve) => {
    socket.on('message', (data) => {
      const { id, params } = JSON.parse(data);
      text += params?.chunk ?? '';
      if (id) resolve();
    });
    socket.send(JSON.stringify({ id: 1, method: 'HeapProfiler.takeHeapSnapshot' }));
  });
  socket.close();
  return JSON.parse(text);
}

/** The bytes of what scripts hold, and of the code that V8 has compiled for them. */
export async function heapByKind(cursor, win) {
  const { snapshot, nodes } = await takeSnapshot(cursor, win);
  const {
    node_fields: fields,
    node_types: [types],
  } = snapshot.meta;
  const [typeAt, sizeAt] = [fields.indexOf('type'), fields.indexOf('self_size')];
  const bytes = { dataBytes: 0, codeBytes: 0 };
  for (let node = 0; node < nodes.length; node += fields.length) {
    const type = types[nodes[node + typeAt]];
    if (DATA.test(type)) bytes.dataBytes += nodes[node + sizeAt];
    if (type === 'code') bytes.codeBytes += nodes[node + sizeAt];
  }
  return bytes;
}
