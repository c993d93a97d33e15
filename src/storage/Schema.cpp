#include "storage/Schema.h"

namespace cr {
namespace {

const QList<Migration> &stateMigrations()
{
    // A released migration is never edited: append a new one.
    static const QList<Migration> migrations{
        {
            R"(CREATE TABLE keys (name TEXT PRIMARY KEY, value BLOB NOT NULL))",
            R"(CREATE TABLE devices (id TEXT PRIMARY KEY, name TEXT NOT NULL,
                   token_hash BLOB NOT NULL UNIQUE, last_seen TEXT NOT NULL))",
            R"(CREATE TABLE outcomes (sequence INTEGER PRIMARY KEY, command_id TEXT NOT NULL UNIQUE,
                   ok INTEGER NOT NULL, code TEXT NOT NULL, message TEXT NOT NULL))",
            R"(CREATE TABLE prompts (sequence INTEGER PRIMARY KEY, command_id TEXT NOT NULL UNIQUE,
                   chat_id TEXT NOT NULL, actor TEXT NOT NULL, text TEXT NOT NULL, state TEXT NOT NULL,
                   reason TEXT NOT NULL, waiting_since TEXT NOT NULL, mark TEXT NOT NULL,
                   actor_id TEXT NOT NULL, edit_handle TEXT NOT NULL, images TEXT NOT NULL))",
            R"(CREATE TABLE events (sequence INTEGER PRIMARY KEY, at TEXT NOT NULL, kind TEXT NOT NULL,
                   actor TEXT NOT NULL, chat_id TEXT NOT NULL, detail TEXT NOT NULL, result TEXT NOT NULL))",
        },
        {
            R"(CREATE TABLE remembered (name TEXT PRIMARY KEY, value TEXT NOT NULL))",
        },
        {
            R"(CREATE TABLE telegram_users (id INTEGER PRIMARY KEY, name TEXT NOT NULL,
                   registered_at TEXT NOT NULL))",
            R"(CREATE TABLE telegram_topics (telegram_chat INTEGER NOT NULL, topic INTEGER NOT NULL,
                   chat_id TEXT NOT NULL, name TEXT NOT NULL, PRIMARY KEY (telegram_chat, topic)))",
            R"(CREATE TABLE telegram_posts (sequence INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE,
                   post TEXT NOT NULL))",
            R"(CREATE TABLE telegram_updates (sequence INTEGER PRIMARY KEY, id INTEGER NOT NULL UNIQUE,
                   written_at TEXT NOT NULL, unfinished TEXT NOT NULL))",
        },
        {
            R"(CREATE TABLE push_subscriptions (device_id TEXT PRIMARY KEY, endpoint TEXT NOT NULL UNIQUE,
                   public_key BLOB NOT NULL, auth_secret BLOB NOT NULL, origin TEXT NOT NULL))",
        },
        {
            R"(CREATE TABLE trusted_projects (folder TEXT PRIMARY KEY, name TEXT NOT NULL, is_on INTEGER NOT NULL,
                   rules TEXT NOT NULL))",
        },
        {
            R"(CREATE TABLE operators (sequence INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, name TEXT NOT NULL,
                   role TEXT NOT NULL, task TEXT NOT NULL, parent_id TEXT NOT NULL, chat_id TEXT NOT NULL,
                   project_key TEXT NOT NULL, project TEXT NOT NULL, state TEXT NOT NULL,
                   is_paused_by_user INTEGER NOT NULL))",
            R"(CREATE TABLE project_memory (project_key TEXT PRIMARY KEY, text TEXT NOT NULL))",
            R"(CREATE TABLE model_usage (model TEXT PRIMARY KEY, requests INTEGER NOT NULL,
                   tokens_in INTEGER NOT NULL, tokens_out INTEGER NOT NULL))",
        },
        {
            R"(ALTER TABLE prompts ADD COLUMN yields INTEGER NOT NULL DEFAULT 0)",
            R"(CREATE TABLE patrol_ledgers (folder TEXT PRIMARY KEY, ledger TEXT NOT NULL))",
        },
        {
            R"(CREATE TABLE check_commands (project_key TEXT PRIMARY KEY, command TEXT NOT NULL,
                   is_automatic INTEGER NOT NULL))",
            R"(CREATE TABLE verifications (sequence INTEGER PRIMARY KEY, chat_id TEXT NOT NULL UNIQUE,
                   command TEXT NOT NULL, exit_code INTEGER, output TEXT NOT NULL, began_at TEXT NOT NULL,
                   is_outdated INTEGER NOT NULL))",
            R"(CREATE TABLE agent_folders (sequence INTEGER PRIMARY KEY, folder TEXT NOT NULL UNIQUE))",
            R"(CREATE TABLE agent_trust (folder TEXT PRIMARY KEY, fingerprint TEXT NOT NULL))",
            R"(CREATE TABLE agent_chats (sequence INTEGER PRIMARY KEY, run_id TEXT NOT NULL UNIQUE,
                   folder TEXT NOT NULL))",
        },
        {
            R"(CREATE TABLE hooked_chats (chat_id TEXT PRIMARY KEY, root TEXT NOT NULL, distribution TEXT NOT NULL,
                   transcript TEXT NOT NULL, is_stopped INTEGER NOT NULL, stopped_turn TEXT NOT NULL,
                   heard_at TEXT NOT NULL))",
        },
        {
            R"(ALTER TABLE verifications ADD COLUMN ending TEXT NOT NULL DEFAULT 'finished')",
            R"(ALTER TABLE verifications ADD COLUMN note TEXT NOT NULL DEFAULT '')",
            R"(ALTER TABLE verifications ADD COLUMN project_key TEXT NOT NULL DEFAULT '')",
            R"(ALTER TABLE verifications ADD COLUMN fingerprint TEXT NOT NULL DEFAULT '')",
            R"(ALTER TABLE verifications ADD COLUMN own_files TEXT NOT NULL DEFAULT '')",
            R"(ALTER TABLE verifications ADD COLUMN is_dismissed INTEGER NOT NULL DEFAULT 0)",
            R"(ALTER TABLE events ADD COLUMN title TEXT NOT NULL DEFAULT '')",
            R"(ALTER TABLE events ADD COLUMN project TEXT NOT NULL DEFAULT '')",
        },
    };
    return migrations;
}

} // namespace

QString stateDatabasePath(const QString &dataDir)
{
    return dataDir + "/state.sqlite";
}

Result<std::unique_ptr<Database>> openStateDatabase(const QString &dataDir)
{
    return Database::open(stateDatabasePath(dataDir), stateMigrations());
}

Result<std::unique_ptr<Database>> openStateInMemory()
{
    return Database::open(":memory:", stateMigrations());
}

} // namespace cr
