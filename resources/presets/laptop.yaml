# Real, public data and small models: true results on 2 CPU cores.

data:
  arguments: webis_subset
  frames: [frac, forum_frames, congress_tweets]
  posts: cmv_posts
  lexicon: nrc_lexicon

models:
  generator: google-t5/t5-small
  best_generator: google/flan-t5-small
  word_vectors: sentence-transformers/all-MiniLM-L6-v2
  frame_classifier: distilbert/distilroberta-base
  steering_classifier: distilbert/distilroberta-base
  conclusion_verifier: cross-encoder/nli-MiniLM2-L6-H768
  stance_classifier: cross-encoder/nli-MiniLM2-L6-H768
  frame_regressor: distilbert/distilroberta-base
  cola_classifier: distilbert/distilroberta-base
  premise_bertscore: distilbert/distilroberta-base
  bertscore: FacebookAI/roberta-large
  unit_classifier: distilbert/distilroberta-base
  masked_lm: distilbert/distilroberta-base
  reframer: facebook/bart-base
  gst: distilbert/distilgpt2
  detector: distilbert/distilroberta-base
  edit_verifier: cross-encoder/nli-MiniLM2-L6-H768
  instruction: HuggingFaceTB/SmolLM2-360M-Instruct
  entailment: cross-encoder/nli-MiniLM2-L6-H768

# Frames

# The subset is small, so Ω and test are wider; test gets more than 300 arguments.
split: {dev: 0.08, omega: 0.08, test: 0.10}
frame_corpus: {test: 0.2}
# The open frame corpora have few texts of some frames.
weak_frame_labels: true
# For these vectors; they leave 35 % of the training arguments as Other, near the paper's 40 %.
mapping: {threshold: 0.55, topic_threshold: 0.52}

classifiers:
  frame_classifier:
    training: {learning_rate: 8.0e-5, batch_size: 32, max_epochs: 2, warmup_steps: 20}
  steering_classifier:
    training: {learning_rate: 8.0e-5, max_epochs: 3, warmup_steps: 20}
  stance_classifier:
    max_examples: 1500
    training: {batch_size: 16, max_epochs: 1, warmup_steps: 10}
  frame_regressor:
    max_examples: 4000
    training: {batch_size: 32, max_epochs: 1, warmup_steps: 10}
  cola_classifier:
    training: {learning_rate: 5.0e-5, batch_size: 64, max_epochs: 1, warmup_steps: 10}
  unit_classifier:
    max_tokens: 64
    training: {learning_rate: 6.0e-5, batch_size: 32, max_epochs: 1, warmup_steps: 10}
  conclusion_verifier:
    max_examples: 2000
    training: {lora: {frozen_layers: 2}}
  detector:
    training: {lora: {frozen_layers: 0}}
  edit_verifier:
    training: {lora: {frozen_layers: 0}}

# Conclusions

variants:
  - {frames: [], rerank: [frame-insensitive]}
  - frames: [specF, genFArg]
  - {frames: [specF, genFArg], smoothing: true, rerank: [frame-insensitive, frame-sensitive]}
  - frames: [specF, genFArg, genFConcl]

generator:
  # About 150 updates in all, which the paper's rate would leave half used.
  training: {learning_rate: 6.0e-4, max_epochs: 2, warmup_steps: 8, decay: linear, decay_steps: null}

premise_bertscore: {layer: 5}
bertscore: {layer: 17, baseline: roberta-large}

best_conclusions:
  generator:
    lengths: {source_tokens: 192}
    # A second epoch raises the dev loss.
    training: {learning_rate: 7.0e-4, min_epochs: 1, max_epochs: 1}
  # The threshold of paper.yaml was chosen for the larger verifier.
  choice: {faithfulness: 0.5}
novelty_curve: {arguments: 50}
steering: {premises: 30}

# Reframing

# Short premises hold the most swaps for their training time.
premises: {max_words: 25}

reframer:
  # About 500 updates in all, which is no more than the paper's warm-up.
  training: {learning_rate: 2.0e-4, batch_size: 512, max_epochs: 1, warmup_steps: 10, decay_steps: null}

# So brief a training often copies, and entailment alone would then choose the copy.
selection: {drop_unedited: true}

gst:
  max_examples: 1200
  training: {learning_rate: 3.0e-4, batch_size: 8, warmup_steps: 10}

# The judge is the largest model of this preset.
judge: {max_arguments: 100}

# Execution

shards: 1

# On few cores, two jobs of one thread finish sooner than one job of two.
resources:
  light: {mem_mb: 1500}
  inference: {threads: 1, mem_mb: 4000, runtime: 60, gpu: false}
  classifier_training: {threads: 1, mem_mb: 3000, runtime: 60, gpu: false}
  generator_training: {threads: 1, mem_mb: 4000, runtime: 120, gpu: false}
  reframer_training: {threads: 1, mem_mb: 4000, runtime: 60, gpu: false}
