"""Random models of the `paper` preset's architectures and sizes, with the vocabularies of a smaller run."""

from pathlib import Path
from typing import Any

BASE = {"hidden_size": 768, "intermediate_size": 3072, "num_hidden_layers": 12, "num_attention_heads": 12}
LARGE = {"hidden_size": 1024, "intermediate_size": 4096, "num_hidden_layers": 24, "num_attention_heads": 16}
T5_LARGE = {"d_model": 1024, "d_ff": 4096, "num_layers": 24, "num_heads": 16, "decoder_start_token_id": 0}
# The configs' default sizes are those of bart-large and gpt2.
BART_LARGE = {"attention_dropout": 0.1, "activation_dropout": 0.1}
ROBERTA = {"max_position_embeddings": 514}
DEBERTA = {"relative_attention": True, "pos_att_type": ["c2p", "p2c"], "position_biased_input": False}
BERTSCORE_LAYER = 18
MODELS: dict[str, tuple[str, dict[str, Any]]] = {
    "generator": ("T5ForConditionalGeneration", T5_LARGE),
    "reframer": ("BartForConditionalGeneration", BART_LARGE),
    "gst": ("GPT2LMHeadModel", {}),
    "masked_lm": ("RobertaForMaskedLM", ROBERTA | LARGE),
    "frame_classifier": ("RobertaForSequenceClassification", ROBERTA | BASE),
    "frame_regressor": ("RobertaForSequenceClassification", ROBERTA | BASE),
    "cola_classifier": ("BertForSequenceClassification", BASE),
    "gruen_lm": ("BertForMaskedLM", BASE),
    "stance_classifier": ("DebertaForSequenceClassification", DEBERTA | BASE),
    # No implementation runs more than these of deberta-xlarge's 48 layers.
    "premise_bertscore": ("DebertaModel", DEBERTA | LARGE | {"num_hidden_layers": BERTSCORE_LAYER}),
}


def create_paper_size_model(role: str, directory: Path, output_directory: Path) -> Path:
    import transformers

    if not output_directory.exists():
        architecture, sizes = MODELS[role]
        model_class, small_config = (
            getattr(transformers, architecture),
            transformers.AutoConfig.from_pretrained(directory),
        )
        shared_settings = {
            name: getattr(small_config, name) for name in ("vocab_size", "pad_token_id", "id2label")
        }
        transformers.set_seed(0)
        model_class(model_class.config_class(**shared_settings, **sizes)).save_pretrained(output_directory)
        transformers.AutoTokenizer.from_pretrained(directory).save_pretrained(output_directory)
    return output_directory
