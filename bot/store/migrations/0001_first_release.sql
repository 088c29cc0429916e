CREATE TABLE meta (
    key TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT, WITHOUT ROWID;

-- Buttons carry a campaign's id, so ids are never reused. The name and the archived flag repeat the campaign's cover.
CREATE TABLE campaigns (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild INTEGER NOT NULL,
    game TEXT NOT NULL,
    name TEXT NOT NULL,
    archived INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX campaigns_of_guild ON campaigns (guild);

CREATE TABLE records (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    kind TEXT NOT NULL,
    key TEXT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (campaign, kind, key)
) STRICT, WITHOUT ROWID;
-- For looking across campaigns, as the scheduler does.
CREATE INDEX schedules ON records (kind) WHERE kind = 'schedule';

-- `people` lists the ids that the events name, as ",3,5,", to filter by. Only an action's first entry has `interaction`.
CREATE TABLE log (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    seq INTEGER NOT NULL,
    at TEXT NOT NULL,
    user TEXT NOT NULL,
    session INTEGER NOT NULL,
    card INTEGER NOT NULL,
    events TEXT NOT NULL,
    why TEXT NOT NULL,
    secret INTEGER NOT NULL,
    undone INTEGER NOT NULL,
    acted_for INTEGER NOT NULL,
    people TEXT NOT NULL,
    interaction INTEGER,
    PRIMARY KEY (campaign, seq)
) STRICT;
CREATE INDEX log_by_card ON log (campaign, card, seq);
CREATE UNIQUE INDEX log_by_interaction ON log (interaction) WHERE interaction IS NOT NULL;

CREATE TABLE reversals (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    seq INTEGER NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (campaign, seq)
) STRICT;

CREATE TABLE links (
    channel INTEGER PRIMARY KEY,
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE
) STRICT;
CREATE INDEX links_of_campaign ON links (campaign);

CREATE TABLE members (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    user TEXT NOT NULL,
    PRIMARY KEY (campaign, user)
) STRICT, WITHOUT ROWID;

-- A campaign's live board. `drawn_seq` is the last log entry that it shows.
CREATE TABLE boards (
    campaign INTEGER PRIMARY KEY REFERENCES campaigns ON DELETE CASCADE,
    channel INTEGER NOT NULL,
    message INTEGER NOT NULL,
    drawn_seq INTEGER NOT NULL,
    not_before TEXT NOT NULL
) STRICT;

-- Servers that the bot was removed from, and when. Their campaigns are kept for a while.
CREATE TABLE departures (
    guild INTEGER PRIMARY KEY,
    at TEXT NOT NULL
) STRICT;
