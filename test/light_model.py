"""For tests of the nodes in real time, where what the model sees is beside the point."""

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from walkguide_ros.perception.labels import Label


def footway_model(path):
    """A scene model that sees footway below the horizon, and gives NaN for a picture all red.

    It is quick enough for a busy machine, where the shipped one would stop the robot as `late`.
    """
    seen = np.zeros((1, 64, 112, 31), np.float32)
    seen[:, :32, :, Label.SKY] = seen[:, 32:, :, Label.SIDEWALK] = 1
    constants = {"seen": seen, "red": np.array(0, np.int64), "most": np.array(250, np.float32)}
    nodes = [
        helper.make_node("Cast", ["image"], ["floats"], to=TensorProto.FLOAT),
        helper.make_node("Gather", ["floats", "red"], ["reds"], axis=3),
        helper.make_node("ReduceMin", ["reds"], ["least"], keepdims=0),
        helper.make_node("Sub", ["most", "least"], ["room"]),
        helper.make_node("Sqrt", ["room"], ["root"]),
        helper.make_node("Div", ["root", "root"], ["one"]),
        helper.make_node("Mul", ["seen", "one"], ["probabilities_v1"]),
    ]
    return _saved(path, nodes, constants, (1, 256, 448, 3), seen.shape)


def recalling_model(path, model, first, second):
    """Gives at once what the real `model` gave for the nearer of two frames."""
    smalls = [model.shrink(rgb) for rgb in (first, second)]
    constants, nodes = {}, [helper.make_node("Cast", ["image"], ["floats"], to=TensorProto.FLOAT)]
    for name, small in zip("ab", smalls, strict=True):
        constants |= {
            name: small[None].astype(np.float32),
            f"{name}_seen": model.read(small)[1][None],
        }
        nodes += [
            helper.make_node("Sub", ["floats", name], [f"{name}_gaps"]),
            helper.make_node("ReduceL1", [f"{name}_gaps"], [f"{name}_gap"], keepdims=0),
        ]
    nodes += [
        helper.make_node("Less", ["a_gap", "b_gap"], ["is_a"]),
        helper.make_node("Where", ["is_a", "a_seen", "b_seen"], ["probabilities_v1"]),
    ]
    return _saved(path, nodes, constants, constants["a"].shape, constants["a_seen"].shape)


def _saved(path, nodes, constants, image_shape, output_shape):
    graph = helper.make_graph(
        nodes,
        path.stem,
        [helper.make_tensor_value_info("image", TensorProto.UINT8, image_shape)],
        [helper.make_tensor_value_info("probabilities_v1", TensorProto.FLOAT, output_shape)],
        [numpy_helper.from_array(value, name) for name, value in constants.items()],
    )
    onnx.save(
        helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8), path
    )
    return str(path)


def light_settings(folder):
    model = footway_model(folder / "footway.onnx")
    return {"model.path": model, "model.backend": "cpu", "model.threads": 1}
