"""Made-up text of the kinds that business documents print. Digits are always random, so none can be guessed from its neighbours."""
import string
from pathlib import Path
from random import choice, choices, randint, random as chance

from faker import Faker
from wordfreq import top_n_list

from alphabet import ALPHABET, CLASS_OF, LETTERS, SIGNS

LANGUAGES = {'en': 40, 'de': 18, 'fr': 16, 'pl': 20, 'nl': 3, 'es': 3, 'it': 3, 'pt': 2, 'cs': 2, 'sv': 1, 'da': 1, 'ro': 1, 'hu': 1, 'tr': 1, 'ms': 3, 'sh': 1}
LOCALES = ['en_US', 'en_GB', 'en_IN', 'de_DE', 'de_AT', 'fr_FR', 'pl_PL', 'nl_NL', 'es_ES', 'it_IT', 'cs_CZ', 'id_ID']
CURRENCIES = '€ € € € $ $ £ zł PLN EUR EUR USD GBP CHF RM Rs. ₹ ¥ kr Kč'.split()
UNITS = '% % % kg g ml L m m² m³ h x X × kWh pcs szt. Stk cm mm GB °C'.split()
MONTHS = 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec January March April June July August October März Mai juin mars lipca maja'.split()
PLAIN = str.maketrans('–’„“”•·×', '-\'"""*.x')  # till printers have no typographer's marks


def writable(text):
    return all(character in CLASS_OF for character in text)


def digits(count):
    kind = chance()
    if kind < 0.75:
        return ''.join(choices(string.digits, k=count))
    run = '0' if kind < 0.91 else choice('1111023456789')
    return ''.join(run if chance() < 0.75 else choice(string.digits) for _ in range(count))


def amount():
    point, group = choice([('.', ','), ('.', ''), ('.', ''), (',', ' '), (',', '.'), (',', ''), ('.', "'")] if chance() < 0.2 else [('.', ','), ('.', ','), (',', ' '), (',', '.')])
    whole = 0 if chance() < 0.12 else int(10 ** (chance() ** 1.5 * 6))
    text = f'{whole:,}'.replace(',', group) + point + ('00' if chance() < 0.3 else digits(choice([2] * 12 + [1, 3, 4])))
    kind = chance()
    if kind < 0.15:
        text += choice(['', ' ', ' ']) + choice(CURRENCIES)
    elif kind < 0.28:
        text = choice(CURRENCIES) + choice(['', ' ']) + text
    elif kind < 0.36:
        text += choice(['', ' ']) + choice(UNITS + list('ABCSZT*'))
    return choice(['-{}', '-{}', '- {}', '{}-', '({})', '+{}', '@{}', '*{}', '={}']).format(text) if chance() < 0.14 else text


def date():
    day, month, year = f'{randint(1, 31):02}', f'{randint(1, 12):02}', str(randint(1995, 2039))
    clock = f'{randint(0, 23):02}:{randint(0, 59):02}' + choice(['', f':{randint(0, 59):02}']) + choice(['', '', ' PM', ' AM'])
    return choice([
        choice('./-').join([day, month, choice([year, year, year[2:]])]), choice('./').join([day, month, year]), choice('--/.').join([year, month, day]),
        choice(' -').join([day, choice(MONTHS), year]), f'{choice(MONTHS)} {int(day)}, {year}', clock,
    ])


def capitals(count):
    return ''.join(choices(string.ascii_uppercase, k=count))


def code():
    kind = chance()
    if kind < 0.25:
        return digits(randint(3, 14)) if chance() < 0.9 else ' '.join([choice('0011123456789') * 4] * randint(2, 4))
    if kind < 0.37:
        return choice(['DE', 'PL', 'FR', 'NL', 'GB', 'ATU', 'IT', 'ES', 'BE', 'CH']) + digits(choice([2, 2, 9, 11])) + ''.join(' ' + digits(4) for _ in range(randint(0, 4)))
    if kind < 0.5:
        return choice(['', '', '+', '0']) + choice('  -.').join(digits(randint(2, 4)) for _ in range(randint(2, 5)))
    if kind < 0.54:  # a masked card number, or an ornament
        return choice(['', '', digits(4)]) + choice('****XXx#') * randint(3, 16) + choice(['', digits(4), ' ' + digits(4)])
    if kind < 0.59:
        return ''.join(choices(choice([string.hexdigits, string.ascii_letters + string.digits, string.ascii_uppercase + string.digits]), k=randint(4, 14)))
    parts = [capitals(randint(1, 4)) if chance() < 0.4 else digits(randint(1, 7)) for _ in range(randint(2, 4))]
    return ''.join(part + choice(['', '', '', '', '-', '-', '-', '/', '/', '/', '.', '_']) for part in parts[:-1]) + parts[-1]


def small():
    return choice([str(randint(0, 9)), '1', str(randint(0, 120)), f'{randint(0, 25)}{choice(["", " "])}{choice(UNITS)}', f'{randint(1, 12)}.', capitals(1), capitals(2), choice(CURRENCIES), choice('--::::*%%&/=xx#+@•')])


class Phrases:
    def __init__(self):
        Faker.seed(0)
        self.words = {name: [word for word in top_n_list(name, 30000) if writable(word) and not any(map(str.isdigit, word))] for name in LANGUAGES}
        self.languages = [name for name, share in LANGUAGES.items() for _ in range(share)]
        self.terms = [line.split('|') for line in (Path(__file__).parent / 'vocabulary.txt').read_text().splitlines()]
        self.terms.append(self.terms[0])
        makers = [getattr(fake, kind) for fake in map(Faker, LOCALES) for kind in ('company', 'name', 'street_address', 'city', 'company_email', 'url', 'postcode', 'swift')]
        self.names = [name for name in (' '.join(make().split()) for make in makers for _ in range(250)) if writable(name)]

    def word(self, language):
        words = self.words[language]
        word = words[int(len(words) ** (chance() ** 0.6)) - 1]
        return word.capitalize() if chance() < 0.3 else word

    def token(self, language, prose):
        kind = chance()
        if kind < prose:
            return (choice(["l'", "d'", 'l’', 'd’']) if language in ('fr', 'it') and chance() < 0.08 else '') + self.word(language)
        kind = chance()
        if kind < 0.24:
            return choice(choice(self.terms)) + choice(['', '', '', ':', ':', ' :'])
        if kind < 0.36:
            return choice(self.names)
        if kind < 0.56:
            return amount()
        if kind < 0.64:
            return date()
        if kind < 0.8:
            return code()
        if kind < 0.972:
            return small()
        return ''.join(choices(choice([ALPHABET[1:], string.ascii_letters, LETTERS + SIGNS + string.ascii_lowercase, string.ascii_uppercase]), k=randint(1, 6)))

    def cell(self):
        return choice([small, small, amount, amount, code, lambda: self.word('en')])()

    def column(self, count):
        point, most, start = choice('.,'), choice([1, 1, 2, 3]), randint(1, 30)
        make = choice([
            lambda row: f'{int(10 ** (chance() * most)) - 1}{point}{digits(2)}', lambda row: f'{int(10 ** (chance() * most))}{point}00',
            lambda row: str(int(10 ** (chance() ** 2 * most))), lambda row: str(start + row), lambda row: digits(4 * most), lambda row: self.word('en'),
        ])
        return list(map(make, range(count)))

    def line(self, till):
        language, prose = choice(self.languages), choice([0, 0.1, 0.5, 0.9])
        text = ''
        for _ in range(choice([1, 1, 1, 2, 2, 3, 3, 4, 5, 6])):
            token = self.token(language, prose)
            if chance() < 0.12:
                token = choice(['{},'] * 9 + ['{} :'] * 2 + ['{}.'] * 6 + ['({})'] * 5 + ['{}:', '{}:', '{};', '{}!', '{}?', '"{}"', '[{}]', '#{}', '{}*', '*{}', '**{}**', '*** {}', '({}', '{})', '„{}”', '« {} »', '“{}”', "{}'s", '{}’s', '<{}>', ': {}', ':{}']).format(token)
            if text and chance() < 0.02:
                token = f'({token[:6].strip()})'
            elif text:
                text += ' ' if chance() < 0.87 else choice([' - ', ' - ', '-', '-', '/', ' / ', ' & ', ':', '.', ',', ' : ', ' x ', choice([' | ', ' – ', ' • ', ' · '])])
            text += token
        if till:
            text = text.translate(PLAIN)
        if chance() < (0.5 if till else 0.14):
            text = ''.join(character.upper() if character.upper() in CLASS_OF else character for character in text)
        return text[:44].strip()
