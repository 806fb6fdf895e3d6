// Which lines of an address block are the party's name.
import { describe, expect, it } from 'vitest';
import { invoiceWith } from '../read.fixture.js';

const SELLER = 'Alder Tools Ltd\n4 Mill Lane\nLeeds LS1 4AP\nwww.aldertools.co.uk';
const [UK, DE, FR, PL, NL] = [
  '9 High Street\nYork YO1 7HH',
  'Hauptstraße 9\n73001 Göppingen',
  '14 rue du Port\n56100 Lorient',
  'ul. Długa 9\n31-147 Kraków',
  'Postbus 418\n5600 AK Eindhoven',
];
const WORDS = {
  [DE]: 'Rechnungsbetrag zahlbar innerhalb von 30 Tagen ohne Abzug, Überweisung',
  [FR]: 'Règlement par virement, conditions de paiement : échéance à réception',
  [PL]: 'Forma płatności: przelew, termin płatności według umowy, słownie',
};

const buyerIn = async (block: string, address: string, after = '') =>
  (await invoiceWith({ parties: `${SELLER}\n\n\n${block}\n${address}${after}`, note: WORDS[address] ?? '' }))
    .buyer_name;

describe("the buyer's name", () => {
  it.each([
    ['FAO Tom Reilly\nBirch Homes Ltd', UK, 'Birch Homes Ltd'],
    ['FAO Tom Reilly\nBirch Homes', UK, 'Birch Homes'],
    ['Tom Reilly\nBirch Homes Ltd', UK, 'Birch Homes Ltd'],
    ['Tom Reilly\nHead of Estates\nBirch Homes Ltd', UK, 'Birch Homes Ltd'],
    ['Accounts Payable\nBirch Academy', UK, 'Birch Academy'],
    ['Finance Department\nBirch Borough Council', UK, 'Birch Borough Council'],
    ['The Treasurer\nBirch Choral Society', UK, 'Birch Choral Society'],
    ['Mr Tom Reilly\nBirch Borough Council', UK, 'Birch Borough Council'],
    ['Bill to:\nFinance Department\nBirch Borough Council', UK, 'Birch Borough Council'],
    ['Bill to:\nTom Reilly\nUniversity of Birch', UK, 'University of Birch'],
    ['Bill to:\nBirch Homes\nc/o Cedar Agents Ltd', UK, 'Birch Homes'],
    ['Birch Homes\nc/o Cedar Agents Ltd', UK, 'Birch Homes'],
    ['Bill to:\nTom Reilly (tom@birch.example)', UK, 'Tom Reilly'],
    ['Bill to:\nBirch International\nServices Limited', UK, 'Birch International Services Limited'],
    ['Private & Confidential\nBirch Homes', UK, 'Birch Homes'],
    ['Bill to:\n10442 - Birch Homes Ltd', UK, 'Birch Homes Ltd'],
    ['Bill to:\nBirch Homes Ltd Attn: Tom Reilly', UK, 'Birch Homes Ltd'],
    ['Bill to:\nBirch Homes Ltd - Accounts Payable', UK, 'Birch Homes Ltd'],
    ['Bill to:\nSt James Medical Practice', UK, 'St James Medical Practice'],
    ['Bouleau Conseil\nChez SCI Les Tilleuls', FR, 'Bouleau Conseil'],
    ['Birke Immobilien\nVerwaltungs GmbH', DE, 'Birke Immobilien Verwaltungs GmbH'],
    ['Nabywca:\nMiejskie Wodociągi\ni Kanalizacja Sp. z o.o.', PL, 'Miejskie Wodociągi i Kanalizacja Sp. z o.o.'],
    ['Nabywca:\nUsługi Transportowe\nJan Wrona', PL, 'Usługi Transportowe Jan Wrona'],
    ['M. Paul Garnier\nEARL des Trois Bouleaux', FR, 'EARL des Trois Bouleaux'],
    ['Credit To\nThe Birch Hotel', UK, 'The Birch Hotel'],
    ['Madame la Présidente\nSAS BOULEAU CONSEIL', FR, 'SAS BOULEAU CONSEIL'],
    ['Monsieur le Maire\nMairie de Lorient', FR, 'Mairie de Lorient'],
    ['Service comptabilité\nLycée Jean Macé', FR, 'Lycée Jean Macé'],
    ['Festival du Bouleau\nAssociation loi 1901', FR, 'Festival du Bouleau'],
    ['Bouleau Conseil SA, Julie Renard', FR, 'Bouleau Conseil SA'],
    ['WEG Lindenstraße 12\nc/o Birke Verwaltung GmbH', DE, 'WEG Lindenstraße 12'],
    ['Kreditorenbuchhaltung\nStadt Göppingen', DE, 'Stadt Göppingen'],
    ['Firma\nPumpenfabrik\nErnst Birke GmbH', DE, 'Pumpenfabrik Ernst Birke GmbH'],
    ['Birke Wohnbau GmbH\n& Co. KG', DE, 'Birke Wohnbau GmbH & Co. KG'],
    ['Nabywca:\nBrzoza Spółka z ograniczoną\nodpowiedzialnością', PL, 'Brzoza Spółka z ograniczoną odpowiedzialnością'],
    ['Nabywca:\nBrzoza Sp. z o.o.\nSpółka komandytowa', PL, 'Brzoza Sp. z o.o. Spółka komandytowa'],
    ['Nabywca:\nFirma Handlowo-Usługowa\nBrzoza Jan Wrona', PL, 'Firma Handlowo-Usługowa Brzoza Jan Wrona'],
    ['Nabywca:\nSklep Spożywczy\n"Brzoza" Jan Wrona', PL, 'Sklep Spożywczy "Brzoza" Jan Wrona'],
  ])('is found in %j', async (block, address, name) => {
    expect(await buyerIn(block, address)).toBe(name);
  });

  it("is the paying company's, not the guest's", async () => {
    expect(await buyerIn('Birch Homes Ltd', UK, '\n\n\nGuest name: Tom Reilly')).toBe('Birch Homes Ltd');
  });

  it("is the guest's where nobody else is named", async () => {
    expect(await buyerIn('Guest name: Tom Reilly', UK)).toBe('Tom Reilly');
  });

  it('is not the place of delivery where another address stands', async () => {
    expect(await buyerIn('Deliver to:\nThe Kitchen Door', UK, `\n\n\n\nBirch Dining\n${UK}`)).toBe('Birch Dining');
  });

  it('may follow closely on the place of delivery', async () => {
    expect(await buyerIn('Job site\nElm Garage', UK, `\n\nBirch Homes Ltd\n${UK}`)).toBe('Birch Homes Ltd');
  });

  it("is not the letters of the invoice's number", async () => {
    const beside = `Birch Choir${' '.repeat(20)}Sales Invoice     SI-77412\n${UK}`;
    expect(await invoiceWith({ parties: `${SELLER}\n\n\n${beside}`, number: '' })).toMatchObject({
      buyer_name: 'Birch Choir',
    });
  });
});

it("takes the block with a line for someone's attention for the buyer's", async () => {
  const left = ['Stichting Berk', 'T.a.v. de administratie', ...NL.split('\n')];
  const right = ['Els Schoonmaak V.O.F.', 'Hurksestraat 19', '5652 AH Eindhoven', 'KvK 17118820'];
  const parties = left.map((line, index) => line.padEnd(44) + right[index]).join('\n');
  expect(await invoiceWith({ parties, note: 'Factuurnummer vermelden bij betaling, vervaldatum' })).toMatchObject({
    seller_name: 'Els Schoonmaak V.O.F.',
    buyer_name: 'Stichting Berk',
  });
});
