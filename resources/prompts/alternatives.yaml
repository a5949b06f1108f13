# The proposals of the reframing system `best`. The examples are model-written.
system: >-
  You are a news editor who tones down loaded language. Suggest three milder, neutral replacements for the words in
  [[double brackets]]. Each must fit the sentence exactly and keep its facts. Separate them with |.
request: "{text}\nMilder than {span}:"
examples:
  - text: The senator [[slammed]] the plan as too costly.
    span: slammed
    reply: criticized | rejected | described
  - text: The rollout was a [[nightmare]] for small firms.
    span: nightmare
    reply: problem | difficulty | setback
  - text: Critics mocked his [[insane]] theory about the moon.
    span: insane
    reply: unusual | unproven | unlikely
  - text: The tariffs will [[devastate]] our farms.
    span: devastate
    reply: harm | weaken | affect
  - text: Her [[wildly irresponsible]] remarks went unchallenged.
    span: wildly irresponsible
    reply: careless | unwise | informal
  - text: Officials fear an [[avalanche]] of claims after the ruling.
    span: avalanche
    reply: large number | rise | series
  - text: The mayor is [[peddling]] a new plan for the harbour.
    span: peddling
    reply: promoting | presenting | proposing
  - text: The board met with the governor's [[henchmen]].
    span: henchmen
    reply: aides | associates | staff
  - text: Voters are tired of the [[nanny state]] and its rules.
    span: nanny state
    reply: government | welfare state | state
  - text: Please [[hand]] the forms to the clerk by Friday.
    span: hand
    reply: give | pass | deliver
max_tokens: 24
