"""The state from which an interrupted training resumes."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch


@dataclass(frozen=True)
class Checkpoints:
    directory: Path
    """Specific to one combination of settings, data and code: any checkpoint in it is resumed."""
    every_seconds: float

    def load_state(self) -> dict[str, Any] | None:
        latest = self.directory / "latest.pt"
        return torch.load(latest, map_location="cpu", weights_only=True) if latest.exists() else None

    def save_state(self, state: dict[str, Any]) -> None:
        """Replace the checkpoint atomically, so that a killed process leaves the old or the new one."""
        self.directory.mkdir(parents=True, exist_ok=True)
        partial = self.directory / "partial.pt"
        # A superseded job may still have this file open, so its inode must not be reused.
        partial.unlink(missing_ok=True)
        try:
            with partial.open("wb") as file:
                torch.save(state, file)
                file.flush()
                os.fsync(file.fileno())
            partial.replace(self.directory / "latest.pt")
        finally:
            # On a full disk, this frees the space in which the job logs its failure.
            partial.unlink(missing_ok=True)
