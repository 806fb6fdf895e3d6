"""Trains the recogniser on generated lines. Usage: train_recogniser.py FONTS CHECKPOINT MINUTES [FIRST LAST]"""
import sys
from pathlib import Path

import numpy as np
import torch
import torch.nn.functional as F

from alphabet import ALPHABET, CLASS_OF
from fitting import fit, seed_all
from lines import make_line
from network import HEIGHT, STRIDE, Recogniser
from phrases import Phrases
from typefaces import Typefaces

ROWS, FRAMES = 12, 192
GAP = 4  # frames between the lines of a row: no convolution reaches further


class Rows:
    """Packs lines side by side, so that every batch has one shape and little padding."""

    def __init__(self, fonts):
        self.phrases, self.typefaces = Phrases(), Typefaces(fonts)
        self.waiting = []

    def fresh(self):
        while len(self.waiting) < 12:
            ink, text = make_line(self.phrases, self.typefaces)
            if ink.shape[1] <= FRAMES * STRIDE:
                self.waiting.append((ink, text))
        row, spans, start, unplaced = np.zeros((HEIGHT, FRAMES * STRIDE), np.uint8), [], 0, []
        for ink, text in self.waiting:
            frames = ink.shape[1] // STRIDE
            if start + frames > FRAMES:
                unplaced.append((ink, text))
                continue
            row[:, start * STRIDE:(start + frames) * STRIDE] = ink
            spans.append((start, frames, [CLASS_OF[character] for character in text]))
            start += frames + GAP
        self.waiting = unplaced
        return row, spans

    def batch(self):
        rows = [self.fresh() for _ in range(ROWS)]
        averages, starts, lengths, labels = np.zeros((ROWS, FRAMES, FRAMES), np.float32), [], [], []
        for index, (_, spans) in enumerate(rows):
            for start, frames, label in spans:
                averages[index, start:start + frames, start:start + frames] = 1 / frames
                starts.append(index * FRAMES + start)
                lengths.append(frames)
                labels.append(label)
        ink = torch.from_numpy(np.stack([row for row, _ in rows])).unsqueeze(1) / 255
        return ink.contiguous(memory_format=torch.channels_last), torch.from_numpy(averages), starts, lengths, labels


def ctc_loss(scores, starts, lengths, labels):
    frames = (torch.arange(max(lengths))[:, None] + torch.tensor(starts)).clamp(max=ROWS * FRAMES - 1)
    odds = scores.float().log_softmax(2).flatten(0, 1).index_select(0, frames.flatten()).unflatten(0, frames.shape)
    targets = torch.tensor([index for label in labels for index in label])
    return F.ctc_loss(odds, targets, lengths, list(map(len, labels)), reduction='sum', zero_infinity=True) / len(targets)


def train(fonts, checkpoint, *schedule):
    seed_all(Path(checkpoint))
    model, rows = Recogniser(len(ALPHABET) + 1), Rows(fonts)

    def next_loss():
        ink, averages, *targets = rows.batch()
        with torch.autocast('cpu', torch.bfloat16):
            scores = model(ink, averages)
        return ctc_loss(scores, *targets)

    fit(model, next_loss, Path(checkpoint), *map(float, schedule))


if __name__ == '__main__':
    train(*sys.argv[1:])
