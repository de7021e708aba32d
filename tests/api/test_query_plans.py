"""A move's hand-written statements read no whole table, so their cost does not follow the store's size."""

import pytest
from django.db import connection

from tests.client import ok

COPIES = 5000
NEW_ID, NEW_TEXT = "md5(number::text)::uuid", "md5(number::text)"
# For each table that a move reads, the columns in which the copies of a row must differ.
UNIQUE = {
    "games_match": f"'id', {NEW_ID}",
    "games_invite": f"'match', {NEW_ID}, 'code', number::text",
    "games_member": f"'match', {NEW_ID}",
    "api_player": f"'id', {NEW_ID}",
    "api_token": f"'id', {NEW_ID}, 'digest', {NEW_TEXT}",
    "api_share": f"'id', {NEW_ID}, 'match', {NEW_ID}, 'digest', {NEW_TEXT}",
    "api_matchdetails": f"'match', {NEW_ID}",
}


@pytest.fixture
def statements(ada, bo):
    """Those of one move, each with its parameters."""
    path = ada.begin("rainboard", bo)
    ada.share(path)
    ok(ada.request("PATCH", path, {"title": "A title"}))
    mover = ada if ada.legal_moves(path) else bo
    move, made = mover.legal_moves(path)[0], []

    def record(execute, sql, parameters, many, context):
        if not many:
            made.append((sql, parameters))
        return execute(sql, parameters, many, context)

    with connection.execute_wrapper(record):
        ok(mover.post(f"{path}/moves", move, key="k"))
    return made


def enlarge_store(cursor):
    """PostgreSQL rightly reads a small table whole."""
    for table, unique in UNIQUE.items():
        cursor.execute(f"""
            INSERT INTO {table} SELECT copied.*
            FROM (SELECT original FROM {table} original LIMIT 1) AS one,
                generate_series(1, {COPIES}) AS number,
                jsonb_populate_record(original, jsonb_build_object({unique})) AS copied
        """)
        cursor.execute(f"ANALYZE {table}")


def test_a_move_finds_every_row_through_an_index(statements):
    explain, scan = "EXPLAIN QUERY PLAN", "SCAN"
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            explain, scan = "EXPLAIN", "Seq Scan"
            enlarge_store(cursor)
        plans = [cursor.execute(f"{explain} {sql}", values).fetchall() for sql, values in statements]
    assert len(plans) == 2
    assert [row[-1] for plan in plans for row in plan if scan in row[-1]] == []
