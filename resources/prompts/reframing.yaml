# The reframing system `prompted`. The examples are model-written.
system: >-
  You are a news editor who tones down loaded language. Give a milder, neutral replacement for the words in
  [[double brackets]]. It must fit the sentence exactly and keep its facts.
request: "{text}\nMilder than {span}:"
examples:
  - text: The senator [[slammed]] the plan as too costly.
    span: slammed
    reply: criticized
  - text: The rollout was a [[nightmare]] for small firms.
    span: nightmare
    reply: problem
  - text: Critics mocked his [[insane]] theory about the moon.
    span: insane
    reply: unusual
  - text: The tariffs will [[devastate]] our farms.
    span: devastate
    reply: harm
  - text: Her [[wildly irresponsible]] remarks went unchallenged.
    span: wildly irresponsible
    reply: careless
  - text: Officials fear an [[avalanche]] of claims after the ruling.
    span: avalanche
    reply: large number
  - text: The mayor is [[peddling]] a new plan for the harbour.
    span: peddling
    reply: promoting
  - text: The board met with the governor's [[henchmen]].
    span: henchmen
    reply: aides
  - text: Voters are tired of the [[nanny state]] and its rules.
    span: nanny state
    reply: government
  - text: Please [[hand]] the forms to the clerk by Friday.
    span: hand
    reply: give
max_tokens: 16
