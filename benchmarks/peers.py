"""Scripts that a careful user would write on transformers instead of running argframe's commands.

`python -m benchmarks.peers NAME FILE` calls the function NAME with the arguments in the JSON file, and prints
one line for each result. Each sorts its inputs by length, and batches them.
"""

import json
import sys
from collections import Counter
from collections.abc import Sequence
from itertools import batched
from pathlib import Path
from typing import Any

import torch
import transformers as hf

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
ADAPTER_DIRECTORY = "unmerged_adapter"


def apply_by_length(pipeline: Any, inputs: Sequence[Any], **options: Any) -> list[Any]:
    """Return the pipeline's outputs in the order of `inputs`."""
    order = sorted(range(len(inputs)), key=lambda index: len(str(inputs[index])))
    outputs = dict(zip(order, pipeline((inputs[index] for index in order), **options), strict=True))
    return [outputs[index] for index in range(len(inputs))]


def load_pipeline(task: str, directory: str, dtype: str) -> Any:
    pipeline: Any = hf.pipeline(task, directory, dtype=dtype, device=DEVICE)  # type: ignore[call-overload]
    if (adapter := Path(directory, ADAPTER_DIRECTORY)).is_dir():
        from peft import PeftModel

        pipeline.model = PeftModel.from_pretrained(pipeline.model, adapter).merge_and_unload()
    return pipeline


def detect(detector: str, sentences: list[str], dtype: str, batch_size: int) -> list[Any]:
    tagger = load_pipeline("token-classification", detector, dtype)
    return apply_by_length(tagger, sentences, batch_size=batch_size, aggregation_strategy="simple")


def reframe(instruction: str, sentences: list[str], dtype: str, batch_size: int) -> list[str]:
    """Rewrite every sentence, with a one-line instruction and no examples."""
    generator = load_pipeline("text-generation", instruction, dtype)
    generator.tokenizer.padding_side = "left"
    rewrites = []
    for batch in batched(sorted(sentences, key=len), batch_size):
        chats = [
            [{"role": "user", "content": f"Rewrite this sentence in neutral words: {text}"}] for text in batch
        ]
        max_tokens = len(generator.tokenizer.encode(batch[-1])) + 8
        outputs = generator(chats, batch_size=batch_size, do_sample=False, max_new_tokens=max_tokens)
        rewrites += [output["generated_text"][-1]["content"] for [output] in outputs]
    return rewrites


def cold_start(
    detector: str,
    verifier: str,
    instruction: str,
    sentence: str,
    chat: list[Any],
    max_tokens: int,
    dtype: str,
) -> list[Any]:
    spans = load_pipeline("token-classification", detector, dtype)(sentence)
    generator = load_pipeline("text-generation", instruction, dtype)
    [reply] = generator(chat, do_sample=False, max_new_tokens=max_tokens)
    verdict = load_pipeline("text-classification", verifier, dtype)({"text": sentence, "text_pair": sentence})
    return [(spans, reply["generated_text"][-1], verdict)]


def conclude(
    generator: str,
    verifier: str,
    rows: list[dict[str, str]],
    settings: dict[str, Any],
    dtype: str,
    batch_size: int,
) -> list[str]:
    """Search and sample on one encoder pass, shortlist by word overlap, and verify the shortlist."""
    tokenizer: Any = hf.AutoTokenizer.from_pretrained(generator)
    model = hf.AutoModelForSeq2SeqLM.from_pretrained(generator, dtype=dtype).to(DEVICE)
    rows, shortlists = sorted(rows, key=lambda row: len(row["instruction"])), []

    def generate_texts(states: Any, mask: Any, options: dict[str, Any]) -> Any:
        encoded = hf.modeling_outputs.BaseModelOutput(states)
        ids = model.generate(encoder_outputs=encoded, attention_mask=mask, **options)
        return batched(tokenizer.batch_decode(ids, skip_special_tokens=True), options["num_return_sequences"])

    for batch in batched(rows, batch_size):
        texts = [row["instruction"] for row in batch]
        inputs = tokenizer(
            texts, padding=True, truncation=True, max_length=settings["source_tokens"], return_tensors="pt"
        ).to(DEVICE)
        with torch.inference_mode():
            states = model.get_encoder()(**inputs)[0]
        outputs = (
            generate_texts(states, inputs["attention_mask"], settings[key]) for key in ("search", "sampling")
        )
        shortlists += [
            _rank_by_overlap(*pool)[: settings["shortlist"]] for pool in zip(*outputs, strict=True)
        ]
    pairs = [
        {"text": f"{row['topic']}: {row['premise']}", "text_pair": text}
        for row, shortlist in zip(rows, shortlists, strict=True)
        for text in shortlist
    ]
    classifier = load_pipeline("text-classification", verifier, dtype)
    verdicts = iter(apply_by_length(classifier, pairs, batch_size=4 * batch_size, truncation=True))
    return [max(shortlist, key=lambda _: next(verdicts)["label"] == "entailment") for shortlist in shortlists]


def judge(nli: str, embedder: str, rows: list[dict[str, str]], dtype: str, batch_size: int) -> list[Any]:
    """The judge's model passes, without its word vectors and its regression."""
    from sentence_transformers import SentenceTransformer

    classifier = load_pipeline("text-classification", nli, dtype)
    classifier.model.config.use_cache = False
    premises = [f"{row['topic']}: {row['premise']}" for row in rows]
    pairs = [
        *(
            {"text": premise, "text_pair": row["conclusion"]}
            for premise, row in zip(premises, rows, strict=True)
        ),
        *({"text": row["conclusion"], "text_pair": row["premise"]} for row in rows),
    ]
    labels = apply_by_length(classifier, pairs, batch_size=batch_size, truncation=True, top_k=None)
    model = SentenceTransformer(embedder, device=DEVICE)
    similarities = model.similarity_pairwise(
        model.encode(premises), model.encode([row["conclusion"] for row in rows])
    )
    return list(zip(labels[: len(rows)], labels[len(rows) :], similarities.tolist(), strict=True))


def _rank_by_overlap(beams: Sequence[str], samples: Sequence[str]) -> list[str]:
    words = {text: Counter(text.lower().split()) for text in (*beams, *samples)}

    def sum_overlaps(text: str) -> float:
        pairs = ((words[text], words[sample]) for sample in samples)
        return sum((first & second).total() / max(1, (first + second).total()) for first, second in pairs)

    return sorted(words, key=sum_overlaps, reverse=True)


def main(name: str, file: str) -> None:
    for result in globals()[name](**json.loads(Path(file).read_bytes())):
        print(json.dumps(result, default=str))


if __name__ == "__main__":
    main(*sys.argv[1:])
