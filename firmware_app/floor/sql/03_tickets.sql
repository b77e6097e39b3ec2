-- Tickets. Whoever locks an open ticket's row first has it, and a cabinet's hold never lapses by itself:
-- the cabinet may have given credit for it just before it lost power.

SET LOCAL search_path = floor_books;

-- Why a ticket cannot be taken, or '' if it can.
CREATE FUNCTION objection(ticket tickets) RETURNS text LANGUAGE sql AS $$
    SELECT CASE
        WHEN ticket.number IS NULL THEN 'it is unknown'
        WHEN ticket.state = 'redeemed' THEN 'it was redeemed'
        WHEN ticket.state = 'held' THEN 'it is held'
        WHEN ticket.state = 'expired' OR ticket.expires_at <= now() THEN 'it has expired'
        -- The rest of that journal may tell that it was redeemed while the cabinet stood alone.
        WHEN (SELECT is_behind AND retired_at IS NULL FROM journals WHERE id = ticket.issuer)
            THEN 'its cabinet is still catching up'
        ELSE ''
    END
$$;

CREATE FUNCTION move_ticket(journal_ integer, move jsonb) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    number_ text := move->>'number';
    claim_ bigint := move->'claim';
    ticket tickets;
    ours boolean;
    why text;
BEGIN
    SELECT * INTO ticket FROM tickets WHERE number = number_ FOR UPDATE;
    ours := ticket.state = 'held' AND ticket.taker = journal_ AND ticket.claim = claim_;
    CASE move->>'fate'
    WHEN 'issued' THEN
        INSERT INTO tickets (number, cents, issuer, expires_at)
        VALUES (number_, (move->'cents')::bigint, journal_, now() + (move->'days')::integer * interval '24 hours')
        ON CONFLICT (number) DO UPDATE SET issuer = journal_, expires_at = excluded.expires_at
        WHERE tickets.issuer IS NULL;
        IF NOT FOUND THEN
            why := 'was printed with a number that the floor already has';
        END IF;
    WHEN 'asked' THEN
        INSERT INTO claims
        SELECT journal_, claim_, CASE answer WHEN '' THEN ticket.cents ELSE 0 END, answer
        FROM objection(ticket) AS answer;
        UPDATE tickets SET state = 'held', taker = journal_, claim = claim_, taken_at = now()
        WHERE number = number_ AND objection(ticket) = '';
    WHEN 'released' THEN
        UPDATE tickets SET state = 'open', taker = NULL, claim = NULL, taken_at = NULL WHERE number = number_ AND ours;
    WHEN 'redeemed' THEN
        UPDATE tickets SET state = 'redeemed', taker = journal_, taken_at = now()
        WHERE number = number_ AND (ours OR (state IN ('open', 'expired') AND issuer = journal_));
        IF NOT FOUND THEN
            why := 'was redeemed here without the floor''s consent';
            -- The credit has been given all the same, so nobody else may be paid for it.
            INSERT INTO tickets (number, cents, expires_at, state, taker, taken_at)
            VALUES (number_, (move->'cents')::bigint, now(), 'redeemed', journal_, now())
            ON CONFLICT (number) DO UPDATE SET state = 'redeemed', taker = journal_, taken_at = now()
            WHERE tickets.state <> 'redeemed';
        END IF;
    WHEN 'expired' THEN
        UPDATE tickets SET state = 'expired' WHERE number = number_ AND state = 'open' AND issuer = journal_;
    END CASE;
    -- What a cabinet has done cannot be refused, or nothing after it would ever be counted.
    IF why IS NOT NULL THEN
        INSERT INTO alarms VALUES (journal_, NULL, now(), 'ticket-conflict', format(
            'the ticket ending %s, for %s, %s', right(number_, 4), in_money((move->'cents')::bigint), why));
    END IF;
END $$;

-- Either the sum to pay, or 0 and why not. `despite_hold` is for a ticket whose cabinet will never report again.
CREATE FUNCTION floor.cash_ticket(number_ text, cashier_ text, despite_hold boolean, OUT cents bigint, OUT why text)
LANGUAGE plpgsql SECURITY DEFINER SET search_path = floor_books, pg_temp AS $$
DECLARE
    ticket tickets;
BEGIN
    SELECT * INTO ticket FROM tickets WHERE number = number_ FOR UPDATE;
    why := CASE WHEN despite_hold AND ticket.state = 'held' THEN '' ELSE objection(ticket) END;
    cents := CASE why WHEN '' THEN ticket.cents ELSE 0 END;
    IF why = '' THEN
        UPDATE tickets SET state = 'redeemed', cashier = format('%s (%s)', cashier_, session_user), taken_at = now()
        WHERE number = number_;
    ELSIF ticket.state IN ('held', 'redeemed') THEN
        why := format('%s by %s, for %s, at %s', why,
            coalesce('cashier ' || ticket.cashier, (SELECT 'cabinet ' || table_id FROM journals WHERE id = ticket.taker)),
            in_money(ticket.cents), to_char(ticket.taken_at, 'YYYY-MM-DD HH24:MI:SS TZ'));
    END IF;
END $$;
REVOKE ALL ON FUNCTION floor.cash_ticket FROM PUBLIC;
