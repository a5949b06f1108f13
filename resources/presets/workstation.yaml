# The best outputs: our own systems and `prompted`, on larger models with LoRA. It overrides laptop.yaml.

with_paper_systems: false

models:
  best_generator: google/flan-t5-large
  conclusion_verifier: MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli
  frame_classifier: sentence-transformers/all-mpnet-base-v2
  detector: FacebookAI/roberta-base
  edit_verifier: FacebookAI/roberta-large-mnli
  instruction: HuggingFaceTB/SmolLM2-1.7B-Instruct

classifiers:
  frame_classifier:
    max_tokens: 32
    training: {learning_rate: 2.0e-3, lora: {frozen_layers: 8}}
  conclusion_verifier:
    training: {lora: {frozen_layers: 8}}
  detector:
    training: {lora: {frozen_layers: 2}}
  edit_verifier:
    training: {lora: {frozen_layers: 14}}

best_conclusions:
  generator:
    training:
      learning_rate: 1.5e-3
      clip_norm: 1.0
      batch_size: 8
      warmup_steps: 10
      average_weights: false
      # The whole encoder is frozen, which halves the time of an update.
      lora: {rank: 4, alpha: 8, frozen_layers: 24}
  drawing:
    search: {beams: 3, outputs: 3, no_repeat_ngram: 3, early_stopping: true}
    samples: 12
  choice: {faithfulness: 0.9}
novelty_curve: {values: [0.0, 0.2, 0.5], arguments: 100}
steering: {premises: 100}

resources:
  inference: {mem_mb: 10000, runtime: 240}
  generator_training: {mem_mb: 10000, runtime: 360}
