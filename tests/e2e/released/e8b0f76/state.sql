PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE keys (name TEXT PRIMARY KEY, value BLOB NOT NULL);
INSERT INTO keys VALUES('handles',X'944abc99bbdc539c80e6daa8159c68299e3cb8930924c04e943eb4626eae3829');
CREATE TABLE devices (id TEXT PRIMARY KEY, name TEXT NOT NULL,
                   token_hash BLOB NOT NULL UNIQUE, last_seen TEXT NOT NULL);
INSERT INTO devices VALUES('02d748b98430','Old phone',X'8a53331e363bbc9ca33006e5f0b08379d1ffc46c27dbf324026b4879594a9a7e','2027-01-02T16:17:36.015Z');
CREATE TABLE outcomes (sequence INTEGER PRIMARY KEY, command_id TEXT NOT NULL UNIQUE,
                   ok INTEGER NOT NULL, code TEXT NOT NULL, message TEXT NOT NULL);
INSERT INTO outcomes VALUES(1,'automatic:Mwexv73h92pZK_wlagKIanND',0,'stale','A user has answered that request.');
INSERT INTO outcomes VALUES(2,'allow-npm-test',1,'','');
INSERT INTO outcomes VALUES(3,'errand:IZB5mEU_h2gS94tJ',1,'','');
INSERT INTO outcomes VALUES(4,'errand:G6-YKipmXBhM4VCV',1,'','');
INSERT INTO outcomes VALUES(5,'errand:ASuf1r9OGNtBKnf1',1,'','');
INSERT INTO outcomes VALUES(6,'patrol:pXEHAhFuy6mGZIt5',1,'','');
INSERT INTO outcomes VALUES(7,'patrol:7id7dNRFtV9cUG9n',1,'','');
INSERT INTO outcomes VALUES(8,'f21def9b-370a-4b28-8f21-163f4189b2b3',1,'','');
CREATE TABLE prompts (sequence INTEGER PRIMARY KEY, command_id TEXT NOT NULL UNIQUE,
                   chat_id TEXT NOT NULL, actor TEXT NOT NULL, text TEXT NOT NULL, state TEXT NOT NULL,
                   reason TEXT NOT NULL, waiting_since TEXT NOT NULL, mark TEXT NOT NULL,
                   actor_id TEXT NOT NULL, edit_handle TEXT NOT NULL, images TEXT NOT NULL, yields INTEGER NOT NULL DEFAULT 0);
INSERT INTO prompts VALUES(1,'waiting-prompt','cart','Old phone','Round the total, please','queued','','2027-01-02T16:17:35.951Z','','02d748b98430','','[]',0);
CREATE TABLE events (sequence INTEGER PRIMARY KEY, at TEXT NOT NULL, kind TEXT NOT NULL,
                   actor TEXT NOT NULL, chat_id TEXT NOT NULL, detail TEXT NOT NULL, result TEXT NOT NULL);
INSERT INTO events VALUES(1,'2027-01-02T16:17:27.236Z','pair','Old phone','','127.0.0.1','ok');
INSERT INTO events VALUES(2,'2027-01-02T16:17:28.011Z','guard','Old phone','','Auto-approval on in shop','ok');
INSERT INTO events VALUES(3,'2027-01-02T16:17:28.156Z','approve','Old phone','cart','Allow from now on: npm test','ok');
INSERT INTO events VALUES(4,'2027-01-02T16:17:28.196Z','guard','Old phone','dev','Preset: readonly','ok');
INSERT INTO events VALUES(5,'2027-01-02T16:17:28.711Z','new_chat','Old phone','cart','','ok');
INSERT INTO events VALUES(6,'2027-01-02T16:17:28.956Z','prompt','Old phone','104074b1-5672-49bd-9772-527adbeaef2d','','ok');
INSERT INTO events VALUES(7,'2027-01-02T16:17:29.203Z','reveal','Old phone','cart','','ok');
INSERT INTO events VALUES(8,'2027-01-02T16:17:29.203Z','operator','Old phone','104074b1-5672-49bd-9772-527adbeaef2d','Beta has started.','ok');
INSERT INTO events VALUES(9,'2027-01-02T16:17:29.243Z','patrol','Old phone','','Patrol is on in shop.','ok');
INSERT INTO events VALUES(10,'2027-01-02T16:17:30.299Z','prompt','Patrol','dev','','ok');
INSERT INTO events VALUES(11,'2027-01-02T16:17:30.472Z','check','Old phone','cart','On request: grep apple prices.txt','ok');
INSERT INTO events VALUES(12,'2027-01-02T16:17:30.512Z','reveal','Patrol','cart','','ok');
INSERT INTO events VALUES(13,'2027-01-02T16:17:30.583Z','verify','Old phone','cart','PASS: grep apple prices.txt exited with 0','ok');
INSERT INTO events VALUES(14,'2027-01-02T16:17:30.863Z','prompt','Old phone','agent-20270102-161730-6c14395d','','ok');
INSERT INTO events VALUES(15,'2027-01-02T16:17:35.658Z','pair','Dev','','Telegram','ok');
CREATE TABLE remembered (name TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO remembered VALUES('address','http://127.0.0.1:37761');
INSERT INTO remembered VALUES('telegram bot','8200000001');
INSERT INTO remembered VALUES('telegram home','-1002900000001 1001');
INSERT INTO remembered VALUES('telegram budget','{"ages":[253,144,0],"chat":-1002900000001,"heldFor":0,"pacedFor":2747,"savedAt":1798906655969}');
CREATE TABLE telegram_users (id INTEGER PRIMARY KEY, name TEXT NOT NULL,
                   registered_at TEXT NOT NULL);
INSERT INTO telegram_users VALUES(1001,'Dev','2027-01-02T16:17:35.657Z');
CREATE TABLE telegram_topics (telegram_chat INTEGER NOT NULL, topic INTEGER NOT NULL,
                   chat_id TEXT NOT NULL, name TEXT NOT NULL, PRIMARY KEY (telegram_chat, topic));
INSERT INTO telegram_topics VALUES(-1002900000001,3,'cart','shop — Fix cart');
CREATE TABLE telegram_posts (sequence INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE,
                   post TEXT NOT NULL);
INSERT INTO telegram_posts VALUES(1,'feed/mark/7hXVcutkanGe','{"chat":-1002900000001,"chatId":"cart","followsChat":false,"note":{"id":"b56c57d7-285f-4a60-aa60-029aa85897c6","isBeforeIt":true,"isTurnOpen":true},"parts":[],"topic":0}');
INSERT INTO telegram_posts VALUES(2,'feed/mark/EhiUMANLjKeu','{"chat":-1002900000001,"chatId":"agent-20270102-161730-6c14395d","followsChat":false,"note":{"id":"m1","isBeforeIt":true,"isTurnOpen":true},"parts":[],"topic":0}');
INSERT INTO telegram_posts VALUES(3,'reply/700000001','{"chat":-1002900000001,"chatId":"","followsChat":false,"note":{},"parts":[[4,"qK60fTXcnT6kQlI1",0]],"topic":0}');
INSERT INTO telegram_posts VALUES(4,'reply/700000003','{"chat":1001,"chatId":"","followsChat":false,"note":{},"parts":[[3,"78f_JeBqgpUTi8Fx",0]],"topic":0}');
INSERT INTO telegram_posts VALUES(5,'card/xGTygcTqugsU','{"chat":-1002900000001,"chatId":"cart","followsChat":true,"note":{"approving":["h2aerQVrEcIJXng3bZCLNd3Y","532utlct01OsCbXSBNXgeQUu"],"command":"npm run lint","description":"Run a command","id":"sksmu7LKCA_fFOiqp4P-HvUP","kind":0},"parts":[[5,"lX12d-GGz57WXmEC",0]],"topic":3}');
CREATE TABLE telegram_updates (sequence INTEGER PRIMARY KEY, id INTEGER NOT NULL UNIQUE,
                   written_at TEXT NOT NULL, unfinished TEXT NOT NULL);
INSERT INTO telegram_updates VALUES(1,700000003,'2027-01-02T16:17:35.767Z','');
CREATE TABLE push_subscriptions (device_id TEXT PRIMARY KEY, endpoint TEXT NOT NULL UNIQUE,
                   public_key BLOB NOT NULL, auth_secret BLOB NOT NULL, origin TEXT NOT NULL);
INSERT INTO push_subscriptions VALUES('02d748b98430','https://127.0.0.1:37867/send/e9ladxcCVHkPHER9',X'044e072560558eb5c1bbdc94656bde06a7b7846a28a92112dfdf8a2beb1a8e5da1aad664ffb79e7e9a48ce5403df12b8998c80cfaae9a974a2a3dfee55ed5ccc11',X'0ebf89bb522185b04c0e55beb7218b23','http://127.0.0.1:37761');
CREATE TABLE trusted_projects (folder TEXT PRIMARY KEY, name TEXT NOT NULL, is_on INTEGER NOT NULL,
                   rules TEXT NOT NULL);
INSERT INTO trusted_projects VALUES('/tmp/released-fixture/shop','shop',1,'["npm test"]');
CREATE TABLE operators (sequence INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, name TEXT NOT NULL,
                   role TEXT NOT NULL, task TEXT NOT NULL, parent_id TEXT NOT NULL, chat_id TEXT NOT NULL,
                   project_key TEXT NOT NULL, project TEXT NOT NULL, state TEXT NOT NULL,
                   is_paused_by_user INTEGER NOT NULL);
INSERT INTO operators VALUES(1,'asygJ-zGGzZ7','Alpha','','','','cart','/tmp/released-fixture/shop','shop','active',0);
INSERT INTO operators VALUES(2,'Ik-1A-8iHApo','Beta','','Research rounding','asygJ-zGGzZ7','104074b1-5672-49bd-9772-527adbeaef2d','/tmp/released-fixture/shop','shop','background',0);
CREATE TABLE project_memory (project_key TEXT PRIMARY KEY, text TEXT NOT NULL);
INSERT INTO project_memory VALUES('/tmp/released-fixture/shop','Prices are in cents.');
CREATE TABLE model_usage (model TEXT PRIMARY KEY, requests INTEGER NOT NULL,
                   tokens_in INTEGER NOT NULL, tokens_out INTEGER NOT NULL);
INSERT INTO model_usage VALUES('small-model',3,90,21);
CREATE TABLE patrol_ledgers (folder TEXT PRIMARY KEY, ledger TEXT NOT NULL);
INSERT INTO patrol_ledgers VALUES('/tmp/released-fixture/shop','{"bindings":{},"counters":{"files":1,"nudges":1},"dismissed":[],"entries":{"tasks/task-20260131-001-pm-to-dev.md":["delivered","2027-01-02T16:17:30.300Z","patrol:pXEHAhFuy6mGZIt5",0]},"highestTaskId":"","isOn":true,"nudgedAt":["2027-01-02T16:17:30.300Z"],"orderedTasks":{},"project":"shop"}');
CREATE TABLE check_commands (project_key TEXT PRIMARY KEY, command TEXT NOT NULL,
                   is_automatic INTEGER NOT NULL);
INSERT INTO check_commands VALUES('/tmp/released-fixture/shop','grep apple prices.txt',0);
CREATE TABLE verifications (sequence INTEGER PRIMARY KEY, chat_id TEXT NOT NULL UNIQUE,
                   command TEXT NOT NULL, exit_code INTEGER, output TEXT NOT NULL, began_at TEXT NOT NULL,
                   is_outdated INTEGER NOT NULL);
INSERT INTO verifications VALUES(1,'cart','grep apple prices.txt',0,'apple 2','2027-01-02T16:17:30.527Z',0);
CREATE TABLE agent_folders (sequence INTEGER PRIMARY KEY, folder TEXT NOT NULL UNIQUE);
INSERT INTO agent_folders VALUES(2,'/tmp/released-fixture/shop');
CREATE TABLE agent_trust (folder TEXT PRIMARY KEY, fingerprint TEXT NOT NULL);
INSERT INTO agent_trust VALUES('/tmp/released-fixture/shop','Fq41ML__C-Wtf_I85r8VYLR351XXkKkGivrBFaLGmgY');
CREATE TABLE agent_chats (sequence INTEGER PRIMARY KEY, run_id TEXT NOT NULL UNIQUE,
                   folder TEXT NOT NULL);
INSERT INTO agent_chats VALUES(1,'20270102-161730-6c14395d','/tmp/released-fixture/shop');
COMMIT;
PRAGMA user_version=8;
