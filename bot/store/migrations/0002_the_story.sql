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
