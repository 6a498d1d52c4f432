# WalkGPT 13B, by the paper's sections 4.1 and 6.1. The paper does not give LoRA's rank or the first
# stage's length. It starts from PixelLM, which needs code of its own to load: to do the same,
# save that model's Llama as a transformers folder, and name the folder here.
version: 1

model:
  encoder: {kind: sam, name: facebook/sam-vit-huge, width: 448, height: 448}
  projector: {kind: msqp, width: 1024, heads: 8, queries: [12, 8, 8, 4], side: 6}
  language: {name: meta-llama/Llama-2-13b-chat-hf, rank: 8, adapted: [q_proj, v_proj]}
decoder: facebook/sam-vit-huge
recompute: true

pretrain:
  steps: 540
  batch: 16
  accumulate: 10
  rate: 2.0e-4
  referring: 0.5
  trains: {projector: 1}
  weights: {language: 0.1, dice: 0, bce: 0, alignment: 0}

# Ten epochs of 54 steps, of 160 rows each. With several processes, divide `accumulate` among them.
finetune:
  seed: 1
  steps: 540
  batch: 16
  accumulate: 10
  rate: 2.0e-4
  referring: 0
  trains: {projector: 1, language: 1, ctp: 1, decoder: 1, alignment: 1}
  weights: {language: 0.1, dice: 0.05, bce: 0.35, alignment: 0.3}
