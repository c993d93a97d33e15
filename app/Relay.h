#pragma once

#include "frontends/control/ControlServer.h"
#include "frontends/web/WebFrontend.h"
#include "hub/Hub.h"
#include "services/access/Access.h"
#include "services/review/Review.h"
#include "sources/cursor/CursorSource.h"

#include <QLockFile>

namespace cr {

/// The whole running product, and the one place where its parts are wired together.
class Relay
{
public:
    static Result<std::unique_ptr<Relay>> start(const Settings &settings);

    control::ControlServer &control() { return m_control; }

private:
    Relay(const Settings &settings, std::unique_ptr<QLockFile> lock, std::unique_ptr<Database> database,
          std::unique_ptr<Hub> hub, cursor::PageScript script);

    // Each part may use those above it, and is destroyed before them.
    std::unique_ptr<QLockFile> m_lock;
    std::unique_ptr<Database> m_database;
    std::unique_ptr<Hub> m_hub;
    cursor::CursorSource m_cursor;
    Access m_access;
    Review m_review;
    web::WebFrontend m_web;
    control::ControlServer m_control;
};

} // namespace cr
