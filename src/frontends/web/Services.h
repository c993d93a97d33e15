#pragma once

namespace cr {
class Access;
struct Alerting;
class BuiltInAgent;
class Drive;
class Guard;
class Https;
struct Hub;
class Patrol;
class PhoneAddress;
class Review;
class SettingsStore;
class Verifier;
} // namespace cr

namespace cr::web {

/// What the web front end presents. All of it outlives the front end.
struct Services {
    Hub &hub;
    Access &access;
    PhoneAddress &address;
    Https &https;
    Alerting &alerting;
    Guard &guard;
    Review &review;
    Verifier &verifier;
    BuiltInAgent &agent;
    Drive &drive;
    Patrol &patrol;
    SettingsStore &settings;
};

} // namespace cr::web
