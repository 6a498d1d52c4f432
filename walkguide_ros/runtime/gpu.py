"""Asks the NVIDIA driver which GPU is there, without loading any framework."""

import ctypes

COMPUTE_CAPABILITY = (75, 76)
"""The driver's attribute numbers for the major and minor version."""


def gpu_name() -> str | None:
    """The first visible GPU and its compute capability, or None."""
    try:
        driver = ctypes.CDLL("libcuda.so.1")
    except OSError:
        return None
    device, name = ctypes.c_int(), ctypes.create_string_buffer(256)
    if driver.cuInit(0) or driver.cuDeviceGet(ctypes.byref(device), 0):
        return None
    driver.cuDeviceGetName(name, len(name), device)
    major, minor = ctypes.c_int(), ctypes.c_int()
    for value, attribute in zip((major, minor), COMPUTE_CAPABILITY, strict=True):
        driver.cuDeviceGetAttribute(ctypes.byref(value), attribute, device)
    return f"{name.value.decode()} (sm_{major.value}{minor.value})"
