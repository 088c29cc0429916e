-- Where each entry was made, and to whom it may be shown. `message` is the id of a message that was kept in the story.
ALTER TABLE log ADD channel TEXT NOT NULL DEFAULT '';
ALTER TABLE log ADD private INTEGER NOT NULL DEFAULT 0;
ALTER TABLE log ADD adult INTEGER NOT NULL DEFAULT 0;
ALTER TABLE log ADD correction INTEGER NOT NULL DEFAULT 0;
ALTER TABLE log ADD message TEXT;
CREATE INDEX log_by_message ON log (campaign, message) WHERE message IS NOT NULL;
CREATE INDEX log_by_session ON log (campaign, max(session, 1), seq);

-- Users' own quotes are escaped, so this finds only the move, its list and its setting.
UPDATE log SET adult = 1 WHERE (campaign, card) IN (SELECT campaign, card FROM log WHERE instr(events, '":"weird-sex"'));

-- The messages that show each card, as a JSON list.
CREATE TABLE copies (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    card INTEGER NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (campaign, card)
) STRICT, WITHOUT ROWID;
-- For finding the campaigns that want reminders.
CREATE INDEX settings ON records (kind) WHERE kind = 'settings';

-- Uploaded pictures, each under a hash of its bytes.
CREATE TABLE images (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    id TEXT NOT NULL,
    jpeg BLOB NOT NULL,
    PRIMARY KEY (campaign, id)
) STRICT;
-- The bytes of records and log that a campaign was imported with, which count towards its server's quota.
CREATE TABLE imports (
    campaign INTEGER PRIMARY KEY REFERENCES campaigns ON DELETE CASCADE,
    bytes INTEGER NOT NULL
) STRICT;

-- An index of what maps need from the log: sessions' starts, and changes of distance under what moved and why.
-- Set-up has a kind to itself each time. So has a change from 1.0.0, whose cause is told from who had rolled by then.
CREATE TABLE landmarks (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    kind TEXT NOT NULL,
    seq INTEGER NOT NULL,
    PRIMARY KEY (campaign, kind, seq)
) STRICT, WITHOUT ROWID;
CREATE VIEW landmarks_in_log AS
    SELECT campaign, CASE
        WHEN event = 'SessionStarted' THEN event
        WHEN event IN ('HometownMoved', 'PlaceMoved', 'PairMoved', 'CountChanged') THEN json_array(
            json_extract(value, '$.hometown', '$.prop', '$.first', '$.second', '$.holder', '$.about', '$.cause'),
            secret,
            json_extract(value, '$.old') = json_extract(value, '$.new'),
            iif(ifnull(json_extract(value, '$.cause'), 'set-up') = 'set-up', seq, 0)
        )
        WHEN channel = '' AND event IN ('MoveMade', 'MoveSettled') THEN json_extract(value, '$.call.pc', '$.roll.pc')
    END AS kind, seq
    FROM (
        SELECT campaign, seq, secret, channel, value, json_extract(value, '$.type') AS event
        FROM log, json_each(iif(json_valid(events), events, '[]'))
    )
    WHERE kind IS NOT NULL;
INSERT OR IGNORE INTO landmarks SELECT * FROM landmarks_in_log;
CREATE TRIGGER note_landmarks AFTER INSERT ON log BEGIN
    INSERT OR IGNORE INTO landmarks SELECT * FROM landmarks_in_log WHERE campaign = NEW.campaign AND seq = NEW.seq;
END;
