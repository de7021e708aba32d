"""Reads every table at one instant, and loads the tables into an empty store."""

from collections import Counter
from collections.abc import Generator, Iterable, Iterator
from contextlib import contextmanager

from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.core.management.color import no_style
from django.core.management.commands import migrate
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import BinaryField, Field, Max, Model, QuerySet, TextField
from django.db.models.functions import Length
from django.utils import timezone
from django.utils.crypto import salted_hmac

from config.backups.file import FORMAT, BadBackup, Header, Row, Table
from events.transactions import disable_idle_timeout

# Django's own tables are left out. They hold no accounts, because staff are players.
OUR_APPS = ("events", "games", "api")
# A server that was only started has written to these tables, and its store still counts as empty.
WRITTEN_AT_START = {"games.downtime", "api.signingkey"}
MAX_BATCH_ROWS = 1000
MAX_BATCH_BYTES = 4 * 2**20
BAD_ROW_ERRORS = (KeyError, TypeError, ValueError, OverflowError, ValidationError, DataError, IntegrityError)


def key_check() -> str:
    """A fingerprint that shows whether two stores share a secret key, without revealing the key."""
    return salted_hmac("backup", "key check", algorithm="sha256").hexdigest()[:16]


def schema_of(executor: MigrationExecutor) -> dict[str, str]:
    """The last migration applied of each of our apps."""
    return dict(sorted(node for node in executor.loader.applied_migrations if node[0] in OUR_APPS))


def models_at(executor: MigrationExecutor, schema: dict[str, str]) -> list[type[Model]]:
    if any(node not in executor.loader.graph.nodes for node in schema.items()):
        raise BadBackup("it comes from another version of Rainbow Tabletop, probably a newer one")
    apps = executor.loader.project_state(list(schema.items())).apps
    return [model for model in apps.get_models() if model._meta.app_label in OUR_APPS]


def dump(counts: Counter[str]) -> tuple[Header, Generator[Table | Row]]:
    executor = MigrationExecutor(connection)
    schema = schema_of(executor)
    if "events" not in schema:
        raise BadBackup("the database holds no Rainbow Tabletop store")
    header = Header(
        backup="rainbow-tabletop",
        format=FORMAT,
        made_at=timezone.now(),
        migrations=schema,
        key_check=key_check(),
    )
    return header, rows_of(models_at(executor, schema), counts)


def rows_of(models: list[type[Model]], counts: Counter[str]) -> Generator[Table | Row]:
    for model in models:
        name, columns = model._meta.label_lower, [field.attname for field in model._meta.concrete_fields]
        yield Table(table=name, columns=columns)
        for row in QuerySet(model).order_by().values_list(*columns).iterator(rows_per_fetch(model)):
            counts[name] += 1
            yield list(row)


def rows_per_fetch(model: type[Model]) -> int:
    """As many of the table's largest rows as fit in a batch."""
    fields = [field for field in model._meta.concrete_fields if isinstance(field, TextField | BinaryField)]
    longest = QuerySet(model).aggregate(**{f"max_{f.name}": Max(Length(f.name)) for f in fields})
    row_bytes = sum(length or 0 for length in longest.values())
    return min(MAX_BATCH_ROWS, 1 + MAX_BATCH_BYTES // (1 + row_bytes))


def load(header: Header, body: Iterable[Table | Row], counts: Counter[str]) -> None:
    """Load all rows or none. The tables are made as they were at the backup, and migrated afterwards."""
    executor = MigrationExecutor(connection)
    models = models_at(executor, header.migrations)
    present = schema_of(executor)
    tables = [
        model for model in models_at(executor, present) if model._meta.label_lower not in WRITTEN_AT_START
    ]
    if any(QuerySet(model).exists() for model in tables):
        raise BadBackup("the store is not empty. Restore into a new database or data folder")
    if any(name > header.migrations.get(app, name) for app, name in present.items()):
        raise BadBackup("the store is newer than the backup. Restore into a new database or data folder")
    with single_transaction(executor):
        executor.migrate(list(header.migrations.items()))
        insert_all(models, body, counts)
        # Django's own command, since ours would wait for the lock that the caller holds.
        call_command(migrate.Command(), verbosity=0, interactive=False)


@contextmanager
def single_transaction(executor: MigrationExecutor) -> Iterator[None]:
    """Covers the migrations too, so that a disk that fills at any point leaves the store as it was."""
    plan = executor.migration_plan(executor.loader.graph.leaf_nodes())
    if connection.vendor == "postgresql" and not all(migration.atomic for migration, _ in plan):
        # PostgreSQL refuses to build an index concurrently inside a transaction.
        yield
        return
    # SQLite migrates only with its foreign key checks off, and can't turn them off inside a transaction.
    with connection.constraint_checks_disabled(), transaction.atomic():
        yield


def insert_all(models: list[type[Model]], body: Iterable[Table | Row], counts: Counter[str]) -> None:
    try:
        with transaction.atomic(), connection.cursor() as cursor:
            disable_idle_timeout()
            by_name = {model._meta.label_lower: model for model in models}
            for name in WRITTEN_AT_START & by_name.keys():
                QuerySet(by_name[name]).delete()
            for table, rows in batches(body):
                insert(by_name[table.table], table.columns, rows)
                counts[table.table] += len(rows)
            for statement in connection.ops.sequence_reset_sql(no_style(), models):
                cursor.execute(statement)
            connection.check_constraints()
    except BAD_ROW_ERRORS as error:
        raise BadBackup("it is damaged: a row does not fit its table") from error


def batches(body: Iterable[Table | Row]) -> Iterator[tuple[Table, list[Row]]]:
    table, rows, size = Table(table="", columns=[]), list[Row](), 0
    for item in body:
        if rows and (isinstance(item, Table) or len(rows) == MAX_BATCH_ROWS or size >= MAX_BATCH_BYTES):
            yield table, rows
            rows, size = [], 0
        if isinstance(item, Table):
            table = item
        else:
            rows.append(item)
            size += len(repr(item))
    if rows:
        yield table, rows


def insert(model: type[Model], columns: list[str], rows: list[Row]) -> None:
    """Plain SQL, because the ORM would overwrite `auto_now` fields."""
    by_name: dict[str, Field[object, object]] = {
        field.attname: field for field in model._meta.concrete_fields
    }
    fields = [by_name[column] for column in columns]
    quote, database = connection.ops.quote_name, transaction.get_connection()
    names = ", ".join(quote(str(field.column)) for field in fields)
    values = [
        [
            field.get_db_prep_save(field.to_python(cell), database)
            for field, cell in zip(fields, row, strict=True)
        ]
        for row in rows
    ]
    with connection.cursor() as cursor:
        placeholders = ", ".join(["%s"] * len(fields))
        cursor.executemany(
            f"INSERT INTO {quote(model._meta.db_table)} ({names}) VALUES ({placeholders})", values
        )
