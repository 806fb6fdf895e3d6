"""Writes a checkpoint as an int8 ONNX model. Usage: export.py finder|recogniser FONTS CHECKPOINT FOLDER"""
import json
import os
import random
import sys
from pathlib import Path

os.environ['ORT_DISABLE_TELEMETRY'] = '1'

import numpy as np
import onnx
import torch
from onnxruntime import quantization

from alphabet import ALPHABET
from lines import make_line
from network import HEIGHT, MAP_UNITS, Finder, Recogniser
from phrases import Phrases
from streamline import give_bytes, streamline
from tiles import make_tile
from typefaces import Typefaces

CALIBRATION_SAMPLES = 200


class FromBytes(torch.nn.Module):
    def forward(self, ink):
        return ink.float() * (1 / 255)


class Samples(quantization.CalibrationDataReader):
    def __init__(self, make, fonts):
        random.seed(0)
        np.random.seed(0)
        phrases, typefaces = Phrases(), Typefaces(fonts)
        self.inks = (make(phrases, typefaces)[0] for _ in range(CALIBRATION_SAMPLES))

    def get_next(self):
        ink = next(self.inks, None)
        return None if ink is None else {'ink': ink[None, None]}


def quantised(model, samples, path):
    torch.onnx.export(torch.nn.Sequential(FromBytes(), model).eval(), torch.zeros(1, 1, HEIGHT, 64, dtype=torch.uint8), path, input_names=['ink'],
                      output_names=['result'], dynamic_axes={'ink': {2: 'height', 3: 'width'}}, opset_version=17, dynamo=False)
    quantization.quantize_static(
        path, path, samples, quantization.QuantFormat.QOperator, ['Conv', 'Relu', 'Add', 'Resize', 'GlobalAveragePool'],
        # Seven-bit weights, because eight overflow on x86 processors without VNNI.
        per_channel=True, reduce_range=True, activation_type=quantization.QuantType.QUInt8, weight_type=quantization.QuantType.QInt8)
    return onnx.load(path)


def export(name, fonts, checkpoint, folder):
    is_finder, path = name == 'finder', folder / f'{name}.onnx'
    network = Finder() if is_finder else Recogniser(len(ALPHABET) + 1)
    network.load_state_dict(torch.load(checkpoint, 'cpu'))
    model = quantised(network if is_finder else torch.nn.Sequential(network, torch.nn.Softmax(2)), Samples(make_tile if is_finder else make_line, fonts), path)
    if is_finder:
        give_bytes(model.graph, MAP_UNITS * 2)
    else:
        (folder / 'alphabet.json').write_text(json.dumps(ALPHABET, ensure_ascii=False) + '\n')
    streamline(model.graph)
    onnx.save(model, path)


if __name__ == '__main__':
    export(*sys.argv[1:4], Path(sys.argv[4]))
