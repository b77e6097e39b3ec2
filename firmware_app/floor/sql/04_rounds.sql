-- Finished rounds, and what is later added to their bets.

SET LOCAL search_path = floor_books;

CREATE FUNCTION add_to_day(table_ text, at timestamptz, rounds_ integer, voids_ integer, handle_ bigint, win_ bigint)
RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO days AS d VALUES (table_, at::date, rounds_, voids_, handle_, win_)
    ON CONFLICT (table_id, day) DO UPDATE
    SET rounds = d.rounds + rounds_, voids = d.voids + voids_, handle = d.handle + handle_, win = d.win + win_;
END $$;

CREATE FUNCTION add_round(book journals, at timestamptz, item jsonb) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    number bigint := item->'round';
    result jsonb := nullif(item->'result', 'null');
    staked bigint;
    won bigint;
BEGIN
    INSERT INTO rounds VALUES (book.id, number, book.table_id, at, item->>'game', result, item->>'void_reason');
    WITH placed AS (
        INSERT INTO bets
        SELECT book.id, number, position, (bet->>0)::integer, bet->>1, (bet->>2)::bigint, (bet->>3)::bigint
        FROM jsonb_array_elements(item->'bets') WITH ORDINALITY AS b (bet, position)
        RETURNING stake, net
    )
    SELECT coalesce(sum(stake), 0), coalesce(-sum(net), 0) INTO staked, won FROM placed WHERE result IS NOT NULL;
    PERFORM add_to_day(book.table_id, at, (result IS NOT NULL)::integer, (result IS NULL)::integer, staked, won);
END $$;

-- It counts in the day of its round, so that the days always add up to the bets.
CREATE FUNCTION amend(book journals, at timestamptz, item jsonb) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    number bigint := item->'round';
    seat_ integer := item->'seat';
    cents bigint := item->'cents';
BEGIN
    INSERT INTO amendments
    VALUES (book.id, number, at, seat_, item->>'bet', item->>'kind', cents, item->>'reason', item->>'user');
    UPDATE bets SET net = coalesce(net, 0) + cents
    WHERE journal = book.id AND round = number AND position = (
        SELECT min(position) FROM bets WHERE journal = book.id AND round = number AND seat = seat_ AND bet = item->>'bet'
    );
    PERFORM add_to_day(book.table_id, ended_at, 0, 0, 0, -cents) FROM rounds WHERE journal = book.id AND round = number;
END $$;
