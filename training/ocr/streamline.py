"""Takes the slow steps out of an exported model."""
import math

import numpy as np
import onnx
from onnx import helper, numpy_helper

CHANNELS_LAST, CHANNELS_FIRST = (0, 2, 3, 1), (0, 3, 1, 2)


def chain(graph, source, target, steps):
    """Nodes that take `source` through `steps` to `target`."""
    nodes = []
    for index, (operation, argument) in enumerate(steps):
        output = target if index == len(steps) - 1 else f'{target}/{index}'
        if operation == 'Reshape':
            graph.initializer.append(numpy_helper.from_array(np.array(argument, np.int64), f'{output}/shape'))
            nodes.append(helper.make_node('Reshape', [source, f'{output}/shape'], [output]))
        elif operation == 'Concat':
            nodes.append(helper.make_node('Concat', [source, source], [output], axis=argument))
        else:
            nodes.append(helper.make_node('Transpose', [source], [output], perm=argument))
        source = output
    return nodes


def folding(side):
    return [('Reshape', (0, 0, 0, -1, side)), ('Reshape', (0, -1, side, 0, 0)), ('Transpose', (0, 1, 3, 2, 4)),
            ('Reshape', (0, 0, 0, -1)), ('Transpose', CHANNELS_FIRST)]


def doubling(channels):
    return [('Transpose', CHANNELS_LAST), ('Concat', 3), ('Concat', 2), ('Reshape', (0, -1, 0, channels)), ('Transpose', CHANNELS_FIRST)]


def streamline(graph):
    """Rewrites folding and enlarging as plain copies with channels last. The results stay exactly the same."""
    values = {value.name: numpy_helper.to_array(value) for value in graph.initializer}
    weights = {node.output[0]: values[node.input[3]] for node in graph.node if node.op_type == 'QLinearConv'}
    start, first = next((index, node) for index, node in enumerate(graph.node) if node.op_type == 'QLinearConv')
    # With this scale, making floats of the bytes and quantising them gives the bytes again.
    assert math.isclose(values[first.input[1]], 1 / 255, rel_tol=1e-6) and values[first.input[2]] == 0

    nodes = [node for node in graph.node[:start] if node.op_type == 'Constant']
    nodes += chain(graph, 'ink', first.input[0], folding(math.isqrt(weights[first.output[0]].shape[1])))
    for node in graph.node[start:]:
        is_resize = node.op_type == 'Resize'
        nodes += chain(graph, node.input[0], node.output[0], doubling(len(weights[node.input[0]]))) if is_resize else [node]
    used = {name for node in nodes for name in node.input}
    kept = [node for node in nodes if node.op_type != 'Constant' or node.output[0] in used]
    initializers = [value for value in graph.initializer if value.name in used]
    graph.CopyFrom(helper.make_graph(kept, graph.name, graph.input, graph.output, initializers))


def give_bytes(graph, units):
    """Makes the last convolution's bytes the result. Each is 128 plus its channel's value times that channel's entry in `units`."""
    last = [node for node in graph.node if node.op_type == 'QLinearConv'][-1]
    values = {value.name: value for value in graph.initializer}
    weight_scales = numpy_helper.to_array(values[last.input[4]])
    for index, value in ((4, weight_scales * np.float32(units)), (6, np.float32(1)), (7, np.uint8(128))):
        values[last.input[index]].CopyFrom(numpy_helper.from_array(value, last.input[index]))
    del graph.node[list(graph.node).index(last) + 1:]
    graph.node.extend(chain(graph, last.output[0], 'result', [('Transpose', CHANNELS_LAST)]))
    graph.output[0].CopyFrom(helper.make_tensor_value_info('result', onnx.TensorProto.UINT8, None))
