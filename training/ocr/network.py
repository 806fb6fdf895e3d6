"""The two networks. Both use only plain convolutions, which are quick in int8 on any CPU."""
import torch
from torch import nn

HEIGHT = 32
STRIDE = 4
WIDTH = 224
DILATIONS = (1, 2, 4, 3, 1)


def block(inputs, outputs, kernel, stride=1, padding=0, dilation=1):
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, kernel, stride, padding, dilation, bias=False),
        nn.BatchNorm2d(outputs),
        nn.ReLU(inplace=True),
    )


class Recogniser(nn.Module):
    """From a line of text, 32 pixels high, to the scores of each character at every fourth column."""

    def __init__(self, classes):
        super().__init__()
        # The first layer is a strided convolution written as a fold into channels: one input channel vectorises badly.
        self.shapes = nn.Sequential(
            nn.PixelUnshuffle(2),
            block(4, 32, 3, 1, 1),
            block(32, 64, 3, 2, 1),
            block(64, 64, 3, 1, 1),
            block(64, 112, 3, (2, 1), 1),
            block(112, 112, 3, 1, 1),
            block(112, WIDTH, (4, 1)),
        )
        self.neighbours = nn.ModuleList(block(WIDTH, WIDTH, (1, 3), 1, (0, d), (1, d)) for d in DILATIONS)
        # What holds for the whole line (pitch, case, weight) decides spaces and look-alikes such as O and 0.
        self.whole_line = nn.Conv2d(WIDTH, WIDTH, 1)
        self.classify = nn.Conv2d(WIDTH, classes, 1)

    def forward(self, ink, averages=None):
        """In training a row holds several lines, and `averages` (rows, frames, frames) keeps them apart."""
        features = self.shapes(ink)
        inside = None if averages is None else (averages.sum(2) > 0)[:, None, None, :].to(features.dtype)
        for index, layer in enumerate(self.neighbours):
            if index == 2:
                features = features + self.whole_line(line_mean(features, averages))
            if inside is not None:
                features = features * inside
            features = features + layer(features)
        return self.classify(features).flatten(2).transpose(1, 2)


def line_mean(features, averages):
    if averages is None:
        return nn.functional.adaptive_avg_pool2d(features, 1)
    return torch.bmm(averages, features.squeeze(2).transpose(1, 2)).transpose(1, 2).unsqueeze(2)


# What the finder says of each cell, 2 pixels high and 4 wide. libs/ocr reads them in this order.
MAPS = ('core', 'sideways', 'code', 'inverted', 'offset', 'height', 'pitch', 'slope')
# The exported finder gives bytes, with this many steps to 1 in each map.
MAP_UNITS = (16, 16, 16, 16, 80, 80, 80, 80)
USUAL_CAPITAL = 9


class Finder(nn.Module):
    """From a page whose capitals are about 9 pixels high to the `MAPS`: a small U-Net."""

    def __init__(self):
        super().__init__()
        self.fine = nn.Sequential(nn.PixelUnshuffle(4), block(16, 32, 3, 1, 1), block(32, 32, 3, 1, 1))
        self.middle = nn.Sequential(block(32, 48, 3, 2, 1), block(48, 48, 3, 1, 1))
        self.coarse = nn.Sequential(block(48, 64, 3, 2, 1), block(64, 64, 3, 1, 1), block(64, 64, 3, 1, (1, 2), (1, 2)), block(64, 48, 3, 1, 2, 2))
        self.middle_again = nn.Sequential(block(48, 48, 3, 1, 1), block(48, 32, 1))
        self.fine_again = block(32, 32, 3, 1, 1)
        self.classify = nn.Conv2d(32, 2 * len(MAPS), 1)

    def forward(self, ink):
        """Gives (pages, rows, columns, the maps of the upper cell and then of the lower)."""
        fine = self.fine(ink)
        middle = self.middle(fine)
        middle = self.middle_again(middle + doubled(self.coarse(middle)))
        return self.classify(self.fine_again(fine + doubled(middle))).permute(0, 2, 3, 1)


def doubled(features):
    return nn.functional.interpolate(features, scale_factor=2.0)
