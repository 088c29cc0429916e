-- What each entry's user was at the table. `bot.upgrade` fills these in, and rewrites the records and the events.
ALTER TABLE log ADD made_as TEXT NOT NULL DEFAULT '';
ALTER TABLE log ADD own_pc INTEGER NOT NULL DEFAULT 0;

-- It repeats the campaign's setting, so that a pause or a refusal is worded without loading anything.
ALTER TABLE campaigns ADD language TEXT NOT NULL DEFAULT 'en';

DROP TRIGGER note_landmarks;
DROP VIEW landmarks_in_log;
DROP TABLE landmarks;

-- An erasure that was still to be cleared from the file has no time, so it counts as overdue.
UPDATE meta SET key = 'erased-at', value = 0 WHERE key = 'rebuild owed';

-- An entry's texts as a search compares them. It is written with the row, so erased words leave it at once.
ALTER TABLE log ADD words TEXT NOT NULL DEFAULT '';
