"""Makes up a piece of a page (paragraphs, tables, panels, codes, pictures, dirt) with what the finder should say of it."""
import math
from random import choice, gauss, randint, random as chance, uniform

import cv2
import numpy as np

from lines import BASELINE, BLOTCHES, NOISE, patch, set_phrase, typeset, wear_print
from network import MAPS, USUAL_CAPITAL

ROWS, COLUMNS = 192, 256
FINE = 2  # tiles are printed and worn at twice the finder's resolution
HIGH, WIDE = ROWS * FINE, COLUMNS * FINE
FIELDS = [np.vstack([field, field[::-1]]) for field in [NOISE, *BLOTCHES]]
SIDEWAYS, CODE = -1, -2
QR = cv2.QRCodeEncoder.create()


def field(index):
    return patch(FIELDS[index], (HIGH, WIDE))


def region(image, left, top, right, bottom):
    return image[max(0, round(top)):max(0, round(bottom)), max(0, round(left)):max(0, round(right))]


class Sheet:
    """`owner` says for each pixel which line (from 1), or what else, lies there."""

    def __init__(self, phrases, typefaces):
        self.phrases, self.typefaces = phrases, typefaces
        self.ink, self.owner = np.zeros((HIGH, WIDE), np.uint8), np.zeros((HIGH, WIDE), np.int16)
        self.lines = [(0, 1, 1, 0)]  # middle, capital height, pitch, inverted
        self.till = chance() < 0.45
        self.capital = FINE * min(26, max(4.8, USUAL_CAPITAL * math.exp(gauss(0.05, 0.33))))
        self.restyle()

    def restyle(self):
        self.face = self.typefaces.till() if self.till else self.typefaces.office()
        self.narrowing = uniform(0.6, 1.15) if self.till else uniform(0.85, 1.1)

    def printed(self, capital, narrowing, text):
        face, ink = self.face, typeset(self.face, text, self.till)
        if ink is None:
            face, text, ink = set_phrase(self.phrases, self.typefaces, True)
        left, _, width, _ = cv2.boundingRect(ink)
        scale = capital / -face.glyph('H').top
        ink = wear_print(ink[BASELINE - 48:BASELINE + 16, left:left + width].copy(), self.till)
        ink = cv2.resize(ink, (max(1, round(width * scale * narrowing)), round(64 * scale)), interpolation=cv2.INTER_AREA)
        pitch = ink.shape[1] / len(text) if len(text) > 3 else face.glyph('0').advance * scale * narrowing
        return ink, len(ink) * 0.75, pitch

    def write(self, ink, left, top, strength):
        target = region(self.ink, left, top, left + ink.shape[1], top + len(ink))
        part = ink[max(0, -top):, max(0, -left):][:target.shape[0], :target.shape[1]]
        if target.size:
            target[:] = target + (strength - target.astype(np.float32)) * part / 255

    def add_line(self, printed, x, baseline, capital, strength):
        """Gives the line's right end."""
        ink, rise, pitch = printed
        top = round(baseline - rise)
        self.write(ink, x, top, strength)
        middle, right = top + rise - capital / 2, x + ink.shape[1]
        self.lines.append((middle, capital, pitch, strength < 20))
        region(self.owner, x - 2 * FINE, middle - capital / 2, right + 2 * FINE, middle + capital / 2)[:] = len(self.lines) - 1
        return right

    def table(self, top):
        """Close-set columns of like numbers, whose digits stand one above the other as if they ran up the page."""
        capital, count, x = self.capital, randint(3, 16), randint(-30, 60)
        spacing = capital * choice([uniform(1.1, 1.35), uniform(1.25, 1.8)])
        count = min(count, math.ceil((HIGH - top) / spacing))
        while x < WIDE - 8:
            texts = self.phrases.column(count)
            cells = [self.printed(capital, self.narrowing, text) for text in texts]
            width, indent = max(ink.shape[1] for ink, *_ in cells), choice([1, 1, 1, 0.5, 0])
            for row, cell in enumerate(cells):
                self.add_line(cell, x + round((width - cell[0].shape[1]) * indent), top + row * spacing + capital + 2, capital, 255)
            x += width + round(capital * choice([uniform(2, 4), uniform(4, 16)]))
        return top + count * spacing + 2

    def row(self, baseline, capital, strength, columns, ruled):
        narrowing = self.narrowing * (choice([0.5, 2, 2]) if self.till and chance() < 0.12 else 1)
        x, short = randint(-60, 40) if chance() < 0.6 else randint(0, WIDE - 60), choice([0.1, 0.5, 0.9])
        while x < WIDE - 8:
            text = self.phrases.cell() if chance() < short else self.phrases.line(self.till)
            right = self.add_line(self.printed(capital, narrowing, text), x, baseline + gauss(0, 0.04) * capital, capital, strength)
            if chance() < 0.06:
                region(self.ink, x - choice([0, 0, 99]), baseline + randint(0, 2), right, baseline + randint(3, 5))[:] = strength
            gap = capital * (uniform(2, 4) if chance() < 0.6 else uniform(4, 16)) * max(1, narrowing)
            if columns:
                gap = max(7 * FINE, gap * choice([0.4, 1]))
                for place in [choice([uniform(0.03, 0.97), uniform(1, 7) / gap, 1 - uniform(3, 9) / gap])] + [uniform(0.1, 0.9)] * (gap > capital * 8):
                    self.rule(right + gap * place, ruled[0], right + gap * place, ruled[1], columns)
            elif chance() < 0.05:
                self.rule(right + capital, baseline - 1, right + gap - capital, baseline - 1, (strength, 2, randint(5, 9)))
            x = round(right + gap)

    def rule(self, left, top, right, bottom, style):
        strength, thickness, period = style
        target = region(self.ink, left, top, right + thickness, bottom + thickness)
        target = target if right > left else target.T
        target[:, np.arange(target.shape[1]) % period < period * 0.7] = strength

    def rule_style(self, dashed):
        return randint(50, 255), choice([1, 1, 2, 2, 3, 4]), randint(4, 22) if chance() < dashed else 9999

    def block(self, top):
        capital = self.capital * choice([1] * 8 + [0.5, 0.62, 0.75, 0.85, 1.25, 1.5, 2, uniform(1, 4.5)])
        capital = min(max(capital, 3.4 * FINE), 48 * FINE)
        if chance() < 0.3:
            self.restyle()
        grid = self.rule_style(0.1) if chance() < (0.05 if self.till else 0.4) else None
        columns = grid if chance() < 0.7 else None
        spacing = capital * choice([uniform(1.15, 1.45), uniform(1.4, 1.8), uniform(1.5, 2), uniform(1.8, 3)]) + (3 if grid else 0)
        count, strength, tint = randint(1, 6 if capital < 30 else 2), 255 if chance() < 0.75 else randint(70, 255), chance()
        if tint < 0.17:
            count = choice([1, 1, count])
            level, strength = (randint(100, 255), 0) if tint < 0.08 else (randint(15, 110), 255)
            panel = region(self.ink, choice([0, 0, randint(0, 20)]), top, WIDE, top + spacing * count + 3)
            panel[:] = level if chance() < 0.8 else (np.random.rand(*panel.shape) * 255 < level) * 255
        for _ in range(count):
            if grid and chance() < 0.8:
                self.rule(0, top, WIDE, top, grid)
            self.row(top + capital + (spacing - capital) * uniform(0.35, 0.6), capital, strength, columns, (top, top + spacing))
            top += spacing
        if grid:
            self.rule(0, top, WIDE, top, grid)
        return top + (4 if tint < 0.17 else 0)

    def figure(self, top):
        """Something that is no line of text."""
        kind, left = chance(), randint(-20, WIDE - 100)
        height = randint(50, 340) if kind < 0.22 else randint(30, 150)
        box = (left, top + 4, left + (height if kind < 0.22 else randint(80, 500)), top + height)
        target = region(self.ink, *box)
        if not target.size:
            return top + 8
        if kind < 0.42:
            if kind < 0.22:
                modules = 255 - QR.encode(np.random.bytes(randint(4, height // 2)).hex())[2:-2, 2:-2]
            else:
                modules = (np.random.rand(1 if kind < 0.39 else 12, round(target.shape[1] / uniform(1, 7)) + 1) < 0.5).astype(np.uint8) * 255
            size = (height, height) if kind < 0.22 else target.shape[::-1]
            code = cv2.resize(modules, size, interpolation=cv2.INTER_NEAREST)
            target[:] = code[-target.shape[0]:, -target.shape[1]:]
            region(self.owner, *box)[:] = CODE
        elif kind < 0.65:
            picture = patch(FIELDS[randint(2, 4)], target.shape) * choice([40, 90, 900]) + patch(FIELDS[1], target.shape) * uniform(0, 40) + randint(0, 200)
            target[:] = np.clip(picture, 0, 255)
        else:
            for _ in range(randint(1, 4)):
                centre, axes = (left + randint(0, 120), top + height // 2), (randint(4, 70), randint(4, height // 2))
                cv2.ellipse(self.ink, centre, axes, 0, randint(0, 180), choice([360, 540]), randint(80, 255), choice([-1, 1, 2, 5]))
        return top + height + 2

    def margin(self):
        """An empty side, at times with a line that runs up it; or the table under the paper."""
        width, kind = randint(24, 150), chance()
        columns = slice(0, width) if chance() < 0.5 else slice(WIDE - width, WIDE)
        self.ink[:, columns], self.owner[:, columns] = 0, 0
        if kind < 0.25:
            capital = uniform(9, 16)
            ink = np.rot90(self.printed(capital, 1, self.phrases.line(self.till))[0], choice([1, 3]))
            left, top = columns.start + randint(-4, max(0, width - ink.shape[1])), randint(-20, 200)
            self.write(ink, left, top, 255)
            region(self.owner, left + ink.shape[1] * 0.25, top, left + ink.shape[1] * 0.75, top + len(ink))[:] = SIDEWAYS
        elif kind < 0.75:
            grain = cv2.resize(patch(FIELDS[randint(0, 3)], (choice([24, 96, HIGH]), choice([12, width, width]))), (width, HIGH))
            self.ink[:, columns] = np.clip(randint(10, 255) + grain * uniform(0, 45), 0, 255)

    def fill(self):
        top = randint(-20, 30)
        while top < HIGH - 6:
            kind = chance()
            if kind < 0.14:
                top = self.figure(round(top))
            elif kind < (0.4 if self.till else 0.22):
                style = self.rule_style(0.85 if self.till else 0.2)
                for _ in range(choice([1, 1, 2])):
                    top += randint(3, 7)
                    self.rule(choice([0, randint(0, 300)]), top, WIDE, top, style)
                top += randint(3, 10)
            elif kind > 0.91:
                top = self.table(top)
            else:
                top = self.block(top)
            top += choice([0, 0, randint(0, 20), randint(0, 90)])
        if chance() < 0.45:
            self.margin()
        for _ in range(choice([0, 0, 0, 1, 2])):  # pen strokes and creases
            points = np.cumsum(np.random.randn(6, 2) * choice([10, 25, 80]), 0) + (randint(0, WIDE), randint(0, HIGH))
            cv2.polylines(self.ink, [cv2.resize(points, (2, 48), interpolation=cv2.INTER_CUBIC).astype(np.int32)], False, randint(60, 255), randint(1, 3))
        for _ in range(choice([0, 0, 4, 30, 150])):
            cv2.circle(self.ink, (randint(0, WIDE), randint(0, HIGH)), choice([0, 0, 0, 1, 1, 2]), randint(90, 255), -1)
        return self


def photographed(ink):
    ink = ink.astype(np.float32) / 255
    if chance() < 0.6:
        ink = cv2.GaussianBlur(ink, (0, 0), uniform(0.4, 1.3))
    if chance() < 0.35:
        ink *= np.clip(0.8 + field(randint(1, 4)) * uniform(0.1, 0.3), 0.15, 1)
    if chance() < 0.18:
        return 1 - (ink + field(0) * uniform(0, 0.07) > uniform(0.16, choice([0.42, 0.42, 0.6]))).astype(np.float32)
    if chance() < 0.15:  # print on the back of the page
        ink = np.maximum(ink, cv2.GaussianBlur(ink[::-1, ::-1], (0, 0), 2) * uniform(0.04, 0.16))
    if chance() < 0.12:  # a watermark or a stain
        ink = np.maximum(ink, (field(4) > uniform(0.3, 1.3)) * np.float32(uniform(0.1, 0.45)))
    contrast = choice([1, 1, uniform(0.6, 1.3), uniform(0.25, 0.8)])
    light = 1 - ink * contrast
    if chance() < 0.45:
        shade = cv2.resize(np.random.rand(randint(2, 5), randint(2, 5)).astype(np.float32), (WIDE, HIGH), interpolation=cv2.INTER_CUBIC)
        light *= 1 - np.clip((shade - 0.5) * choice([1, 2, 30]) + 0.5, 0, 1) * uniform(0, 0.6)
        light *= 1 + (field(4) + field(3) * 0.5) * uniform(0, 0.05) * contrast
    return light + field(randint(0, 1)) * chance() ** 2 * 0.07 * contrast


def make_tile(phrases, typefaces):
    """Gives ink (bytes, paper near 0) and the maps, at a half of its rows and a quarter of its columns."""
    sheet = Sheet(phrases, typefaces).fill()
    kind = chance()
    sideways = kind < 0.07
    turn = math.radians((90 if sideways else 0) + choice([0] * 15 + [180]) + (uniform(-42, 42) if kind > 0.93 else gauss(0, choice([0.3, 1, 3.5]))))
    y, x = np.mgrid[:HIGH // 4, :WIDE // 8].astype(np.float32)
    x, y = (x + 0.5) * 8 - WIDE / 2, (y + 0.5) * 4 - HIGH / 2
    if chance() < 0.3:
        y = y + cv2.resize(np.random.randn(2, 4).astype(np.float32), y.shape[::-1], interpolation=cv2.INTER_CUBIC) * uniform(1, 6)
    u, v = x * math.cos(turn) + y * math.sin(turn) + WIDE / 2, y * math.cos(turn) - x * math.sin(turn) + HIGH / 2
    # Enlarging repeats the outermost half cell, so the edges are continued first.
    exact = [cv2.resize(np.pad(each, 1, 'reflect', reflect_type='odd'), None, fx=8, fy=4)[4:-4, 8:-8] - 0.5 for each in (u, v)]
    light = photographed(cv2.remap(sheet.ink, *exact, cv2.INTER_LINEAR))
    ink = cv2.convertScaleAbs(np.clip(1 - cv2.resize(light, (COLUMNS, ROWS), interpolation=cv2.INTER_AREA), 0, 1), alpha=255)

    owner = cv2.remap(sheet.owner, u - 0.5, v - 0.5, cv2.INTER_NEAREST)
    middle, capital, pitch, inverted = np.float32(sheet.lines)[np.maximum(owner, 0)].transpose(2, 0, 1)
    down, across = np.gradient(v, 4, 8)
    down = np.ones_like(down) if sideways else down
    offset = (middle - v) / down
    level = (owner > 0) & (not sideways)
    maps = {
        # Between the core and the line's edge the answer is a half, which training reads as "either".
        'core': level * np.where(np.abs(offset) < np.maximum(capital * 0.22, FINE * 1.05), 1, np.where(np.abs(offset) < capital * 0.3, 0.5, 0.01)),
        'sideways': owner > 0 if sideways else owner == SIDEWAYS,
        'code': owner == CODE,
        'inverted': inverted,
        'offset': offset / capital,
        'height': np.log(capital / FINE / USUAL_CAPITAL),
        'pitch': np.log(pitch / capital),
        'slope': np.clip(-across / down, -1.2, 1.2),
    }
    return ink, np.stack([maps[name] for name in MAPS], 2).astype(np.float16)
