-- For reporting tools: see docs/floor.md. Amounts are in money, and no view has a ticket's whole number.

SET LOCAL search_path = floor_books;

CREATE VIEW floor.pit AS
SELECT t.id AS table_id, t.game,
    CASE WHEN t.last_contact > now() - interval '15 seconds' THEN t.state ELSE 'no contact' END AS state,
    t.round, t.last_contact,
    (
        SELECT count(*) FROM rounds r
        WHERE r.table_id = t.id AND r.ended_at > now() - interval '1 hour' AND r.result IS NOT NULL
    ) AS rounds_an_hour,
    coalesce(d.handle, 0) * 0.01 AS handle, coalesce(d.win, 0) * 0.01 AS win, t.open_alarms
FROM tables t LEFT JOIN days d ON d.table_id = t.id AND d.day = current_date;

CREATE VIEW floor.days AS
SELECT table_id, day, rounds, voids, handle * 0.01 AS handle, win * 0.01 AS win FROM days;

CREATE VIEW floor.rounds AS
SELECT r.table_id, r.journal, r.round, r.ended_at, r.game,
    CASE WHEN r.result IS NULL THEN 'void' ELSE 'settled' END AS status, r.result, r.void_reason, b.handle, b.win
FROM rounds r, LATERAL (
    SELECT coalesce(sum(stake), 0) * 0.01 AS handle, coalesce(-sum(net), 0) * 0.01 AS win FROM bets
    WHERE journal = r.journal AND round = r.round AND r.result IS NOT NULL
) b;

CREATE VIEW floor.bets AS
SELECT r.table_id, journal, round, r.ended_at, b.seat, b.bet, b.stake * 0.01 AS stake, b.net * 0.01 AS net
FROM bets b JOIN rounds r USING (journal, round) WHERE r.result IS NOT NULL;

CREATE VIEW floor.amendments AS
SELECT j.table_id, a.journal, a.round, a.at, a.seat, a.bet, a.kind, a.cents * 0.01 AS amount, a.reason, a.made_by
FROM amendments a JOIN journals j ON j.id = a.journal;

CREATE VIEW floor.alarms AS
SELECT j.table_id, a.journal, a.round, a.at, a.code, a.detail FROM alarms a JOIN journals j ON j.id = a.journal;

CREATE VIEW floor.meters AS
SELECT id AS meter, seed * 0.01 AS seed, level * 0.01 AS level FROM levels;

CREATE VIEW floor.meter_ledger AS
SELECT l.id AS entry, l.at, l.meter, l.kind, l.cents * 0.01 AS amount, l.level * 0.01 AS level,
    j.table_id, l.journal, l.round, l.note
FROM ledger l LEFT JOIN journals j ON j.id = l.journal;

CREATE VIEW floor.meter_reconciliation AS
SELECT m.id AS meter,
    coalesce(sum(l.cents) FILTER (WHERE l.kind IN ('seed', 'top-up')), 0) * 0.01 AS seeded,
    coalesce(sum(l.cents) FILTER (WHERE l.kind = 'contribution'), 0) * 0.01 AS contributed,
    coalesce(-sum(l.cents) FILTER (WHERE l.kind = 'award'), 0) * 0.01 AS awarded,
    coalesce(sum(l.cents) FILTER (WHERE l.kind = 'reversal'), 0) * 0.01 AS reversed,
    coalesce(sum(l.cents) FILTER (WHERE l.kind = 'adjustment'), 0) * 0.01 AS adjusted,
    m.level * 0.01 AS level, (m.level - coalesce(sum(l.cents), 0)) * 0.01 AS discrepancy
FROM levels m LEFT JOIN ledger l ON l.meter = m.id GROUP BY m.id, m.level;

CREATE VIEW floor.tickets AS
SELECT right(t.number, 4) AS ending, t.cents * 0.01 AS amount, issuer.table_id AS issued_by, t.issued_at, t.expires_at,
    CASE WHEN t.state = 'open' AND t.expires_at <= now() THEN 'expired' ELSE t.state END AS state,
    coalesce(t.cashier, taker.table_id) AS taken_by, t.taken_at
FROM tickets t LEFT JOIN journals issuer ON issuer.id = t.issuer LEFT JOIN journals taker ON taker.id = t.taker;

CREATE VIEW floor.journals AS
SELECT table_id, id AS journal, joined_at, retired_at, round AS head_round, head FROM journals;
