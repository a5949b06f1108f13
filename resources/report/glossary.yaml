# What the report's page says about each task, system, metric and tag.

tasks:
  conclusions: write an argument's conclusion from a given perspective.
  partisan: replace partisan wording, and keep the meaning.
  fear: replace fearful wording, and keep the meaning.
  own: replace the loaded wording of your own texts, and keep the meaning.

headline_metrics:
  rouge1: word overlap with the reference conclusion, from 0 to 100.
  success: "% of texts with a calm, fluent and faithful edit."

# For a system without an entry of its own.
origins:
  argframe: A system of argframe.
  paper: A variant of the paper's generator.
  external: Your own system.
  baseline: A baseline.
  released: Outputs released by the paper's authors.

# The sections of metrics and of systems that explain each table, by a glob pattern of its name.
tables:
  "conclusions": {metrics: [conclusion_metrics], systems: conclusion_systems}
  "seeds": {metrics: [conclusion_metrics], systems: conclusion_systems}
  "against-*": {metrics: [conclusion_metrics], systems: conclusion_systems}
  "copying": {metrics: [conclusion_metrics], systems: conclusion_systems}
  "rerank-weights": {metrics: [rerank_scores], systems: conclusion_systems}
  "steering": {metrics: [judge_metrics], systems: conclusion_systems}
  "novelty": {metrics: [judge_metrics]}
  "model-judged": {metrics: [judge_metrics], systems: conclusion_systems}
  "judge-accuracy": {metrics: [classifier_metrics, rated_aspects]}
  "reframing-*": {metrics: [reframing_metrics], systems: reframing_systems}
  "validation-reframing": {metrics: [validation_metrics], systems: reframing_systems}
  "validation-*": {metrics: [validation_metrics, classifier_metrics]}
  "study-reframing": {metrics: [rated_aspects], systems: reframing_systems}
  "study-*": {metrics: [rated_aspects], systems: conclusion_systems}
  "agreement": {metrics: [rated_aspects]}
  "tracking-single": {metrics: [rated_aspects, conclusion_metrics, judge_metrics]}
  "tracking-reframing": {metrics: [tracked_aspects, rated_aspects, reframing_metrics]}
  "helper-models": {metrics: [classifier_metrics]}

tags:
  oracle: Reads a frame that was predicted from the reference conclusion, which no real use has. It cannot lead.
  chosen: The non-oracle system with the best ROUGE-1 on Ω, a held-out split beside the test set.
  control: A text of known quality, for comparison. It is no system.
  human: Written by people, for comparison. It cannot lead.

# The first screen shows only a system's first sentence. A name with + is explained part by part.
conclusion_systems:
  best: argframe's own generator. It picks by consensus among the candidates that a verifier finds faithful.
  best-unframed: best, with no frame in its input.
  prompted: A few-shot instruction model. It is not trained.
  baseline-topic: A baseline that repeats the topic.
  baseline-topic-frame: A baseline that repeats topic and frame.
  baseline-lead: A baseline that copies the premise's start.
  no-frame: The paper's generator with no frame. It reads only topic and premise.
  specF: The paper's generator with a specific frame. That is the argument's own label, which is specific to its issue.
  genFArg: The paper's generator with a generic frame. That is the argument's label, mapped to one of 15 generic frames.
  genFConcl: The paper's generator with a generic frame. It is predicted from the reference conclusion.
  genFPrem: The paper's generator with a generic frame. It is predicted from the premise.
  smoothing: Trained with informative label smoothing, which favours the frame's words.
  rerank: Picks among several candidates by scores that ignore the frame.
  frame-rerank: Picks among several candidates by scores that include their fit to the frame.
  reference: The argument's own conclusion in the corpus.
  random: The conclusion of an argument on another topic.
  opposite-stance: A conclusion on the same topic, of the opposite stance.
  premise-sentence: A sentence of the premise.

reframing_systems:
  best: argframe's own verified substitution. It applies an instruction model's proposal only if a verifier accepts it and a detector finds it neutral.
  prompted: A few-shot instruction model. Its replacement for each span is applied unchecked.
  entrust: The paper's fine-tuned BART. The sample that most surely entails the input wins.
  entrust-filtered: The paper's BART, with a filter. It drops the samples that leave a span unedited, which entrust keeps here, as the paper does.
  entrust-unfiltered: The paper's BART, without our filter. As in the paper, it keeps the samples that leave a span unedited, which entrust drops here.
  no-entailment: The paper's BART, without selection. It takes the first sample.
  no-markers: The paper's BART, without selection or markers. It is trained without markers around the spans.
  lexrep: The paper's lexical baseline. A masked language model refills each marked word, and prefers a trust word.
  gst: The paper's style-transfer baseline. It deletes the marked words, retrieves trust words, and rebuilds the sentence.
  copy: A baseline that changes nothing.
  released-human: The human rewrites that the paper's authors released.

conclusion_metrics:
  ROUGE-1: &rouge1 The F1 of the words shared with the reference conclusion, from 0 to 100.
  ROUGE-L: &rougeL The F1 of the longest word sequence shared with the reference conclusion, from 0 to 100.
  BERTScore: &bertscore The similarity of token embeddings to the reference conclusion's, at most 100.
  rouge1: *rouge1
  rougeL: *rougeL
  bertscore: *bertscore
  SD: The standard deviation over the training seeds.
  gain: The system's figure minus that of the system under against.
  copied: The share of a conclusion's pairs of adjacent words that its premise has too. Lower is less copying.
  "paper: BERTScore, %": The relative gain in BERTScore that the paper reports.

rerank_scores:
  length: Rises with the number of words.
  content_length: Rises with the number of content words.
  compression: length, weighted by how much shorter than the premise the candidate is.
  content_share: The share of content words.
  cue_statement: Has "is", "are", "was" or "were".
  cue_comparison: Has "is better than" or the like.
  cue_modal: Has "should", "can", "do" or the like.
  cue_reason: Has "cause", "reason" or "therefore".
  cue_mean: The mean of the four cues.
  premise_precision: BERTScore's precision against the premise.
  premise_recall: BERTScore's recall against the premise.
  premise_f1: BERTScore's F1 against the premise.
  entailment: The stance classifier's probability that the premise entails the candidate.
  uncontradicted_entailment: entailment, lowered by the probability of a contradiction.
  gruen: GRUEN, a score of linguistic quality.
  generic_frame: A classifier's fit to the generic frame.
  specific_frame: A regressor's fit to the issue-specific frame.

judge_metrics:
  judged valid: A model finds that the premise justifies the conclusion.
  judged novel: A model finds that the conclusion adds something relevant to the premise.
  judged both: Valid and novel at once.
  judged validity: The judge's score behind its verdict valid.
  judged novelty: The judge's score behind its verdict novel.
  novelty: The setting by which best rewards content words that topic and premise lack.
  hit: A second classifier puts the conclusion into the frame asked for.
  answered: The request got a conclusion.

reframing_metrics:
  success: Edited, intact, calm, meaning and fluent all hold. It says that the marks were obeyed, not that people prefer the result.
  similarity: The cosine of the sentence embeddings (SBERT) of input and output, times 100. Alone it rewards copying.
  edited: Every marked span loses a word.
  intact: Every unmarked word survives, in order.
  calm: No fear word comes in.
  trust: A trust word comes in.
  meaning: A model finds entailment in both directions.
  fluent: A language model's perplexity stays near the input's.
  softening: How much less alarming a model finds the text, in logits (log odds).
  neutrality: How much less politically biased a model finds the text, in logits (log odds).

validation_metrics:
  lexicon: The paper's finder, which looks words up in a lexicon.
  detector: The trained finder of best.
  precision: The share of the found spans that people marked.
  recall: The share of the marked spans that were found.
  unbiased flagged: The share of the sentences labelled unbiased in which a span is found. Lower is better.
  similarity: The reframing metric of that name, a cosine of sentence embeddings.
  meaning: The reframing metric of that name, entailment in both directions.
  entailment: The score by which entrust selects.
  verifier: The score by which best selects.
  average precision: The mean precision at the rank of each accepted substitute.
  chance: The average precision of a random order.
  accepted: The share of its rated edits that most raters accept.
  edited: The share of the marked words that it replaces.
  unrated: The share of its edits that nobody rated.
  valence change: How much more pleasant the new word is, on a scale from 1 to 9.
  arousal change: How much more exciting the new word is, on a scale from 1 to 9.
  labels: The data set that gives the labels.
  "n": The number of examples.

classifier_metrics:
  F1: The harmonic mean of precision and recall.
  macro F1: &macro_f1 The mean F1 of the classes.
  macro-F1: *macro_f1
  balanced accuracy: The mean recall of the classes, in %. Guessing gets 50.
  accuracy: The share of correct labels.
  mean absolute error: The mean distance from the true value. Lower is better.
  default: The judge as fitted without labels of yours.
  calibrated: The judge as fitted on your labels or ratings.
  validity judge: Judges whether a premise justifies a conclusion.
  frame classifier: Assigns one of 15 generic frames to a text.
  steering classifier: A second frame classifier, which counts the hits of steering.
  stance classifier: Tells whether a conclusion agrees with a premise, for reranking.
  frame regressor: Scores a conclusion's fit to an issue-specific frame, for reranking.
  cola classifier: Tells whether a sentence is grammatical, for GRUEN.
  unit classifier: Finds the premises in forum posts.

rated_aspects:
  valid: The premise justifies the conclusion.
  novel: The conclusion adds something relevant that the premise does not say.
  both: Valid and novel at once.
  specific_frame: The conclusion takes the argument's issue-specific perspective.
  generic_frame: The conclusion takes the argument's generic perspective.
  fluency: How fluent and grammatical the text is.
  meaning: How well it keeps the original's meaning.
  trust: How trustworthy it sounds.
  fear: How much it appeals to fear.
  Fleiss' kappa: The raters' agreement beyond chance. 1 is perfect, and 0 is chance.
  Krippendorff's alpha: The same, but near ratings on a scale count as partial agreement.

# The names that are both a rated aspect and an automatic metric.
tracked_aspects:
  meaning: As a row, a model finds entailment in both directions. As a column, the raters find the meaning kept.
  trust: As a row, a trust word comes in. As a column, the raters find the text trustworthy.
