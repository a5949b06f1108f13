"""Change My View posts, as a stream, from the sampled threads or from ConvoKit's full corpus."""

import codecs
import tarfile
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path

from pydantic import AliasChoices, BaseModel, Field, ValidationError

from argframe.data.files import File, describe_first_error, find_file
from argframe.errors import InputError
from argframe.records import Record
from argframe.row_counts import RowCounts


class Post(Record):
    id: str
    thread: str
    text: str
    """Markdown, as it was posted."""


class _RawPost(BaseModel):
    """The only fields that are read, under the names of either corpus. The author is not among them."""

    id: str
    thread: str | None = Field(validation_alias=AliasChoices("conversation_id", "root", "link_id"))
    text: str | None = Field(validation_alias=AliasChoices("text", "body"))


def read_posts(source: Path, row_counts: RowCounts) -> Iterator[Post]:
    file = find_file(source, "*.tar.bz2", "utterances.jsonl")
    seen_ids: set[str] = set()
    for line in _read_lines(file):
        row_counts.read += 1
        text = (line.text or "").strip()
        if not text:
            row_counts.record_dropped("null or empty post")
        elif text in ("[deleted]", "[removed]"):
            row_counts.record_dropped("deleted or removed post")
        elif line.id in seen_ids:
            row_counts.record_dropped("repeated post")
        else:
            seen_ids.add(line.id)
            # An opening post links to no thread. Its replies link to its id, with Reddit's prefix.
            yield Post(id=line.id, thread=(line.thread or line.id).removeprefix("t3_"), text=text)
    if not seen_ids:
        raise InputError(
            f"{file}: holds no post with a text. Give ConvoKit's utterances.jsonl, "
            "or a .tar.bz2 of threads with _delta_ in their names."
        )


def _read_lines(file: File) -> Iterator[_RawPost]:
    try:
        with file.open("rb") as stream:
            if not file.name.endswith(".tar.bz2"):
                yield from _parse_lines(stream, str(file))
                return
            with tarfile.open(fileobj=stream, mode="r:bz2") as archive:
                for member in archive:
                    # The other threads were sampled for their insults.
                    name = member.name.rpartition("/")[2]
                    if "_delta_" in name and name[0] != "." and (thread := archive.extractfile(member)):
                        yield from _parse_lines(thread, f"{file}/{member.name}")
    except (tarfile.TarError, zipfile.BadZipFile, zlib.error, EOFError, OSError) as error:
        raise InputError(f"{file}: cannot be read to its end ({error}). Download it again.") from error


def _parse_lines(lines: Iterable[bytes], name: str) -> Iterator[_RawPost]:
    for number, line in enumerate(lines, start=1):
        if content := line.removeprefix(codecs.BOM_UTF8).strip():
            try:
                yield _RawPost.model_validate_json(content)
            except ValidationError as error:
                raise InputError(
                    f"{name}, line {number}: not a post ({describe_first_error(error)}). "
                    "Write one UTF-8 JSON object a line, with id, conversation_id and text."
                ) from error
