# Every setting, at the papers' values. The other presets and your config override it key by key.

limit: null
seed: 13
seeds: []
sweep: {}
precision: auto
inference_precision: null

data:
  arguments: webis
  frames: [media_frames]
  cola: cola
  units: cmv_units
  posts: cmv_convokit
  premises: null
  lexicon: connotation_lexicon
  phrases: partisan_phrases
  reframing_test: entrust_test
  bias_marks: babe
  substitutes: swords
  word_ratings: warriner
  key_points: argkp
  labels: null
  ratings: null
mirror: null
paths: {}
systems: {}
with_paper_systems: true

models:
  generator: google-t5/t5-large
  best_generator: google/flan-t5-large
  word_vectors: sentence-transformers/average_word_embeddings_glove.840B.300d
  frame_classifier: FacebookAI/roberta-base
  # Not the frame classifier's start: on the same corpus, the two would be one model.
  steering_classifier: google-bert/bert-base-cased
  conclusion_verifier: MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli
  stance_classifier: microsoft/deberta-base-mnli
  frame_regressor: FacebookAI/roberta-base
  cola_classifier: google-bert/bert-base-cased
  gruen_lm: google-bert/bert-base-cased
  premise_bertscore: microsoft/deberta-xlarge
  bertscore: microsoft/deberta-large-mnli
  unit_classifier: google-bert/bert-base-cased
  masked_lm: FacebookAI/roberta-large
  reframer: facebook/bart-large
  gst: openai-community/gpt2
  entailment: FacebookAI/roberta-large-mnli
  detector: FacebookAI/roberta-base
  edit_verifier: FacebookAI/roberta-large-mnli
  instruction: HuggingFaceTB/SmolLM2-1.7B-Instruct
  similarity: sentence-transformers/bert-base-nli-mean-tokens
  meaning_judge: facebook/bart-large-mnli
  fluency_judge: openai-community/gpt2
  validity_judge: facebook/bart-large-mnli
  relatedness_judge: sentence-transformers/all-MiniLM-L6-v2

# Frames

split: {seed: 13, dev: 0.10, omega: 0.05, test: 0.05}
span_agreement: overlap
frame_corpus: {dev: 0.1, test: 0.1}
weak_frame_labels: false
mapping: {threshold: 0.6667, topic_threshold: 0.625, spread: 0.3333}
frame_terms: {count: tokens, with_arguments: true}

classifiers:
  frame_classifier:
    max_tokens: 24
    max_examples: null
    training: &classifier_training
      learning_rate: 3.8e-5
      weight_decay: 0.0
      clip_norm: 1.0
      batch_size: 16
      batch_unit: examples
      min_epochs: 1
      max_epochs: 7
      patience: null
      warmup_steps: 100
      decay: linear
      decay_steps: null
      decay_factor: 1.0
      gradient_checkpointing: false
      average_weights: false
      lora: null
  steering_classifier:
    max_tokens: 24
    max_examples: null
    training: *classifier_training
  stance_classifier:
    max_tokens: 152
    max_examples: null
    training: {<<: *classifier_training, learning_rate: 3.7e-5, batch_size: 8, max_epochs: 5}
  frame_regressor:
    max_tokens: 30
    max_examples: null
    training: {<<: *classifier_training, learning_rate: 5.5e-5, max_epochs: 4}
  cola_classifier:
    max_tokens: 128
    max_examples: null
    training: {<<: *classifier_training, learning_rate: 2.0e-5, batch_size: 32, max_epochs: 3}
  unit_classifier:
    max_tokens: 128
    max_examples: null
    training: {<<: *classifier_training, learning_rate: 2.0e-5, max_epochs: 3}
  conclusion_verifier:
    max_tokens: 192
    max_examples: null
    training: {<<: *classifier_training, learning_rate: 6.0e-4, max_epochs: 1, warmup_steps: 10, lora: {frozen_layers: 8}}
  detector:
    max_tokens: 128
    max_examples: null
    training: {<<: *classifier_training, learning_rate: 7.0e-4, max_epochs: 2, warmup_steps: 20, lora: {frozen_layers: 2}}
  edit_verifier:
    max_tokens: 96
    max_examples: null
    training: {<<: *classifier_training, learning_rate: 8.0e-4, max_epochs: 1, warmup_steps: 10, lora: {frozen_layers: 14}}

# Conclusions

variants:
  # Table 1
  - frames: []
  - frames: [specF]
  - frames: [genFArg]
  - frames: [genFConcl]
  - frames: [genFArg, genFConcl]
  - frames: [specF, genFArg]
  - frames: [specF, genFConcl]
  - frames: [specF, genFArg, genFConcl]
  # Table 3
  - {frames: [], smoothing: true, rerank: [frame-insensitive]}
  - {frames: [specF], smoothing: true, rerank: [frame-insensitive, frame-sensitive]}
  - {frames: [genFArg], smoothing: true, rerank: [frame-insensitive, frame-sensitive]}
  - {frames: [specF, genFArg], smoothing: true, rerank: [frame-insensitive, frame-sensitive]}
  - {frames: [specF, genFConcl], smoothing: true, rerank: [frame-insensitive, frame-sensitive]}

generator:
  lengths: &lengths {source_tokens: 128, tokens_per_block: 4, target_tokens: 24}
  training: &generator_training
    learning_rate: 2.0e-4
    weight_decay: 1.0e-7
    clip_norm: null
    batch_size: 32
    batch_unit: examples
    min_epochs: 2
    max_epochs: 12
    patience: 2
    warmup_steps: 0
    decay: stepwise
    decay_steps: 32
    decay_factor: 0.975
    gradient_checkpointing: false
    average_weights: false
    lora: null

frame_decoding: {gain: 1.0, in_training: true}
smoothing: {strength: 0.1, frequency_weight: 0.4, frame_weight: 0.5}

decoding:
  plain: &search
    beams: 5
    outputs: 1
    sample: true
    temperature: 0.75
    top_k: 50
    top_p: 0.925
    min_tokens: 2
    max_tokens: 24
    no_repeat_ngram: 2
    length_penalty: 1.2
    repetition_penalty: 1.25
    early_stopping: false
  candidates: {<<: *search, beams: 12, outputs: 8, temperature: 1.1}

premise_bertscore: {layer: 18, baseline: null}
gruen: {unrelated_quantile: 0.95}
rerank: {loss: absolute}
bertscore: {layer: 18, baseline: microsoft/deberta-large-mnli}

best_conclusions:
  generator:
    lengths: *lengths
    training:
      <<: *generator_training
      batch_size: 16
      max_epochs: 4
      warmup_steps: 20
      decay: linear
      decay_steps: null
      average_weights: true
  drawing:
    search: {<<: *search, outputs: 5, sample: false, repetition_penalty: 1.0}
    samples: 32
    top_k: 10
    temperature: 0.75
    frame_strength: 0.1
    rare_count: 10
  choice: {shortlist: 4, faithfulness: 0.9, frame: 0.5}
novelty: 0.0
min_frame_fit: 0.02
novelty_curve: {values: [0.0, 0.1, 0.2, 0.5], arguments: 300}
steering: {premises: 100}

# Reframing

post_share: 1.0
dev_shares: {units: 0.1, pairs: 0.1}
premises: {min_words: 5, max_words: 80}
pairs: {swaps: 3, fillers: 20}

reframer:
  label_smoothing: 0.1
  max_examples: null
  training:
    learning_rate: 3.0e-5
    weight_decay: 0.01
    clip_norm: 0.1
    batch_size: 1024
    batch_unit: tokens
    min_epochs: 1
    max_epochs: 20
    patience: null
    warmup_steps: 500
    decay: linear
    decay_steps: 20000
    decay_factor: 1.0
    gradient_checkpointing: false
    average_weights: false
    lora: null

max_characters: 1000
emotion: trust
sampling:
  top_k: [5, 10, 15, 20, 25, 30, 35, 40, 45, 50]
  temperature: 0.7
  no_repeat_ngram: 3
  extra_tokens: 16
selection: {drop_unedited: false}
lexrep: {fillers: 20}

gst:
  attributes: {keep_all_up_to: 2, share: 0.7}
  max_examples: null
  training: {<<: *classifier_training, learning_rate: 6.25e-5, batch_size: 32, max_epochs: 1}
  search: {beams: 5, max_tokens: 85}

best_reframing:
  loadedness: 0.3
  sentence_loadedness: 0.8
  replacement_loadedness: 0.5
  acceptability: 0.75

judges:
  entailment: 0.5
  perplexity_ratio: 1.5
  alarm: This text is alarming.
  bias: This text is politically biased.

# Human studies, and the judge that stands in for them

study:
  name: null
  panel: {raters: [rater-1, rater-2, rater-3], ratings_per_item: 3}
  single: {systems: null, items: 30}
  pairs: {systems: null, items: 30}
  reframing: {systems: null, items: 30}

judge:
  calibration: {derived_from: 10, key_point_pairs: 120, use_ratings: false, held_out: 0.3}
  max_arguments: null

# Report

validation_rows: 1000
resamples: 9999

# Execution

shards: 4
gpus: 1
checkpoint_seconds: 600
tracker: null

resources:
  light: {threads: 1, mem_mb: 4000, runtime: 60, gpu: false}
  inference: {threads: 4, mem_mb: 24000, runtime: 120, gpu: true}
  classifier_training: {threads: 4, mem_mb: 16000, runtime: 180, gpu: true}
  generator_training: {threads: 4, mem_mb: 48000, runtime: 720, gpu: true}
  reframer_training: {threads: 4, mem_mb: 32000, runtime: 720, gpu: true}
