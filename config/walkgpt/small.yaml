# A small WalkGPT, sized for minutes on one GPU. docs/walkgpt.md says where it departs
# from the paper, and why.
version: 1

model:
  encoder: {kind: dinov2, name: facebook/dinov2-small, width: 448, height: 336, layers: [3, 6, 9, 12]}
  # Long image tokens pass through the frozen layers little changed, so every layer can read them.
  projector: {kind: msqp, width: 256, widen: 2, gain: 4}
  language:
    name: HuggingFaceTB/SmolLM2-135M-Instruct
    rank: 32
    adapted: [q_proj, v_proj, o_proj, down_proj]
decoder: facebook/sam-vit-base

# A few thousand scenes are soon learnt by heart unless their light changes. On a CPU, where the
# encoder is the slow part, use `cache: features` with `relight: false`.
cache: pictures
relight: true

# The language model does not run in this stage, which makes a step several times quicker.
pretrain:
  steps: 1000
  batch: 96
  rate: 1.5e-3
  weight_decay: 0.05
  dropout: 0.1
  trains: {neck: 1, projector: 0.7, probes: 1}
  weights: {language: 0, dice: 0, bce: 0, alignment: 0, probes: 1}

finetune:
  seed: 1
  steps: 4000
  batch: 96
  rate: 1.5e-3
  weight_decay: 0.05
  dropout: 0.1
  masks: 224
  strangers: 0.15
  trains: {neck: 0.3, projector: 0.3, language: 1, ctp: 0.5, decoder: 0.3, alignment: 0.5, probes: 0.3}
  # The paper's weights suit a language model that can already see and segment. This one starts
  # blind, and most of an answer's tokens are fixed by its format, so the words weigh more.
  weights: {language: 4, dice: 0.5, bce: 1, alignment: 0.03, probes: 0.5}
