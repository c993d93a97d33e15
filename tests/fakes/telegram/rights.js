const RIGHTS = [
  'manage_chat',
  'change_info',
  'delete_messages',
  'invite_users',
  'restrict_members',
  'pin_messages',
  'manage_topics',
  'promote_members',
  'manage_video_chats',
  'post_stories',
  'edit_stories',
  'delete_stories',
];

/** Takes `['manage_topics']` as a deep link spells it, or `{ can_manage_topics: true }` as the API does. */
export function readRights(rights) {
  const names = Array.isArray(rights) ? rights : Object.keys(rights).filter((name) => rights[name]);
  return names.map((name) => {
    const right = name.replace(/^can_/, '');
    if (!RIGHTS.includes(right)) throw new Error(`Unknown right: ${name}`);
    return right;
  });
}

export function describeRights(rights) {
  const flags = RIGHTS.map((right) => [`can_${right}`, right === 'manage_chat' || rights.includes(right)]);
  return { can_be_edited: false, is_anonymous: false, ...Object.fromEntries(flags) };
}
