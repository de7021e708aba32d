"""Game distributions that Python finds through a folder on its path, with no build or install."""

from games.scaffold.command import write_package
from games.scaffold.names import Names


def add_entry_point(site, distribution, value):
    folder = site / f"{distribution.replace('-', '_')}-1.0.dist-info"
    folder.mkdir(parents=True)
    (folder / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {distribution}\nVersion: 1.0\n")
    (folder / "entry_points.txt").write_text(f"[rainbow_tabletop.games]\ngames = {value}\n")


def add_game(site, package, id=None, changes=""):
    """Add the game that `new-game` writes, and return its folder. `changes` is added to its __init__.py."""
    project = site / f"{package}-project"
    write_package(Names(package.title(), id or package, package), project)
    folder = (project / "src" / package).rename(site / package)
    with (folder / "__init__.py").open("a") as file:
        file.write(changes)
    add_entry_point(site, f"{package}-game", f"{package}:GAMES")
    return folder
