# First contact: a little model-written data and the smallest real models. Its figures mean nothing.

data:
  arguments: demo_arguments
  frames: [demo_frames]
  cola: demo_cola
  units: demo_units
  posts: demo_posts
  lexicon: nrc_lexicon
  reframing_test: demo_reframing_test
  bias_marks: demo_bias_marks
  substitutes: demo_substitutes
  word_ratings: demo_word_ratings
  key_points: demo_key_points

models:
  generator: google-t5/t5-small
  best_generator: google/flan-t5-small
  word_vectors: sentence-transformers/all-MiniLM-L6-v2
  frame_classifier: sentence-transformers/all-MiniLM-L6-v2
  steering_classifier: sentence-transformers/all-MiniLM-L6-v2
  conclusion_verifier: cross-encoder/nli-MiniLM2-L6-H768
  stance_classifier: cross-encoder/nli-MiniLM2-L6-H768
  frame_regressor: sentence-transformers/all-MiniLM-L6-v2
  cola_classifier: sentence-transformers/all-MiniLM-L6-v2
  gruen_lm: distilbert/distilroberta-base
  premise_bertscore: sentence-transformers/all-MiniLM-L6-v2
  bertscore: distilbert/distilroberta-base
  unit_classifier: sentence-transformers/all-MiniLM-L6-v2
  masked_lm: distilbert/distilroberta-base
  reframer: facebook/bart-base
  gst: distilbert/distilgpt2
  entailment: cross-encoder/nli-MiniLM2-L6-H768
  detector: sentence-transformers/all-MiniLM-L6-v2
  edit_verifier: cross-encoder/nli-MiniLM2-L6-H768
  instruction: HuggingFaceTB/SmolLM2-135M-Instruct
  similarity: sentence-transformers/all-MiniLM-L6-v2
  meaning_judge: cross-encoder/nli-MiniLM2-L6-H768
  fluency_judge: distilbert/distilgpt2
  validity_judge: cross-encoder/nli-MiniLM2-L6-H768

# Frames

split: {dev: 0.09, omega: 0.09, test: 0.14}
mapping: {threshold: 0.55, topic_threshold: 0.52}

classifiers:
  frame_classifier:
    training: &brief {learning_rate: 2.0e-4, max_epochs: 2, warmup_steps: 2}
  steering_classifier:
    training: *brief
  stance_classifier:
    max_examples: 32
    training: {batch_size: 8, max_epochs: 1, warmup_steps: 2}
  frame_regressor:
    training: *brief
  cola_classifier:
    training: *brief
  unit_classifier:
    training: *brief
  conclusion_verifier:
    max_examples: 32
    training: {warmup_steps: 2, lora: {frozen_layers: 3}}
  detector:
    training: {learning_rate: 3.0e-4, warmup_steps: 2, lora: null}
  edit_verifier:
    max_examples: 64
    training: {warmup_steps: 2, lora: {frozen_layers: 3}}

# Conclusions

variants:
  - frames: []
  - frames: [specF, genFArg]
  - {frames: [specF, genFArg], smoothing: true, rerank: [frame-insensitive, frame-sensitive]}

generator:
  training: {learning_rate: 1.0e-3, batch_size: 8, min_epochs: 1, max_epochs: 1}
decoding:
  candidates: {beams: 6, outputs: 3}

premise_bertscore: {layer: 6}
bertscore: {layer: 5, baseline: distilroberta-base}

best_conclusions:
  generator:
    training: {learning_rate: 1.0e-3, batch_size: 8, min_epochs: 1, max_epochs: 1, warmup_steps: 0}
  drawing: {samples: 12}
  choice: {faithfulness: 0.5}
novelty_curve: {values: [0.0, 0.5], arguments: 6}
steering: {premises: 3}
validation_rows: 24

# Reframing

dev_shares: {pairs: 0.2}

reframer:
  max_examples: 32
  training: {learning_rate: 1.0e-4, batch_size: 256, max_epochs: 1, warmup_steps: 2, decay_steps: null}

sampling: {top_k: [5, 25, 50]}
selection: {drop_unedited: true}

gst:
  max_examples: 32
  training: {learning_rate: 5.0e-4, batch_size: 4, max_epochs: 1, warmup_steps: 2}
  search: {beams: 2, max_tokens: 40}

judge: {max_arguments: 6, calibration: {derived_from: 4, key_point_pairs: 12}}

study: {single: {items: 4}, pairs: {items: 4}, reframing: {items: 2}}

# Execution

shards: 1

resources:
  light: {mem_mb: 1500, runtime: 10}
  inference: {threads: 1, mem_mb: 3000, runtime: 10, gpu: false}
  classifier_training: {threads: 1, mem_mb: 3000, runtime: 10, gpu: false}
  generator_training: {threads: 1, mem_mb: 4000, runtime: 20, gpu: false}
  reframer_training: {threads: 1, mem_mb: 5000, runtime: 20, gpu: false}
