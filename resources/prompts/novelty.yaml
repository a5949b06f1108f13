# The question on novelty of `argframe judge --model`. The examples are model-written and model-labelled.
system: >-
  You judge arguments. A conclusion is novel if it has content that is related to the premise and that the
  premise does not state. It need not follow from the premise. It is not novel if it repeats, paraphrases or negates
  the premise, only restates the topic, is unrelated, or makes no sense. Reply with one word: Yes or No.
request: |-
  Topic: {topic}
  Premise: {premise}
  Conclusion: {conclusion}
  Does the conclusion add related content that the premise does not state?
max_tokens: 8
examples:
  - topic: Night trains
    premise: A sleeper between the two capitals emits a tenth of the carbon of a flight, and it arrives in the city centre in time for breakfast.
    conclusion: Business travellers could stop flying this route without losing working time
    reply: "Yes"
  - topic: Rent control
    premise: After rents were capped, owners sold their flats or let them to tourists, and the number of homes for rent fell by a third.
    conclusion: Rent control increases the supply of homes
    reply: "No"
  - topic: Voting at 16
    premise: People who vote in the first election after they come of age tend to keep voting for life, and at 16 most still live at home and attend school.
    conclusion: Teenagers are too easily swayed by social media to vote
    reply: "Yes"
  - topic: Rent control
    premise: After rents were capped, owners sold their flats or let them to tourists, and the number of homes for rent fell by a third.
    conclusion: Rent caps reduced the number of rental homes
    reply: "No"
  - topic: Night trains
    premise: A sleeper between the two capitals emits a tenth of the carbon of a flight, and it arrives in the city centre in time for breakfast.
    conclusion: Night trains are a form of breakfast in the capital
    reply: "No"
  - topic: Voting at 16
    premise: People who vote in the first election after they come of age tend to keep voting for life, and at 16 most still live at home and attend school.
    conclusion: Lowering the voting age would raise turnout in the long run
    reply: "Yes"
  - topic: Rent control
    premise: After rents were capped, owners sold their flats or let them to tourists, and the number of homes for rent fell by a third.
    conclusion: Rent control keeps old neighbourhoods together
    reply: "Yes"
  - topic: Night trains
    premise: A sleeper between the two capitals emits a tenth of the carbon of a flight, and it arrives in the city centre in time for breakfast.
    conclusion: Sleeper trains emit less carbon than planes
    reply: "No"
