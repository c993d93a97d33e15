import { array, boolean, integer, string } from '../arguments.js';
import { badRequest } from '../errors.js';

const UPDATE_TYPES =
  `message edited_message channel_post edited_channel_post business_connection business_message
  edited_business_message deleted_business_messages message_reaction message_reaction_count inline_query
  chosen_inline_result callback_query shipping_query pre_checkout_query purchased_paid_media poll poll_answer
  my_chat_member chat_member chat_join_request chat_boost removed_chat_boost stopped_message_generation
  guest_message managed_bot subscription`.split(/\s+/);

function allow(types, { updates, violate }) {
  if (!types) return;
  for (const type of types) if (!UPDATE_TYPES.includes(type)) violate('unknown-argument', type);
  updates.allowed = types.filter((type) => UPDATE_TYPES.includes(type));
}

function changeWebhook(url, params, { updates }) {
  if (params.drop_pending_updates) updates.dropPending();
  updates.setWebhook(url);
  return true;
}

export const getUpdates = {
  takes: { offset: integer, limit: integer, timeout: integer, allowed_updates: array() },
  run(params, world) {
    if (!world.updates.webhook) allow(params.allowed_updates, world);
    return world.updates.poll(params, world.signal);
  },
};

export const setWebhook = {
  takes: {
    url: string,
    allowed_updates: array(),
    drop_pending_updates: boolean,
    max_connections: integer,
    secret_token: string,
  },
  run({ url = '', ...params }, world) {
    if (url && !url.startsWith('https://'))
      throw badRequest('bad webhook: An HTTPS URL must be provided for webhook');
    allow(params.allowed_updates, world);
    return changeWebhook(url, params, world);
  },
};

export const deleteWebhook = {
  takes: { drop_pending_updates: boolean },
  run: (params, world) => changeWebhook('', params, world),
};

export const getWebhookInfo = {
  takes: {},
  run: (_, { updates }) => ({
    url: updates.webhook,
    has_custom_certificate: false,
    pending_update_count: updates.pending.length,
    allowed_updates: updates.allowed.length ? updates.allowed : undefined,
  }),
};
