from pathlib import Path

from argframe.records import read_records
from argframe.study.designs import KeyEntry
from argframe.study.packets import assign_items, write_packets
from argframe.study.settings import Panel


def main(key: Path, packets: Path, study: str, panel: Panel, seed: int) -> None:
    items = (entry.item for entry in read_records(key, KeyEntry) if entry.side != "both")
    write_packets(packets, study, assign_items(items, panel, seed))
