// Chats that are only on Cursor's disk when the relay starts.

/** For a hooked scene's `prepare`. They are titled "Old 1" and so on. */
export const withOldChats =
  (count) =>
  async ({ cursor, folder }) => {
    for (let number = 1; number <= count; number++) {
      const history = [{ prompt: `Old question ${number}`, steps: [{ say: `Old answer ${number}` }] }];
      cursor.openChat({ id: `old-${number}`, title: `Old ${number}`, folder, history });
    }
    await cursor.flushDatabase();
  };
