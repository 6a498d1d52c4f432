# A small SA-VLM: an adapter of 30 MB. docs/savlm.md explains each key.
version: 1
base: HuggingFaceTB/SmolVLM-256M-Instruct
tune: {language: 32, connector: 96, vision: 24}
form: {goal_first: true}
plan: {steps: 6000, rate: 1.2e-3, workers: 8}
vision_rate: 0.3  # the encoder's weights are much smaller than the language model's
pictures: 24
goals: 4
balance: true
whole_every: 4
emphasis: {tags: 0.3, path: 0.3, decisive: 4}
hints: {classes: 0.3, goal: 0.5, decision: 0.3}
relight: true
