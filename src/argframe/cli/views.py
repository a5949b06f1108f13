"""Format records for a terminal."""

import os
import textwrap
from collections.abc import Iterable, Iterator
from itertools import groupby, islice

from pydantic import BaseModel
from typer import style

from argframe.apply.records import Candidate, Classified, Concluded, Detected, Judged, Reframed
from argframe.cli.screen import escape_control_characters
from argframe.reframing.edits import Alternative, split_diff
from argframe.reframing.suggestions import DetectedSpan

SHARES_INDENT = " " * 11
SHOWN_FRAME_COUNT = 3


def format_conclusions(results: Iterable[Concluded], explain: bool) -> Iterator[str]:
    for (topic, premise), group in groupby(results, lambda result: (result.topic, result.premise)):
        yield f"{_style_text(topic, bold=True)}: {escape_control_characters(premise)}"
        for result in group:
            heading = _style_text(_format_frame_heading(result), "cyan")
            yield f"  {heading}{escape_control_characters(result.conclusion)}"
            yield from (_style_text(f"    {note}", "yellow") for note in result.notes)
            if explain:
                yield from map(_format_candidate, result.candidates)


def format_classifications(results: Iterable[Classified]) -> Iterator[str]:
    for result in results:
        yield escape_control_characters(result.text)
        for name, probability in islice(result.probabilities.items(), SHOWN_FRAME_COUNT):
            yield f"  {probability:4.0%}  {_style_text(name, 'cyan')}"


def format_detections(results: Iterable[Detected]) -> Iterator[str]:
    for result in results:
        pieces, position = [], 0
        for span in result.spans:
            pieces += [
                _style_text(result.text[position : span.start]),
                _style_text(f"[[{span.text}]]", "red"),
            ]
            position = span.end
        yield "".join([*pieces, _style_text(result.text[position:])])
        yield from map(_format_span, result.spans)
        yield from (_style_text(f"  {note}", "yellow") for note in result.notes)


def format_reframings(results: Iterable[Reframed], explain: bool = False) -> Iterator[str]:
    styles = {"same": ("{}", None), "removed": ("[-{}-]", "red"), "added": ("{{+{}+}}", "green")}
    for result in results:
        pieces = ((*styles[kind], text) for kind, text in split_diff(result.text, result.edits))
        yield "".join(_style_text(template.format(text), colour) for template, colour, text in pieces)
        for suggestion in result.suggestions if explain else ():
            yield _format_span(suggestion)
            yield from map(_format_alternative, suggestion.alternatives)
        yield from (_style_text(f"  {note}", "yellow") for note in result.notes)


def format_verdicts(results: Iterable[Judged]) -> Iterator[str]:
    for result in results:
        verdicts = {"valid": (result.valid, result.validity), "novel": (result.novel, result.novelty)}
        labels = (
            _style_text(f"{name if is_true else f'not {name}':>9} {score:.2f}", "green" if is_true else "red")
            for name, (is_true, score) in verdicts.items()
            if score is not None
        )
        yield "  ".join([*labels, escape_control_characters(result.conclusion)])
        yield from (_style_text(f"  {note}", "yellow") for note in result.notes)


def format_records(records: Iterable[BaseModel]) -> Iterator[str]:
    for record in records:
        for name, value in record.model_dump(mode="json").items():
            text = "" if value is None else str(value)
            yield f"{_style_text(name, 'cyan')}: {escape_control_characters(text)}"
        yield ""


def _format_frame_heading(result: Concluded) -> str:
    if result.frame is None:
        return ""
    if result.frame_fit is not None:
        return f"{result.generic_frame} (fit {result.frame_fit:.0%}): "
    if result.frame.lower() == str(result.generic_frame).lower():
        return f"{result.generic_frame}: "
    return f"{result.frame} (maps to {result.generic_frame}): "


def _format_candidate(candidate: Candidate) -> str:
    largest_first = sorted(candidate.shares.items(), key=lambda share: -abs(share[1]))
    shares = "  ".join(f"{name}={share:+.3f}" for name, share in largest_first)
    block = textwrap.indent(textwrap.fill(shares, 88), SHARES_INDENT)
    heading = f"   {candidate.merit:6.3f}  {escape_control_characters(candidate.text)}"
    return f"{heading}\n{_style_text(block, 'bright_black')}"


def _format_span(span: DetectedSpan) -> str:
    score = "" if span.score is None else f" {span.score:.2f}"
    return f"  {_style_text(span.text, bold=True)}: {span.category}{score}"


def _format_alternative(alternative: Alternative) -> str:
    scores = {"acceptability": alternative.acceptability, "loadedness": alternative.loadedness}
    details = [f"{name} {score:.2f}" for name, score in scores.items() if score is not None]
    details += [] if alternative.is_safe else ["not safe"]
    wording = _style_text(alternative.text or "(delete)", "green" if alternative.is_safe else None)
    return f"    {wording}  {_style_text(', '.join(details), 'bright_black')}"


def _style_text(text: str, colour: str | None = None, bold: bool | None = None) -> str:
    escaped = escape_control_characters(text)
    is_plain = os.environ.get("NO_COLOR") or not (colour or bold)
    return escaped if is_plain else style(escaped, fg=colour, bold=bold)
