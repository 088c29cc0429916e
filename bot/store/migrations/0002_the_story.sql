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
