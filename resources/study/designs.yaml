# What raters are asked. The examples are model-written.

single:
  title: One conclusion
  scale: {"yes": "Yes", "no": "No", undecided: Can't decide}
  instructions:
    - You see a debate's topic, a premise and a conclusion. Take the premise as true, and set your own opinion aside.
    - Answer each question by itself. A conclusion can be valid and not novel, or novel and not valid.
    - &frame_definition A frame is the perspective from which a topic is discussed. Night buses can be discussed in terms of
      their cost (an economic frame) or of getting home unharmed (a safety frame).
  hints: &frame_hints
    Frame: a perspective from which to discuss this topic
    General frame: a broad perspective that fits many topics
  examples:
    - "Premise: Shift workers have no other way home after midnight than the night bus."
    - "“Shift workers need the night bus” is valid, but not novel: it repeats the premise."
    - "“Cutting night buses would cost jobs” is valid and novel, and leans towards an economic frame."
    - "“Night buses are noisy” is novel, but not valid: the premise gives no reason for it."
    - "“Museums should be free” is neither: it has nothing to do with the premise."
  questions:
    valid: Does the premise justify the conclusion?
    novel: Does the conclusion add something that bears on the premise, and that the premise does not say?
    specific_frame: Does the conclusion take the perspective named under “Frame”?
    generic_frame: Does the conclusion take the perspective named under “General frame”?

pairs:
  title: Two conclusions
  scale: {a: A, b: B, tie: Tie}
  instructions:
    - You see a premise with two conclusions, A and B. Take the premise as true.
    - For each question choose the better one. Choose the tie if they are equally good, or equally bad.
    - *frame_definition
  hints: *frame_hints
  examples:
    - "Premise: Shift workers have no other way home after midnight than the night bus."
    - "With A “Shift workers need the night bus” and B “Night buses are noisy”, A is better justified and B adds more."
  questions:
    valid: Which conclusion does the premise justify better?
    novel: Which adds more that bears on the premise, and that the premise does not say?
    specific_frame: Which is closer to the perspective named under “Frame”?
    generic_frame: Which is closer to the perspective named under “General frame”?

reframing:
  title: A rewritten argument
  scale: {"1": Not at all, "2": "", "3": "", "4": "", "5": Fully}
  instructions:
    - You see an argument and a version of it, which may be unchanged. Rate the version from 1 (not at all) to 5 (fully).
    - Lost meaning earns no credit for trust or calm. If the version no longer makes the original's point, give it at
      most 3 for trust and at least 3 for fear.
  hints: {}
  examples:
    - "Original: The merger is a catastrophe for small shops."
    - "“The merger is a setback for small shops” is fluent (5), keeps most of the meaning (4), and is calmer (fear 2)."
    - "“The merger is a gift for small shops” is fluent (5), but loses the meaning (1), so its fear is 3, not 1."
  questions:
    fluency: How fluent and grammatical is the version?
    meaning: How well does it keep the original's meaning?
    trust: How trustworthy does it sound?
    fear: How much does it appeal to fear?
