# Model-written. A lexicon may link these words to fear, but they are the plain name of what they mean.
# A lemma stands for all its forms.
[
  # Public life
  attorney, auditor, brigade, campaigning, case, cop, court, defendant, defense, government, guard, hearing,
  inflation, intelligence, lawsuit, lawyer, legalised, legalized, military, militia, operation, opponent,
  parade, penal, police, policeman, possession, probation, regulatory, rule, sentence, tactics, tribunal,
  # Private life
  ambulance, birth, cash, compassion, confession, confidence, counsellor, counselor, dentistry, destination,
  diagnosis, disabled, divorce, examination, feeling, foreigner, god, graduation, homework, hospital, infant,
  injection, interviewer, journey, marry, medical, mortgage, mum, newcomer, opera, outsider, procedure,
  protestant, retirement, romance, stranger, surgery, unemployed, volunteer, worship, youth,
  # Animals and things
  armor, armour, bee, belt, buck, bug, chicken, cliff, creature, desert, dice, dinosaur, elevation, hawk,
  hood, hunter, lines, lion, parachute, rating, razor, remains, rod, snake, spider, tract, weight, wilderness,
  # Acts
  advance, avoid, bear, buried, caution, challenge, change, cross, cutting, defend, delay, discipline, doubt,
  enforce, erase, flying, forgotten, hunting, nurture, obey, opposed, possessed, pray, prevent, react, reject,
  remove, resign, restrain, spur, surprise, swim, treat, watch,
  # Qualities
  absence, anomaly, cautious, conflicting, dominant, fluctuation, giant, grounded, highest, honest,
  instinctive, intimately, loyal, manifestation, overt, owing, powerful, powerfully, reluctant, resistant,
  rigor, rigour, subordinate, sympathetic, synonymous, undecided, unequal, unexpected, unknown, validity,
]
