"""Saves the exports of simulated matches."""

from pathlib import Path

from games.simulation import SimulationError


class LogFolder:
    """Files are named like `rainboard-007.json`. It refuses a folder that already has logs of this game."""

    def __init__(self, folder: Path, game: str, matches: int) -> None:
        self.folder, self.game, self.digits = folder, game, len(str(matches))
        try:
            folder.mkdir(parents=True, exist_ok=True)
            existing = min(folder.glob(f"{game}-[0-9]*.json"), default=None)
        except OSError as error:
            raise SimulationError(f"Can't make the folder {folder}: {error.strerror}.") from None
        if existing:
            raise SimulationError(f"{existing} already exists. Choose another folder for --logs.")

    def save(self, number: int, export: bytes) -> None:
        file = self.folder / f"{self.game}-{number:0{self.digits}}.json"
        # Renamed once it is complete, so that Ctrl-C or a full disk leaves no half export.
        partial = file.with_suffix(".partial")
        try:
            try:
                partial.write_bytes(export)
                partial.replace(file)
            finally:
                partial.unlink(missing_ok=True)
        except OSError as error:
            raise SimulationError(f"Can't write {file}: {error.strerror}.") from None
