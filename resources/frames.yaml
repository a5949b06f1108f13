# The 15 generic frames of Boydstun et al. (2014), by their Media Frames number.
# The keywords stand for a frame in the generator's input and in label mapping.
- {number: 1, name: Economic, keywords: cost economics}
- {number: 2, name: Capacity and resources, keywords: capacity resources}
- {number: 3, name: Morality, keywords: religion moral}
- {number: 4, name: Fairness and equality, keywords: fair equality}
- {number: 5, name: "Legality, constitutionality and jurisprudence", keywords: legality constitutionality jurisprudence}
- {number: 6, name: Policy prescription and evaluation, keywords: policy effect}
- {number: 7, name: Crime and punishment, keywords: crime punishment}
- {number: 8, name: Security and defense, keywords: security defence}
- {number: 9, name: Health and safety, keywords: health safe}
- {number: 10, name: Quality of life, keywords: happiness life}
- {number: 11, name: Cultural identity, keywords: culture}
- {number: 12, name: Public opinion, keywords: public opinion}
- {number: 13, name: Political, keywords: politics}
- {number: 14, name: External regulation and reputation, keywords: regulation reputation}
- {number: 15, name: Other, keywords: other}
