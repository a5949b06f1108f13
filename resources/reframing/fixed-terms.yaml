# Model-written. In these, a milder word would name another thing, or none.
# A plural that only adds an s needs no entry.
[
  # Terms
  air force, armed forces, armed robberies, armed robbery, asylum seeker, atomic bomb, attorney general,
  ballistic missile, capital punishment, car crash, car crashes, case law, case studies, case study,
  child abuse, civil war, climate change, cluster bomb, coalition forces, cold war, collective punishment,
  conflict of interest, conflicts of interest, corporal punishment, criminal charge, criminal justice,
  criminal law, criminal offence, criminal offense, criminal record, death certificate, death penalties,
  death penalty, death rate, death row, death toll, disaster relief, domestic abuse, domestic violence,
  driving force, drug abuse, emergency room, emergency services, endangered species, federal government,
  fire brigade, fire department, fire service, fire station, flu shot, forced marriage, guerrilla warfare,
  gun control, harm reduction, hate crime, hate speech, hate speeches, heart attack, heart disease,
  heart failure, holocaust denial, industrial revolution, jail time, labor force, labour force, lethal force,
  life imprisonment, local government, machine gun, market failure, market forces, medical school,
  mental disorder, mental illness, mental illnesses, mentally ill, missile defence, missile defense,
  moral hazard, national defence, national defense, natural disaster, nuclear war, panic attack, police force,
  police officer, police station, poverty line, poverty rate, prison sentence, prison time, prisoner of war,
  prisoners of war, radioactive waste, regime change, rights abuse, risk factor, risk pool, security forces,
  self defence, self defense, sex offender, sexual abuse, sexual assault, sexual harassment, shock value,
  solar radiation, substance abuse, suicide bomber, supreme court, task force, use of force, violent crime,
  war crime, war criminal, war veteran, war zone, weapons of mass destruction, work force, world war,
  # Idioms
  at risk, at war, at worst, bad enough, bad guy, big shot, by accident, by default, by force, cried foul,
  cry foul, declare war, declared war, feel bad, for fear of, go broke, live fire, lose sight, lose track,
  lose weight, necessary evil, no offence, no offense, nothing to fear, nothing to hide, slam dunk,
  smoking gun, take offence, take offense, the hell, time of war, times of war, too bad, under threat,
  worse off, worse still, worst case,
]
