# The conclusion system `prompted`. The examples are training arguments of Webis-Argument-Framing-19
# (Ajjour, Alshomary, Wachsmuth, Stein 2019; CC BY 4.0).
system: >-
  You write the conclusion of an argument: one short claim about the topic that follows from the premise,
  seen from the given frame.
request: "Topic: {topic}\nFrame: {frame}\nPremise: {premise}"
examples:
  - topic: Ecotourism
    frame: culture
    premise: >-
      The commercialization of cultures through tourism does not preserve cultures. Rather, it makes a show of
      them. This damages the authenticity of cultures, by placing a price-tag on them.
    reply: Ecotourism does not preserve but damages local cultures
  - topic: Full-body scanners at airports
    frame: effectiveness
    premise: >-
      The International Air Transport Association says the scanning process will take 45 seconds for each
      passenger, which would create two-to-five-hour flight delays, according to Andrew Compart, senior editor
      for Aviation Week.
    reply: Full-body scanners will slow airport security check-points.
  - topic: Mandatory calorie counts on menus
    frame: choice
    premise: >-
      The Department of Health argued in October of 2007, in regards to the New York city legislation mandating
      calorie counts on menus: "calorie information provided at the time of food selection would enable New
      Yorkers to make more informed, healthier choices."
    reply: Calories on menus empower consumers to make healthier choices
  - topic: Three Gorges Dam
    frame: environment
    premise: >-
      Due to sediment deposits and erosion down stream, flooding may actually be more likely. So, while flooding
      can be controlled upstream, these benefits may be negated by downstream effects.
    reply: Three Gorges Dam could increase downstream flooding
  - topic: No Child Left Behind Act
    frame: equality
    premise: >-
      Standardized tests are written largely by white men and women, with a certain unintentional bias toward
      these ethnic groups, putting minorities at a slight disadvantage.
    reply: Standardized tests may have cultural biases.
max_tokens: 48
