import torch
from transformers import AutoModelForSeq2SeqLM

from argframe.conclusions.model_input import TAGS, Prompt, encode_source
from argframe.conclusions.systems.paper.generation import Generator
from argframe.data.frames import TermTable
from argframe.models.loading import load_tokenizer
from argframe.models.tokens import add_tags
from argframe.row_counts import RowCounts


def test_each_prompt_is_decoded_with_its_own_frames_terms(tiny_models, paper, tmp_path):
    tokenizer = load_tokenizer(tiny_models["generator"])
    model = AutoModelForSeq2SeqLM.from_pretrained(tiny_models["generator"]).eval()
    add_tags(tokenizer, model, TAGS)
    model.save_pretrained(tmp_path)
    tokenizer.save_pretrained(tmp_path)
    # Frame 1 has the odd tokens and frame 2 the even ones, with weight 1. The high gain changes the output.
    gain, tokens = 200, torch.arange(model.config.vocab_size)
    weights = {frame: tokens % 2 == frame % 2 for frame in (1, 2)}
    terms = TermTable(
        counts={frame: dict.fromkeys(tokens[token_mask].tolist(), 1) for frame, token_mask in weights.items()}
    )
    prompts = [Prompt(str(frame), "buses", "fares rise " * frame, mapped_frame=frame) for frame in (1, 2)]
    lengths = paper.generator.lengths
    search = paper.decoding.plain.model_copy(update={"sample": False, "max_tokens": 6})

    def generate_reference(prompt, token_mask):
        with model.lm_head.register_forward_hook(
            lambda _, __, o: o * (0.5 + gain * o.softmax(-1) * token_mask)
        ):
            [ids] = model.generate(
                torch.tensor([encode_source(tokenizer, prompt, lengths, RowCounts())]),
                num_beams=search.beams,
                min_new_tokens=search.min_tokens,
                max_new_tokens=search.max_tokens,
                no_repeat_ngram_size=search.no_repeat_ngram,
                length_penalty=search.length_penalty,
                repetition_penalty=search.repetition_penalty,
            )
        return [" ".join(tokenizer.decode(ids, skip_special_tokens=True).split())]

    actual = Generator(tmp_path, lengths, terms, gain, "fp32").generate_conclusions(
        prompts, search, 0, RowCounts()
    )
    assert actual == [generate_reference(prompt, weights[prompt.mapped_frame]) for prompt in prompts]
    assert actual != [generate_reference(prompt, ~weights[prompt.mapped_frame]) for prompt in prompts]
