"""Prints the public Python names, the commands and flags, and the Celery tasks of a build, as JSON.

Given the path of such a list, it prints what this build lacks of it.
A release's own Python runs this file, so it imports nothing from the tests.
"""

import ast
import inspect
import io
import json
import re
import sys
from contextlib import redirect_stdout, suppress
from importlib import import_module, metadata
from importlib.util import find_spec
from pathlib import Path

import django

# A release that does not have one of these modules yet is frozen without it.
PUBLIC_MODULES = (
    "config.asgi",
    "config.celery",
    "events.chain",
    "games.catalog",
    "games.catalog.lords_of_color.bots",
    "games.engine.dice",
    "games.engine.game",
    "games.engine.memory",
    "games.engine.shapes",
    "games.engine.verifier",
    "games.testing",
    "games.testing.play",
)


def assigned(tree):
    return [node for node in ast.walk(tree) if isinstance(getattr(node, "ctx", None), ast.Store)]


def defined_names(body):
    """Yield the names that a module or class body defines, and `Class.attribute` for its classes."""
    for statement in body:
        if isinstance(statement, ast.Assign | ast.AnnAssign):
            targets = statement.targets if isinstance(statement, ast.Assign) else [statement.target]
            yield from (node.id for each in targets for node in assigned(each) if isinstance(node, ast.Name))
        elif isinstance(statement, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            yield statement.name
        if isinstance(statement, ast.ClassDef):
            yield from (f"{statement.name}.{name}" for name in class_attributes(statement))


def class_attributes(definition):
    """The names in a class's body, and those that its methods set on `self`."""
    on_self = [ast.unparse(node) for node in assigned(definition) if isinstance(node, ast.Attribute)]
    return {*defined_names(definition.body)} | {
        name.removeprefix("self.") for name in on_self if re.fullmatch(r"self\.\w+", name)
    }


def python_names(module):
    imported = import_module(module)
    names = [*defined_names(ast.parse(inspect.getsource(imported)).body), *getattr(imported, "__all__", ())]
    return sorted({name for name in names if not name.startswith("_") and "._" not in name})


def help_text(*command):
    """Calls the `tabletop` program in this process, because starting it for each command is slow."""
    [program] = metadata.entry_points(group="console_scripts", name="tabletop")
    sys.argv = ["tabletop", *command, "--help"]
    with redirect_stdout(io.StringIO()) as printed, suppress(SystemExit):
        program.load()()
    return printed.getvalue()


def flags(command):
    options = re.findall(r"^  (-.*?)(?:  |$)", help_text(command), re.MULTILINE)
    return sorted(flag for option in options for flag in re.findall(r"(?:^|, )(-[\w-]+)", option))


def commands():
    # The short help leaves out `migrate`, which the manual shows.
    names = {"migrate", *re.findall(r"^  ([a-z-]+)  ", help_text(), re.MULTILINE)}
    return {name: flags(name) for name in sorted(names)}


def tasks():
    app = import_module("config.celery").app
    django.setup()
    app.loader.import_default_modules()
    return sorted(name for name in app.tasks if not name.startswith("celery."))


def exists(module, name):
    """The name may have moved, as long as the module imports it or the class inherits it."""
    name, _, attribute = name.partition(".")
    try:
        found = getattr(import_module(module), name)
    except (ImportError, AttributeError):
        return False
    if not attribute or hasattr(found, attribute):
        return True
    # A field without a default is no attribute of its class, and neither is what `__init__` sets.
    bases = (base for base in found.__mro__ if base.__module__.startswith(("games.", "events.")))
    return any(attribute in class_attributes(ast.parse(inspect.getsource(base)).body[0]) for base in bases)


def all_names():
    python = {module: python_names(module) for module in PUBLIC_MODULES if find_spec(module)}
    return {"python": python, "commands": commands(), "tasks": tasks()}


def missing_names(released):
    return {
        "commands": [
            f"{command} {flag}"
            for command, old_flags in released["commands"].items()
            for flag in sorted(set(old_flags) - set(flags(command)))
        ],
        "tasks": sorted(set(released["tasks"]) - set(tasks())),
        "python": [
            f"{module}.{name}"
            for module, names in released["python"].items()
            for name in names
            if not exists(module, name)
        ],
    }


if __name__ == "__main__":
    released = json.loads(Path(sys.argv[1]).read_bytes()) if sys.argv[1:] else None
    print(json.dumps(missing_names(released) if released else all_names()))
