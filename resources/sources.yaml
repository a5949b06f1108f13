# Every data source: its credit, its licence, and each file's URL and sha256.
# `redistribute` says whether an export may hold its text. A file without a sha256 is taken as it comes,
# and the job's record holds the hash that it had.

webis_subset:
  credit: Ajjour, Alshomary, Wachsmuth, Stein 2019
  licence: CC BY 4.0
  redistribute: true
  files:
    training.csv:
      url: https://raw.githubusercontent.com/webis-de/argmining21-frame-identification/af448e0edf1e944ed3230a7622320a7c8e18e75e/data/training.csv
      sha256: 93000be3f625b123f2922c8c0164178872330e04a514c21584a4a034e8c95847

frac:
  credit: Guida, Otmakhova, Hovy, Frermann 2025; SOCC
  licence: CC BY-NC-SA 4.0
  redistribute: false
  files:
    gold_standard_single_label_all.csv:
      url: https://raw.githubusercontent.com/mattguida/FrAC/7c67c201d1985fc5fc9e220d577c52e6fe726fdc/gold_standard_single_label_all.csv
      sha256: fabc0c3e2c85fa66fa21d4419585f8d7912062142ca49d46553fd33dffefe7c3

forum_frames:
  credit: Hartmann, Jansen, Augenstein, Søgaard 2019
  licence: none stated
  redistribute: false
  files:
    dev_test.json:
      url: https://raw.githubusercontent.com/coastalcph/issue_framing/d18e2eacbe649692df1843b1ca472cf1ca5100cf/data/dialogue/dev_test.json
      sha256: b0a686d76f94534176f9b2abf695917b144ef3695bb97b286addb94ceebb1946

cmv_units:
  credit: Chakrabarty et al. 2019; Hidey et al. 2017
  licence: none stated
  redistribute: false
  files:
    claimtrain.tsv:
      url: https://raw.githubusercontent.com/tuhinjubcse/AMPERSAND-EMNLP2019/7fca34468e1670ba7bc5e014c3ef2fad1181327e/claimtrain.tsv
      sha256: c421073d5d65e3bfe1ddb8ba01c98b96bb7b812752a6842698aa307c3c31c617
    claimdev.tsv:
      url: https://raw.githubusercontent.com/tuhinjubcse/AMPERSAND-EMNLP2019/7fca34468e1670ba7bc5e014c3ef2fad1181327e/claimdev.tsv
      sha256: e01dd5f24be65c9c2458f02fd29d7b69da8101eb67ae8432a5abbc4288922fbf

cmv_posts:
  credit: Habernal, Wachsmuth, Gurevych, Stein 2018
  licence: Apache-2.0 (repository)
  redistribute: false
  files:
    sampled-threads-ah-delta-context3.tar.bz2:
      url: https://raw.githubusercontent.com/UKPLab/naacl2018-before-name-calling-habernal-et-al/cf5df1973c86f2b69ad4924308f98c9dc4b532f3/experiments/sampled-threads-ah-delta-context3.tar.bz2
      sha256: 392630eac17e36f30822828b72b1fba9b83c0b9a59eec9b30283115dd82b2da1

cola:
  credit: Warstadt, Singh, Bowman 2019
  licence: copyright stays with the sources; research use
  redistribute: false
  files:
    in_domain_train.tsv:
      url: https://raw.githubusercontent.com/nyu-mll/CoLA-baselines/dd095d3646ed05a315280aaa8ed4ec84ba435b3e/acceptability_corpus/cola_public/raw/in_domain_train.tsv
      sha256: f320a10f92d3bce6b29152fde322a362eac39238e50d8de0c8815457fdf4fc12
    in_domain_dev.tsv:
      url: https://raw.githubusercontent.com/nyu-mll/CoLA-baselines/dd095d3646ed05a315280aaa8ed4ec84ba435b3e/acceptability_corpus/cola_public/raw/in_domain_dev.tsv
      sha256: 77176f6a03faa5a1c4f23c69971fc1bff565931112fb65af47b2d6e24b7f42f7
    out_of_domain_dev.tsv:
      url: https://raw.githubusercontent.com/nyu-mll/CoLA-baselines/dd095d3646ed05a315280aaa8ed4ec84ba435b3e/acceptability_corpus/cola_public/raw/out_of_domain_dev.tsv
      sha256: 201b9c57b2a20f1282242eec0ed8995729e3be19c29a46c047b3727338836c05

entrust_test:
  credit: Chakrabarty, Hidey, Muresan 2021
  licence: none stated
  redistribute: false
  files:
    fallacies_gst_selfdelete.txt:
      url: https://raw.githubusercontent.com/tuhinjubcse/ArgReframingNAACL2021/881a21f15bd0aec8ef274b47ef72c17ebd0203f6/fairseq/testdata/fallacies_gst_selfdelete.txt
      sha256: c397a6187f607b83e105b73dbdf70c90ccf7f9bcf08e7af4f4412ab127256643
    fallaciesfinal.hypo:
      url: https://raw.githubusercontent.com/tuhinjubcse/ArgReframingNAACL2021/881a21f15bd0aec8ef274b47ef72c17ebd0203f6/fairseq/testdata/fallaciesfinal.hypo
      sha256: fae4c0359bb39d7145def35a66df1ee90b46b3fd183ecd6ab7106f2662d8bfc9
    fallaciesfinal.source:
      url: https://raw.githubusercontent.com/tuhinjubcse/ArgReframingNAACL2021/881a21f15bd0aec8ef274b47ef72c17ebd0203f6/fairseq/testdata/fallaciesfinal.source
      sha256: e19f5bc03239094e1dc32274a270a0daa21efce1b40e4a848e5aacf8ba108df1
    fallaciesfinalMLM.txt:
      url: https://raw.githubusercontent.com/tuhinjubcse/ArgReframingNAACL2021/881a21f15bd0aec8ef274b47ef72c17ebd0203f6/fairseq/testdata/fallaciesfinalMLM.txt
      sha256: 2d8bdaeba1df0d4b9caaf23def07f58397206a9034480982d85789362eae6f41
    fallaciesgoldhuman:
      url: https://raw.githubusercontent.com/tuhinjubcse/ArgReframingNAACL2021/881a21f15bd0aec8ef274b47ef72c17ebd0203f6/fairseq/testdata/fallaciesgoldhuman
      sha256: 2a95ca8971fabdfb7f87ac066086adaea486b430f6afe280466bc876b6c986e8
    fallaciesnoentail.hypo:
      url: https://raw.githubusercontent.com/tuhinjubcse/ArgReframingNAACL2021/881a21f15bd0aec8ef274b47ef72c17ebd0203f6/fairseq/testdata/fallaciesnoentail.hypo
      sha256: 77fb2e4b44e771f30c9ba948c2e6ef4cb2f86e0a637ae821a2bdb31151cdbfd1
    fallaciesnosep.hypo:
      url: https://raw.githubusercontent.com/tuhinjubcse/ArgReframingNAACL2021/881a21f15bd0aec8ef274b47ef72c17ebd0203f6/fairseq/testdata/fallaciesnosep.hypo
      sha256: f9019b2e68175095cfecdf97fd2269dbe46beaef64be621bd4843974ecc1cb84
    partisan_gst_selfdelete.txt:
      url: https://raw.githubusercontent.com/tuhinjubcse/ArgReframingNAACL2021/881a21f15bd0aec8ef274b47ef72c17ebd0203f6/fairseq/testdata/partisan_gst_selfdelete.txt
      sha256: e0156b6bcd245c0ead56b18fc44bc419ec8b003dd1c8755c70d596ca4e2f5a07
    partisanfinal.hypo:
      url: https://raw.githubusercontent.com/tuhinjubcse/ArgReframingNAACL2021/881a21f15bd0aec8ef274b47ef72c17ebd0203f6/fairseq/testdata/partisanfinal.hypo
      sha256: bd20fc3cf075dcba34e9d9cb6447d3d81d7dbbd857e73a4afb50202e2f384680
    partisanfinal.source:
      url: https://raw.githubusercontent.com/tuhinjubcse/ArgReframingNAACL2021/881a21f15bd0aec8ef274b47ef72c17ebd0203f6/fairseq/testdata/partisanfinal.source
      sha256: 82fcde81be8169126fdfb80e8f3519ca8bf533c6bf41e4011c8c497659351e44
    partisanfinalMLM.txt:
      url: https://raw.githubusercontent.com/tuhinjubcse/ArgReframingNAACL2021/881a21f15bd0aec8ef274b47ef72c17ebd0203f6/fairseq/testdata/partisanfinalMLM.txt
      sha256: f93672f8027dae64582d35ebb811153b6f67098771c56a4f875392a4e2744582
    partisangoldhuman:
      url: https://raw.githubusercontent.com/tuhinjubcse/ArgReframingNAACL2021/881a21f15bd0aec8ef274b47ef72c17ebd0203f6/fairseq/testdata/partisangoldhuman
      sha256: b1b0e5fed1ee2b44143f6aa11086df8a2304b4ca5a18c002e5e5965ee05bdfb4
    partisannosep.hypo:
      url: https://raw.githubusercontent.com/tuhinjubcse/ArgReframingNAACL2021/881a21f15bd0aec8ef274b47ef72c17ebd0203f6/fairseq/testdata/partisannosep.hypo
      sha256: 01ccc0c630145c9d93e3ba54ff123ef1e88b1538f9fc5bf2f5405818e40f1bf5

congress_tweets:
  credit: Johnson, Jin, Goldwasser 2017; Hartmann, Jansen, Augenstein, Søgaard 2019
  licence: none stated in this copy; labels MIT (kmjohnson/twitter-framing)
  redistribute: false
  files:
    splits_80_20_notest.json:
      url: https://raw.githubusercontent.com/coastalcph/issue_framing/d18e2eacbe649692df1843b1ca472cf1ca5100cf/data/congressional_tweets/splits_80_20_notest.json
      sha256: c684e0c474186fe771a5b0684abdbfeac6f4acfb4e265545e1618436901aaa29

babe:
  credit: Spinde, Plank, Krieger, Ruas, Gipp, Aizawa 2021
  licence: AGPL-3.0 (repository)
  redistribute: false
  files:
    final_labels_SG2.csv:
      url: https://raw.githubusercontent.com/Media-Bias-Group/Neural-Media-Bias-Detection-Using-Distant-Supervision-With-BABE/fb79f646dcabf1746f5ebedc06ed8dd61ba78188/data/final_labels_SG2.csv
      sha256: c02ebe82a8411f15e9dc63afed27826d61b84df56b5e1511f0f40bf8a688aeaf

swords:
  credit: Lee, Donahue, Jia, Iyabor, Liang 2021; CoInCo; MASC
  licence: CC BY 3.0 US
  redistribute: true
  files:
    swords-v1.1_dev.json.gz:
      url: https://raw.githubusercontent.com/p-lambda/swords/04ca75370d0ce098a7f4db68240fc8e79a4f7b3b/assets/parsed/swords-v1.1_dev.json.gz
      sha256: bc3570786455a05f11fcb4fc7f54e117642d5fb5e98f19355028c5c7ee00c954

warriner:
  credit: Warriner, Kuperman, Brysbaert 2013
  licence: CC BY-NC-ND 3.0
  redistribute: false
  files:
    Ratings_Warriner_et_al.csv:
      url: https://raw.githubusercontent.com/JULIELab/XANEW/87a6d970161accd70f8856ae3d8795d54c89938e/Ratings_Warriner_et_al.csv
      sha256: 78ac8107c78e116bb96538fae4faa47281a155f5f8fe39f30bbc6ea3db05b446

argkp:
  credit: Bar-Haim et al. 2020; Friedman et al. 2021; IBM
  licence: CDLA-Sharing-1.0 (data readme); Apache-2.0 (repository)
  redistribute: false
  files:
    arguments_train.csv:
      url: https://raw.githubusercontent.com/IBM/KPA_2021_shared_task/2f5e2d5ad5a387fe731da2f00b423ce1d845c5d2/kpm_data/arguments_train.csv
      sha256: aa7eaa6b399bdc1b2b679e23185591c5bd59264234b1cba87a3c1df534db6235
    key_points_train.csv:
      url: https://raw.githubusercontent.com/IBM/KPA_2021_shared_task/2f5e2d5ad5a387fe731da2f00b423ce1d845c5d2/kpm_data/key_points_train.csv
      sha256: dc9625378749b8e0f85ba9d5babec7823fa4d8c6a9da5906b42f3401c7feaf60
    labels_train.csv:
      url: https://raw.githubusercontent.com/IBM/KPA_2021_shared_task/2f5e2d5ad5a387fe731da2f00b423ce1d845c5d2/kpm_data/labels_train.csv
      sha256: e6d866cdd426f63e143e4e9aea1d33d5c3eb9f06777fc29508cf54e1810319ab
    arguments_dev.csv:
      url: https://raw.githubusercontent.com/IBM/KPA_2021_shared_task/2f5e2d5ad5a387fe731da2f00b423ce1d845c5d2/kpm_data/arguments_dev.csv
      sha256: e06b763c41606c3290ddfa414109b3d3d47331ddd322ff5e4dfa0079ec9afb1c
    key_points_dev.csv:
      url: https://raw.githubusercontent.com/IBM/KPA_2021_shared_task/2f5e2d5ad5a387fe731da2f00b423ce1d845c5d2/kpm_data/key_points_dev.csv
      sha256: 328beb1551afa445518ff97c6e6706249e470571dcdc81b72713e5c05a6ff73c
    labels_dev.csv:
      url: https://raw.githubusercontent.com/IBM/KPA_2021_shared_task/2f5e2d5ad5a387fe731da2f00b423ce1d845c5d2/kpm_data/labels_dev.csv
      sha256: d321711a07ca449bd1fe438fcfc55bfa478d2fdf7e8b74bd7a7394f17aff7fc4
    arguments_test.csv:
      url: https://raw.githubusercontent.com/IBM/KPA_2021_shared_task/2f5e2d5ad5a387fe731da2f00b423ce1d845c5d2/test_data/arguments_test.csv
      sha256: 0e24e1733b15647d7e967970b8c887bcf6e17cd95e1bb80f65164b543ddaa573
    key_points_test.csv:
      url: https://raw.githubusercontent.com/IBM/KPA_2021_shared_task/2f5e2d5ad5a387fe731da2f00b423ce1d845c5d2/test_data/key_points_test.csv
      sha256: 1d3d1fe6ad5a53b03727192371ac14709390d9b2f14047822371bdbc3dde4972
    labels_test.csv:
      url: https://raw.githubusercontent.com/IBM/KPA_2021_shared_task/2f5e2d5ad5a387fe731da2f00b423ce1d845c5d2/test_data/labels_test.csv
      sha256: 6477cf10eeb7e60c315e46b28246df946df33101b98dac90fbb49e6ce0dceec3

webis:
  credit: Ajjour, Alshomary, Wachsmuth, Stein 2019
  licence: CC BY 4.0
  redistribute: true
  files:
    Webis-argument-framing.zip:
      url: https://zenodo.org/record/3598315/files/Webis-argument-framing.zip?download=1

media_frames:
  credit: Card, Boydstun, Gross, Resnik, Smith 2015
  licence: the articles' text is licensed by its publishers
  redistribute: false

cmv_convokit:
  credit: Tan, Niculae, Danescu-Niculescu-Mizil, Lee 2016; ConvoKit
  licence: none stated
  redistribute: false
  files:
    winning-args-corpus.zip:
      url: https://zissou.infosci.cornell.edu/convokit/datasets/winning-args-corpus/winning-args-corpus.zip

connotation_lexicon:
  credit: Allaway, McKeown 2021
  licence: MIT; its emotions come from the NRC lexicon
  redistribute: false
  files:
    noun_adj_conntation_lexicon.csv:
      url: https://raw.githubusercontent.com/emilyallaway/connotation-embedding/7f24f4a2ad0945189dd8961f8a85b0a2d4a19f6d/data/lexicon/noun_adj_conntation_lexicon.csv

nrc_lexicon:
  credit: Mohammad, Turney 2013
  licence: research use, no redistribution
  redistribute: false
  package: NRCLex:nrclex/data/nrc_en.json
  files:
    nrc_en.json:
      sha256: 437a177fdb118b330516de72fe4bb6919c53a6d5f772a6ee3bb835c0912066b0

partisan_phrases:
  <<: &model_written {credit: model-written for argframe, licence: MIT, redistribute: true}
  bundled: partisan-phrases.txt

marked_sentences: {<<: *model_written, bundled: reframing/marked-sentences.txt}
labelled_edits: {<<: *model_written, bundled: reframing/labelled-edits.tsv}
reframing_prompt: {<<: *model_written, bundled: prompts/reframing.yaml}
alternatives_prompt: {<<: *model_written, bundled: prompts/alternatives.yaml}
conclusion_prompt:
  credit: model-written for argframe, with examples from Ajjour, Alshomary, Wachsmuth, Stein 2019
  licence: MIT; the examples CC BY 4.0
  redistribute: true
  bundled: prompts/conclusions.yaml
demo_arguments: {<<: *model_written, bundled: demo/arguments}
demo_frames: {<<: *model_written, bundled: demo/media_frames}
demo_cola: {<<: *model_written, bundled: demo/cola}
demo_units: {<<: *model_written, bundled: demo/units}
demo_posts: {<<: *model_written, bundled: demo/posts}
demo_reframing_test: {<<: *model_written, bundled: demo/reframing_test}
demo_bias_marks: {<<: *model_written, bundled: demo/bias_marks}
demo_substitutes: {<<: *model_written, bundled: demo/substitutes}
demo_word_ratings: {<<: *model_written, bundled: demo/word_ratings}
demo_key_points: {<<: *model_written, bundled: demo/key_points}

# The parts that a user's own file can play, by naming it under `paths`.
arguments: &own {credit: supplied by the user, licence: unknown, redistribute: false}
frames: *own
premises: *own
lexicon: *own
phrases: *own
texts: *own
labels: *own
ratings: *own
