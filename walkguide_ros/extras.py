"""Which extra brings each optional library, and what to tell a user who lacks one."""

import platform
import sys

EXTRAS = {
    "robot": ("pyttsx3", "sounddevice"),
    "tensorrt": ("polygraphy",),
    "narrator": ("httpx2", "llguidance", "safetensors", "tokenizers"),
    "compile": ("onnx", "onnx_ir", "onnxscript", "peft", "torch", "transformers"),
    "train": ("accelerate", "pycocotools"),
    "sim": ("scipy",),
    "score": ("bert_score", "gguf", "nltk", "pycocoevalcap", "rouge_score"),
}
"""By the names that are imported."""
WITH_TORCH = ("compile", "train", "score")
ROS_MODULES = ("rclpy", "builtin_interfaces", "walkguide_ros.msg", "walkguide_ros.action")
ON_A_JETSON = {
    "cv2": "install JetPack's nvidia-opencv, and make the venv with --system-site-packages",
    "tensorrt": "install JetPack's nvidia-tensorrt, and make the venv with --system-site-packages",
    "onnxruntime": "pip install --no-deps onnxruntime, which leaves JetPack's NumPy alone",
}


def is_jetson() -> bool:
    """The test that pyproject.toml and scripts/setup make too."""
    return "tegra" in platform.release()


def cure_for(module: str) -> str:
    """Empty for a module that every installation should have."""
    if is_jetson() and module in ON_A_JETSON:
        return ON_A_JETSON[module]
    if module in ROS_MODULES or module.endswith("_msgs"):
        return "this needs ROS 2, so run scripts/setup in the clone and activate .venv"
    for extra, modules in EXTRAS.items():
        if module in modules:
            if extra in WITH_TORCH and is_jetson():
                return "do this on a desktop, and copy the compiled model here"
            is_too_old = extra in WITH_TORCH and sys.version_info < (3, 11)
            return f"pip install '.[{extra}]' in the clone" + ", with Python 3.11+" * is_too_old
    return ""


def how_to_get(module: str | None) -> str:
    """One line, for the `name` of a ModuleNotFoundError."""
    return f"{module} is missing: {cure_for(module or '') or 'pip install . in the clone'}"
