# Your settings. They override resources/presets/<preset>.yaml, which overrides paper.yaml.
preset: demo

# name: second-try                 # write to results/second-try/
# limit: 48                        # a trial: few rows and updates, into results/<name>-trial/
# mirror: /data/argframe           # take <source>/<file> from here instead of downloading it
# paths:
#   arguments: debates.xlsx        # your own data; also frames, premises, lexicon, phrases, texts, labels
#   media_frames: /data/mfc        # your own copy of a source
# models:
#   generator: google-t5/t5-base   # a hub name, name@revision, or a local directory
# systems:                         # your own system, from its outputs for the test inputs
#   mine: {task: conclusions, outputs: mine.jsonl}
# variants:
#   - frames: []
#   - {frames: [specF, genFPrem], smoothing: true, rerank: [frame-sensitive]}
# seeds: [1, 2, 3]                 # repeat the generators' training, and report the spread
# sweep: {novelty: [0, 0.1], rerank.loss: [absolute, squared]}   # one run for each combination
# tracker: tensorboard             # log losses and learning rates to results/<name>/tracking/
# novelty: 0.1                     # newer words from `best`, and less validity
# rerank:
#   loss: squared
