"""Trains the line finder on generated tiles. Usage: train_finder.py FONTS CHECKPOINT MINUTES [FIRST LAST]"""
import sys
from collections import deque
from pathlib import Path
from random import randint, sample

import numpy as np
import torch
import torch.nn.functional as F

from fitting import fit, seed_all
from network import MAPS, Finder
from phrases import Phrases
from tiles import COLUMNS, ROWS, make_tile
from typefaces import Typefaces

# A tile costs more to make than to learn from, so each is used about four times.
BATCH, FRESH, KEPT = 8, 2, 8000
HIGH, WIDE = ROWS - 16, COLUMNS - 32
SHAPE_WEIGHTS = torch.tensor([3, 3, 1.5, 2])  # offset, height, pitch, slope


def finder_loss(scores, truth):
    scores = scores.unflatten(3, (2, len(MAPS))).transpose(2, 3).flatten(1, 2)
    core = truth[..., 0]
    in_line = core > 0
    # A short line has few cells, so the cells at a line's ends count for more: a lone digit must not be missed.
    ends = F.max_pool2d((~in_line).float(), (1, 5), 1, (0, 2)) * (core == 1)
    loss = 6 * F.binary_cross_entropy_with_logits(scores[..., 0], (core == 1).float(), (core != 0.5) * (1 + 2 * ends))
    loss += 2 * F.binary_cross_entropy_with_logits(scores[..., 1:3], truth[..., 1:3])
    inside, wanted = scores[core >= 0.5], truth[core >= 0.5]
    loss += 0.5 * F.binary_cross_entropy_with_logits(inside[:, 3], wanted[:, 3])
    return loss + (F.smooth_l1_loss(inside[:, 4:], wanted[:, 4:], reduction='none', beta=0.03) * SHAPE_WEIGHTS).sum(1).mean() * 0.6


def varied(ink, truth):
    """Another part of the tiles, in other greys and with other noise."""
    row, column = randint(0, (ROWS - HIGH) // 2), randint(0, (COLUMNS - WIDE) // 4)
    gamma, gain, noise = torch.rand(3, BATCH, 1, 1, 1)
    ink = (ink[:, None, row * 2:row * 2 + HIGH, column * 4:column * 4 + WIDE] / 255) ** (0.7 * gamma - 0.35).exp() * (0.8 + 0.35 * gain)
    return (ink + torch.randn_like(ink) * 0.04 * noise ** 4).clamp(0, 1), truth[:, row:row + HIGH // 2, column:column + WIDE // 4]


def train(fonts, checkpoint, *schedule):
    seed_all(Path(checkpoint))
    model, phrases, typefaces = Finder(), Phrases(), Typefaces(fonts)
    tiles = deque((make_tile(phrases, typefaces) for _ in range(300)), KEPT)

    def next_loss():
        tiles.extend(make_tile(phrases, typefaces) for _ in range(FRESH))
        ink, truth = (torch.from_numpy(np.stack(part)) for part in zip(*sample(tiles, BATCH)))
        ink, truth = varied(ink, truth)
        return finder_loss(model(ink.contiguous(memory_format=torch.channels_last)), truth.float())

    fit(model, next_loss, Path(checkpoint), *map(float, schedule))


if __name__ == '__main__':
    train(*sys.argv[1:])
