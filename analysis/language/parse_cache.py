"""Parses kept on disk by model and text. Any number of processes may share the file."""

import hashlib
import sqlite3
from collections.abc import Iterable, Mapping
from pathlib import Path

import orjson

from analysis.language.parse import Row

Sentences = list[list[Row]]


class ParseCache:
    """Holds digests of the texts, and the words of their parses."""

    def __init__(self, folder: Path, model: str) -> None:
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        self._model = model
        self._database = sqlite3.connect(folder / "parses.sqlite3", timeout=120)
        self._database.execute("CREATE TABLE IF NOT EXISTS parse (key BLOB PRIMARY KEY, rows BLOB)")

    def get(self, texts: Iterable[str]) -> dict[str, Sentences]:
        query = "SELECT rows FROM parse WHERE key = ?"
        return {
            text: orjson.loads(rows)
            for text in texts
            for (rows,) in self._database.execute(query, (self._key(text),)).fetchall()
        }

    def put(self, parses: Mapping[str, Sentences]) -> None:
        with self._database:
            self._database.executemany(
                "INSERT OR IGNORE INTO parse VALUES (?, ?)",
                [(self._key(text), orjson.dumps(rows)) for text, rows in parses.items()],
            )

    def close(self) -> None:
        self._database.close()

    def _key(self, text: str) -> bytes:
        return hashlib.sha256(f"{self._model}\n{text}".encode()).digest()
