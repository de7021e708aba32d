"""Fills a store quickly, by SQL."""


def copy_match(database, match, first, last, players="player"):
    """Store copies of a match's projections. The id of copy n is md5(n)."""
    numbers, id = f"generate_series({first}, {last}) n", "md5(n::text)::uuid"
    database.execute(
        f"""
        INSERT INTO games_match SELECT copy.* FROM games_match m, {numbers},
            jsonb_populate_record(m, jsonb_build_object('id', {id})) copy WHERE m.id = '{match}';
        INSERT INTO games_member ("match", player, has_resigned)
            SELECT {id}, {players}, false FROM games_member, {numbers} WHERE "match" = '{match}';
        INSERT INTO games_invite ("match", code) SELECT {id}, n FROM {numbers};
        ANALYZE
        """
    )
