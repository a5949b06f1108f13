"""The arguments of each stage's script, at a share of the paper's size.

The run's records are repeated with new ids and texts. The models, except for embedders, are tiny and random.
"""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, count, islice
from pathlib import Path
from typing import Any

from argframe import artifacts
from argframe.apply.runs import TrainedRun
from argframe.conclusions.records import GeneratedCandidates
from argframe.data.arguments import Argument
from argframe.data.babe import AnnotatedSentence
from argframe.data.substitutes import RatedTarget
from argframe.io import write_csv
from argframe.records import read_records, write_records
from argframe.text import split_sentences

Stage = tuple[str, int, dict[str, Any]]
"""A script, the number of rows that it reads, and its arguments."""

ARGUMENTS, FRAME_TEXTS, POSTS, PREMISES = 12_000, 20_000, 30_000, 300_000
LABELLED_TEXTS = 40_000
"""Ten times BABE."""
VALIDATION_ROWS = 10_000
"""Ten times the default of `validation_rows`."""
SUBSTITUTES_PER_TARGET = 10
TINY = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 1, "num_attention_heads": 1}


@dataclass(frozen=True)
class Stages:
    run: TrainedRun
    directory: Path
    scale: float

    def list_conclusion_stages(self) -> Iterator[Stage]:
        config, row_count = self.run.config, round(ARGUMENTS * self.scale)
        source = self._replicate_records(artifacts.ARGUMENTS("train"), row_count, "topic", "premise", "frame")
        splits = self._get_outputs("row_counts_file", "train", "dev", "omega", "test")
        yield "split_arguments", row_count, {"source": source, "split": config.split} | splits

        others = [self.run.get_path(artifacts.ARGUMENTS(split)) for split in ("dev", "omega", "test")]
        vectors = {"word_vectors": self.run.get_path(artifacts.BASE_MODEL("word_vectors"))}
        arguments = {"arguments": [source, *others]}
        framed = list(self._get_outputs("train", "dev", "omega", "test").values())
        yield "map_frames", row_count, arguments | vectors | {"framed": framed, "mapping": config.mapping}

        examples = self._get_outputs("row_counts_file", "train", "dev", "test") | {"seed": 0}
        yield "build_stance_examples", row_count, arguments | examples
        yield "build_relatedness_examples", row_count, arguments | vectors | examples

        focus = {"arguments": source, "gruen": config.gruen}
        yield "calibrate_focus", row_count, focus | vectors | self._get_outputs("focus")

        row_count = round(FRAME_TEXTS * self.scale)
        corpus = self._replicate_records(artifacts.FRAME_CORPUS("train"), row_count, "text")
        terms = {
            "corpus": corpus,
            "generator": self.run.get_path(artifacts.BASE_MODEL("generator")),
            "count": "tokens",
        }
        yield "count_frame_terms", row_count, terms | self._get_outputs("table", "top_terms")

        texts = dict.fromkeys(("train_texts", "dev_texts", "test_texts"), corpus)
        yield "build_frame_examples", 3 * row_count, texts | self._get_outputs("train", "dev", "test")

        corpus.write_text(corpus.read_text().replace('"text":', '"sentence":'))
        settings = {"span_agreement": config.span_agreement, "frame_corpus": config.frame_corpus}
        yield "filter_frames", row_count, {"sources": [corpus]} | settings | examples

    def list_reframing_stages(self) -> Iterator[Stage]:
        config, row_count = self.run.config, round(POSTS * self.scale)
        source = self._replicate_records(artifacts.POSTS, row_count)
        source.write_text(source.read_text().replace('"thread":', '"root":'))
        posts = {"source": source, "post_share": 1, "seed": 0}
        yield "clean_posts", row_count, posts | self._get_outputs("row_counts_file", "posts")

        # Each premise is treated as a separate post.
        row_count = round(PREMISES * self.scale)
        texts = self._replicate_records(artifacts.PREMISES, row_count, "text")
        shard = self._get_outputs("output") | {"shard": "1-of-1", "precision": "fp32"}
        model = self._shrink_model(artifacts.CLASSIFIER("unit_classifier"))
        yield (
            "filter_premises",
            row_count,
            {"posts": texts, "model": model, "premises": config.premises} | shard,
        )

        lexicon = {"lexicon": self.run.get_path(artifacts.LEXICON)}
        model = self._shrink_model(artifacts.BASE_MODEL("masked_lm"))
        yield (
            "build_pairs",
            row_count,
            {"premises": texts, "model": model, "pairs": config.pairs} | lexicon | shard,
        )

        pairs = self._replicate_records(artifacts.PAIRS, row_count, "thread", "target")
        splits = self._get_outputs("row_counts_file", "train", "dev") | lexicon
        split = {
            "pairs": pairs,
            "pair_row_counts": self.run.get_path(artifacts.ROW_COUNTS(artifacts.get_stem(artifacts.PAIRS))),
        }
        yield (
            "split_pairs",
            row_count,
            split | splits | self._get_outputs("statistics") | {"dev_share": 0.1, "seed": 0},
        )

        styled = {
            "train_pairs": pairs,
            "dev_pairs": self.run.get_path(artifacts.PAIR_SPLIT("dev")),
            "emotion": "trust",
        }
        yield "build_gst_examples", row_count, styled | splits

    def list_best_stages(self) -> Iterator[Stage]:
        data, get_path = self.run.config.data, self.run.get_path
        examples, row_count = self._get_outputs("train", "dev"), round(ARGUMENTS * self.scale)
        source = self._replicate_records(artifacts.ARGUMENTS("train"), row_count, "topic", "premise")
        inputs = {
            "train_arguments": source,
            "dev_arguments": get_path(artifacts.ARGUMENTS("dev")),
            "key_points": get_path(artifacts.SOURCE(data.key_points)),
        }
        yield "build_conclusion_examples", row_count, inputs | examples | {"seed": 0}

        files = self._get_outputs("conclusions") | {"candidates": self.directory / "candidates.jsonl"}
        pools = (
            GeneratedCandidates(id=row.id, searched=[row.conclusion], sampled=split_sentences(row.premise))
            for row in read_records(source, Argument)
        )
        write_records(files["candidates"], pools)
        yield "ablate_conclusions", row_count, files | {"arguments": source, "system": "best-consensus"}

        row_count = round(LABELLED_TEXTS * self.scale)
        source = self._replicate_records(artifacts.BIAS_MARKS("train"), row_count, "text", "article")
        inputs = {
            "train_sentences": source,
            "dev_sentences": get_path(artifacts.BIAS_MARKS("dev")),
            "supplement": get_path(artifacts.SOURCE("marked_sentences")),
        }
        yield "build_detector_examples", row_count, inputs | examples

        table = self.directory / "babe.csv"
        rows = (
            (row.text, row.article, "biased", str([row.text[start:end] for start, end in row.spans]))
            for row in read_records(source, AnnotatedSentence)
        )
        write_csv(table, ["text", "news_link", "label_bias", "biased_words"], rows)
        splits = {"splits": list(self._get_outputs("train", "dev", "test").values())}
        yield "split_bias_marks", row_count, {"source": table} | splits | self._get_outputs("row_counts_file")

        row_count //= SUBSTITUTES_PER_TARGET
        inputs = {
            "train_targets": self._replicate_records(artifacts.SUBSTITUTES("train"), row_count, "text"),
            "dev_targets": get_path(artifacts.SUBSTITUTES("dev")),
            "supplement": get_path(artifacts.SOURCE("labelled_edits")),
        }
        yield "build_verifier_examples", row_count, inputs | examples | {"seed": 0}

    def list_validation_stages(self) -> Iterator[Stage]:
        config, get_path = self.run.config, self.run.get_path
        row_count = round(VALIDATION_ROWS * self.scale)
        options = self._get_outputs("outcomes") | {"validation_rows": row_count, "precision": "fp32"}

        inputs = {
            "sentences": self._replicate_records(artifacts.BIAS_MARKS("test"), row_count, "text", "article"),
            "lexicon": get_path(artifacts.FEAR_LEXICON),
            "phrases": get_path(artifacts.SOURCE(config.data.phrases)),
            "detector": self._shrink_model(artifacts.DETECTOR),
        }
        yield (
            "validate_finder",
            row_count,
            inputs | options | {"corpus": "bias", "settings": config.best_reframing},
        )

        inputs = {
            "texts": self._replicate_records(artifacts.FRAME_CORPUS("test"), row_count, "text"),
            "model": self._shrink_model(artifacts.FRAME_CLASSIFIER),
        }
        yield "validate_frame_classifier", row_count, inputs | options

        inputs = {
            "key_points": self._write_argkp(row_count),
            "nli": self._shrink_model(artifacts.BASE_MODEL("entailment")),
            "embedder": get_path(artifacts.BASE_MODEL("relatedness_judge")),
            "calibration": get_path(artifacts.JUDGE_CALIBRATION),
        }
        yield "validate_judge", row_count, inputs | options

        targets = self._replicate_records(artifacts.SUBSTITUTES("test"), row_count, "text")
        splits = {"splits": list(self._get_outputs("train", "dev", "test").values())}
        yield "split_substitutes", row_count, {"source": self._write_swords(targets)} | splits

        inputs = {"targets": targets} | self._get_outputs("inputs")
        yield "read_rated_inputs", row_count, inputs | {"validation_rows": row_count}

        inputs = {"targets": targets, "model": self._shrink_model(artifacts.EDIT_VERIFIER)}
        yield "validate_meaning_check", row_count, inputs | options | {"check": "verifier"}

        inputs = {
            "targets": targets,
            "reframings": self._replicate_records(artifacts.REFRAMINGS("rated", "lexrep"), row_count),
            "word_ratings": get_path(artifacts.SOURCE(config.data.word_ratings)),
        }
        yield "validate_edits", row_count, inputs | self._get_outputs("outcomes")

    def list_table_stages(self) -> Iterator[Stage]:
        config, row_count = self.run.config, round(VALIDATION_ROWS * self.scale)
        options = self._get_outputs("table") | {"resamples": config.resamples, "seed": 0}

        def replicate_outcomes(artifact: str) -> Path:
            return self._replicate_records(artifact, row_count, "group")

        inputs = {
            "spans": [replicate_outcomes(artifacts.VALIDATED_SPANS("bias", "detector"))],
            "checks": [replicate_outcomes(artifacts.VALIDATED_CHECK("verifier"))],
            "edits": [replicate_outcomes(artifacts.VALIDATED_EDITS("best"))],
            "verdicts": replicate_outcomes(artifacts.VALIDATED_JUDGE),
            "frames": replicate_outcomes(artifacts.VALIDATED_FRAMES),
        }
        yield "tabulate_validation", row_count, inputs | options | {"data": config.data}

        metrics = [
            replicate_outcomes(artifacts.CONCLUSION_METRICS("test", name)) for name in ("best", "prompted")
        ]
        inputs = {"conclusions": metrics, "reframings": []}
        yield "tabulate_leaders", row_count, inputs | options | {"registry": config.conclusion_registry}

    def list_stages(self) -> Iterator[Stage]:
        """A stage overwrites the files of the one before it."""
        return chain(
            self.list_conclusion_stages(),
            self.list_reframing_stages(),
            self.list_best_stages(),
            self.list_validation_stages(),
            self.list_table_stages(),
        )

    def _get_outputs(self, *names: str) -> dict[str, Any]:
        return {name: self.directory / name for name in names}

    def _replicate_records(self, artifact: str, row_count: int, *varied_fields: str) -> Path:
        records = list(map(json.loads, self.run.get_path(artifact).read_bytes().splitlines()))
        copies = (
            record | {key: f"{record[key]} {index}" for key in ("id", *varied_fields)}
            for index in count()
            for record in records
        )
        path = self.directory / "replicated" / artifact
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("w") as file:
            file.writelines(json.dumps(record) + "\n" for record in islice(copies, row_count))
        return path

    def _shrink_model(self, artifact: str) -> Path:
        """Save a tiny random model with the architecture and vocabulary of `artifact`."""
        import transformers

        directory, output_directory = self.run.get_path(artifact), self.directory / artifact
        if not output_directory.exists():
            transformers.set_seed(0)
            config = transformers.AutoConfig.from_pretrained(directory)
            config.update(TINY)
            getattr(transformers, (config.architectures or [])[0])(config).save_pretrained(output_directory)
            transformers.AutoTokenizer.from_pretrained(directory).save_pretrained(output_directory)
        return output_directory

    def _write_argkp(self, row_count: int) -> Path:
        """Write a test split in which each argument has one key point, its conclusion."""
        source = self._replicate_records(artifacts.ARGUMENTS("train"), row_count, "premise", "conclusion")
        arguments, directory = list(read_records(source, Argument)), source.parent
        premises = ((row.id, split_sentences(row.premise)[-1], row.topic) for row in arguments)
        write_csv(directory / "arguments_test.csv", ["arg_id", "argument", "topic"], premises)
        key_points = ((row.id, row.conclusion) for row in arguments)
        write_csv(directory / "key_points_test.csv", ["key_point_id", "key_point"], key_points)
        labels = ((row.id, row.id, index % 2) for index, row in enumerate(arguments))
        write_csv(directory / "labels_test.csv", ["arg_id", "key_point_id", "label"], labels)
        return directory

    def _write_swords(self, targets: Path) -> Path:
        """Write `targets` in the format of SWORDS, as verbs with one vote for each substitute."""
        tables: dict[str, dict[str, Any]] = defaultdict(dict)
        for target in read_records(targets, RatedTarget):
            [(start, end)] = target.spans
            tables["contexts"][target.id] = {"context": target.text}
            word = {"target": target.text[start:end], "offset": start, "pos": "VERB"}
            tables["targets"][target.id] = {"context_id": target.id} | word
            for index, substitute in enumerate(target.substitutes[:SUBSTITUTES_PER_TARGET]):
                key = f"{target.id}/{index}"
                tables["substitutes"][key] = {"target_id": target.id, "substitute": substitute.forms[0]}
                tables["substitute_labels"][key] = [str(substitute.is_accepted).upper()]
        path = self.directory / "swords.json"
        path.write_text(json.dumps(tables))
        return path
