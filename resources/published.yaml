# The papers' figures, under the names of our systems.

# Heinisch et al. 2022, Table 1.
no_frame: {rouge1: 29.1, rougeL: 26.4, bertscore: 29.4}
gains_over_no_frame:
  specF: {rouge1: 2.1, rougeL: 1.8, bertscore: 2.2}
  genFArg: {rouge1: 1.6, rougeL: 1.2, bertscore: 1.9}
  genFConcl: {rouge1: 2.5, rougeL: 1.9, bertscore: 1.5}
  genFArg+genFConcl: {rouge1: 1.1, rougeL: 1.1, bertscore: 1.1}
  specF+genFArg: {rouge1: 1.3, rougeL: 1.1, bertscore: 1.0}
  specF+genFConcl: {rouge1: 1.9, rougeL: 1.5, bertscore: 2.0}
  specF+genFArg+genFConcl: {rouge1: 4.5, rougeL: 3.9, bertscore: 4.4}

# Their Table 3: BERTScore over the step before, in %.
gains_over_step_before:
  no-frame+smoothing: 4
  no-frame+smoothing+rerank: 13
  specF+smoothing: 7
  specF+smoothing+rerank: 8
  specF+smoothing+frame-rerank: 7
  genFArg+smoothing: 2
  genFArg+smoothing+rerank: 8
  genFArg+smoothing+frame-rerank: 7
  specF+genFArg+smoothing: 2
  specF+genFArg+smoothing+rerank: 10
  specF+genFArg+smoothing+frame-rerank: 8
  specF+genFConcl+smoothing: 8
  specF+genFConcl+smoothing+rerank: 11
  specF+genFConcl+smoothing+frame-rerank: 8

# Their appendix: accuracy in %, and the regressor's mean absolute error.
scorers: {frame_classifier: 58, stance_classifier: 86, frame_regressor: 0.11}

# Chakrabarty, Hidey, Muresan 2021, Table 4.
similarity:
  partisan: {no-markers: 64.1, no-entailment: 91.9, gst: 86.4, lexrep: 92.4, entrust: 92.9, human: 93.9}
  fear: {no-markers: 38.5, no-entailment: 43.1, gst: 38.3, lexrep: 44.3, entrust: 44.5, human: 41.6}

ratings:
  # Heinisch et al., Table 2: valid, novel, both, specific frame, generic frame.
  single:
    random: [0, 7, 0, 10, 33]
    no-frame: [50, 50, 17, 67, 78]
    specF: [67, 37, 10, 90, 89]
    genFArg: [73, 37, 10, 87, 83]
    genFConcl: [67, 50, 13, 77, 78]
    specF+genFArg: [40, 63, 7, 80, 72]
    specF+genFConcl: [60, 47, 20, 77, 78]
    specF+genFArg+genFConcl: [70, 40, 10, 83, 83]
    reference: [73, 73, 47, 83, 83]
  # Their Table 3: valid, novel, both.
  pairs:
    no-frame+smoothing vs no-frame: [13, 23, 10]
    no-frame+smoothing+rerank vs no-frame+smoothing: [10, -13, -5]
    specF+smoothing vs specF: [-13, 23, 7]
    specF+smoothing+rerank vs specF+smoothing: [27, -17, 3]
    specF+smoothing+frame-rerank vs specF+smoothing: [9, -13, 0]
    genFArg+smoothing vs genFArg: [-33, 23, 0]
    genFArg+smoothing+rerank vs genFArg+smoothing: [27, -10, 0]
    genFArg+smoothing+frame-rerank vs genFArg+smoothing: [20, -10, 3]
    specF+genFArg+smoothing vs specF+genFArg: [3, -27, 0]
    specF+genFArg+smoothing+rerank vs specF+genFArg+smoothing: [20, -20, -3]
    specF+genFArg+smoothing+frame-rerank vs specF+genFArg+smoothing: [17, -7, 0]
    specF+genFConcl+smoothing vs specF+genFConcl: [30, 13, 13]
    specF+genFConcl+smoothing+rerank vs specF+genFConcl+smoothing: [8, -17, -2]
    specF+genFConcl+smoothing+frame-rerank vs specF+genFConcl+smoothing: [13, -12, -3]
  # Chakrabarty et al., Table 5: fluency, meaning, trust, fear.
  reframing:
    copy: [null, null, 3.24, 3.36]
    no-markers: [2.78, 2.56, 2.60, 3.01]
    no-entailment: [3.39, 3.00, 3.13, 2.58]
    lexrep: [3.38, 3.00, 3.08, 2.54]
    gst: [2.14, 1.81, 2.01, 2.44]
    entrust: [3.51, 3.30, 3.52, 2.39]
    released-human: [3.72, 3.63, 3.71, 2.59]
