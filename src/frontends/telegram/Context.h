#pragma once

#include "frontends/telegram/api/Api.h"
#include "frontends/telegram/api/Scheduler.h"
#include "frontends/telegram/api/Update.h"
#include "hub/Hub.h"
#include "ops/Table.h"
#include "services/access/pairing/TelegramUsers.h"

namespace cr {
class Alerts;
class BuiltInAgent;
class Drive;
class FinishWatch;
class Guard;
class Patrol;
class Review;
class Verifier;
} // namespace cr

namespace cr::telegram {

class Audience;
class Home;
class Posts;
class Topics;

/// What the bot is given. All of it outlives the bot.
struct BotContext {
    ops::Table &operations;
    Hub &hub;
    Database &database;
    const SettingsStore &settings;
    TelegramUsers &users;
    FinishWatch &finishes;
    Alerts &alerts;
    Guard &guard;
    Review &review;
    Verifier &verifier;
    BuiltInAgent &agent;
    Drive &drive;
    Patrol &patrol;
    Clock clock = systemTime;
};

/// What the parts of one session share.
struct Context : BotContext {
    Identity &bot;
    Api &api;
    Scheduler &scheduler;
    Home &home;
    Audience &audience;
    Topics &topics;
    Posts &posts;
};

} // namespace cr::telegram
