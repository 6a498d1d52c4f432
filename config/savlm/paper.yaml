# Section III-A of the paper: every weight, one epoch of 20,000 answers, 64 to a step.
# That batch takes eight processes: accelerate launch --num_processes 8 -m walkguide_ros ...
version: 1
base: llava-hf/llava-onevision-qwen2-7b-si-hf
tune: {language: full, connector: full, vision: full}
form: {most_words: 60, most_points: 10}  # a VLM's sentences are longer than our describer's
plan: {steps: 313, accumulate: 8, rate: 1.0e-5, weight_decay: 0}
pictures: 1
recompute: true
