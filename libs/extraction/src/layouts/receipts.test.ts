import { expect, it } from 'vitest';
import { read } from '../read.fixture.js';

it('reads a Polish fiscal receipt with a discount', async () => {
  const text = `
        Market Zielony sp. z o.o.
     ul. Polna 4, 62-080 Tarnowo
           NIP 123-456-32-18
2024-03-14                    nr wydr. 482113
           PARAGON FISKALNY
Mleko 2% 1L        2 x3,49          6,98C
Szampon            1 x12,99        12,99A
  Rabat                            -2,00
                                   10,99A
SPRZEDAŻ OPODATKOWANA A            10,99
PTU A 23,00%                        2,06
SPRZEDAŻ OPODATKOWANA C             6,98
PTU C 5,00%                         0,33
SUMA PTU                            2,39
SUMA PLN                           17,97
00123 #Kasa 2 Kasjer 14            17:42
Karta                              17,97`;
  expect(await read(text, 'receipt')).toMatchObject({
    issues: [],
    invoice_number: '482113',
    issue_date: '2024-03-14',
    currency: 'PLN',
    seller_name: 'Market Zielony sp. z o.o.',
    seller_tax_id: '1234563218',
    total_tax: 2.39,
    total_gross: 17.97,
    payment_method: 'card',
    amount_due: 0,
  });
});

it('reads a German receipt with its tax table and signature', async () => {
  const text = `
            Frischmarkt Linde
             Lindenallee 12
             04109 Leipzig
          UID Nr.: DE136695976
                                     EUR
BANANE                              1,31 B
  0,658 kg x 1,99 EUR/kg
SPUELMITTEL                         2,58 A
  2 Stk x 1,29
SUMME                     EUR       3,89
Geg. BAR                  EUR      10,00
Rückgeld BAR              EUR       6,11

Steuer %     Netto    Steuer    Brutto
A= 19,0%      2,17      0,41      2,58
B=  7,0%      1,22      0,09      1,31
Gesamtbetrag  3,39      0,50      3,89

TSE-Transaktion:  881204
TSE-Start:  2024-03-14T17:41:55
14.03.2024     17:42     Bon-Nr.:4471
Markt:0412     Kasse:2   Bed.:101`;
  expect(await read(text, 'receipt')).toMatchObject({
    issues: [],
    invoice_number: '4471',
    issue_date: '2024-03-14',
    currency: 'EUR',
    seller_name: 'Frischmarkt Linde',
    seller_tax_id: 'DE136695976',
    total_net: 3.39,
    total_tax: 0.5,
    total_gross: 3.89,
    payment_method: 'cash',
  });
});

it('reads an American receipt with savings and a return date', async () => {
  const text = `
          CORNER GROCER
         (515) 555-0142
        220 Main Street
         Ames, IA 50010
BREAD        007225003712      2.88 N
DETERGENT    003700013882     11.97 X
               SUBTOTAL       14.85
       TAX 1   7.000 %         0.84
                  TOTAL       15.69
             DEBIT TEND       15.69
             CHANGE DUE        0.00
TOTAL SAVINGS TODAY           18.00
          # ITEMS SOLD 2
       03/04/24     14:02:11
Returns accepted until 06/02/24`;
  expect(await read(text, 'receipt')).toMatchObject({
    issues: [],
    issue_date: '2024-03-04',
    seller_name: 'CORNER GROCER',
    total_net: 14.85,
    total_tax: 0.84,
    total_gross: 15.69,
  });
});

it('reads a French restaurant bill', async () => {
  const text = `
        BRASSERIE DU PORT
         2 quai Vauban
         06600 ANTIBES
     SIRET 732 829 320 00074
Table 12              Couverts 2
Ticket n° 20417
2 Plat du jour      16,50     33,00
1 Verre de vin       6,00      6,00
TOTAL TTC                     39,00 €
Soit par couvert              19,50
          HT       TVA       TTC
10%    30,00      3,00     33,00
20%     5,00      1,00      6,00
CB                            39,00
Le 14/03/2024 à 13h42`;
  expect(await read(text, 'receipt')).toMatchObject({
    issues: [],
    invoice_number: '20417',
    issue_date: '2024-03-14',
    seller_name: 'BRASSERIE DU PORT',
    total_net: 35,
    total_tax: 4,
    total_gross: 39,
    rows: [
      ['Plat du jour', 2, 16.5, 33],
      ['Verre de vin', 1, 6, 6],
    ],
  });
});

it('reads an Italian receipt', async () => {
  const text = `
        BAR CENTRALE S.N.C.
        Piazza Duomo 1
        P.IVA 00743110157
      DOCUMENTO COMMERCIALE
    di vendita o prestazione
DESCRIZIONE        IVA    Prezzo(€)
Cappuccino         10%         1,60
Panino             10%         5,00
TOTALE COMPLESSIVO             6,60
di cui IVA                     0,60
Pagamento contante            10,00
Resto                          3,40
Importo pagato                 6,60
14-03-2024 08:15
DOCUMENTO N. 0912-0034`;
  expect(await read(text, 'receipt')).toMatchObject({
    issues: [],
    invoice_number: '0912-0034',
    issue_date: '2024-03-14',
    currency: 'EUR',
    seller_tax_id: '00743110157',
    total_tax: 0.6,
    total_gross: 6.6,
  });
});

it('reads a tip written under the total', async () => {
  const text = `
        THE COPPER KETTLE
      18 High Street, Bath
          BA1 5AL
      VAT No: 980 7806 84
Chk 4412       Tbl 7     Gst 2
       09/03/2024 20:15
2 Fish pie                 32.00
1 Lemonade                  4.00
Subtotal                   36.00
12.5% Service               4.50
Total                     £40.50
Mastercard                £40.50
VAT @ 20% included          6.00`;
  expect(await read(text, 'receipt')).toMatchObject({
    issues: [],
    issue_date: '2024-03-09',
    currency: 'GBP',
    seller_name: 'THE COPPER KETTLE',
    seller_tax_id: '980780684',
    total_gross: 40.5,
    payment_method: 'card',
  });
});

it("reads a Spanish supermarket's simplified invoice", async () => {
  const text = `
     SUPERMERCADOS SOL, S.A.  A-13585625
           C/ Colón 20
          46004 Valencia
     14/03/2024 19:02  OP: 228841
  FACTURA SIMPLIFICADA: 2345-012-481516

  Descripción           P. Unit   Importe
1 PAN DE MOLDE                       1,56
2 DETERGENTE               3,63      7,26
                    TOTAL (€)        8,82
             TARJETA BANCARIA        8,82

  IVA    BASE IMPONIBLE (€)    CUOTA (€)
   4%          1,50              0,06
  21%          6,00              1,26
TOTAL          7,50              1,32`;
  expect(await read(text, 'receipt')).toMatchObject({
    issues: [],
    invoice_number: '2345-012-481516',
    issue_date: '2024-03-14',
    currency: 'EUR',
    seller_name: 'SUPERMERCADOS SOL, S.A.',
    total_net: 7.5,
    total_tax: 1.32,
    total_gross: 8.82,
  });
});

it('reads a Quebec bill with two taxes', async () => {
  const text = `
       Café Mont-Royal
     410 rue Rachel, Montréal QC H2J 2G7
2024-03-14 09:12
FACTURE #20931-1
1 Déjeuner               20,00 $
SOUS-TOTAL               20,00 $
TPS                       1,00 $
TVQ                       2,00 $
TOTAL                    23,00 $
TPS: 123456782 RT0001`;
  expect(await read(text, 'receipt')).toMatchObject({
    issues: [],
    invoice_number: '20931-1',
    currency: 'CAD',
    seller_name: 'Café Mont-Royal',
    total_net: 20,
    total_tax: 3,
    total_gross: 23,
  });
});

it('reads a total after a voucher and cash rounding', async () => {
  const text = `
      TOKO BUKU MELATI SDN BHD
      12 Jalan Ampang, 50450 Kuala Lumpur
Receipt No: R-004512    05/06/2018 11:20
Notebook        2 x 12.00        24.00
Pen             1 x  3.53         3.53
Total                            27.53
Member Disc                      -2.75
Total after discount             24.78
Rounding                          0.02
Nett                          RM 24.80
Cash                             30.00
Change                            5.20`;
  expect(await read(text, 'receipt')).toMatchObject({
    issues: [],
    invoice_number: 'R-004512',
    issue_date: '2018-06-05',
    currency: 'MYR',
    total_gross: 24.8,
  });
});

const till = (lines: string, date = '14/03/2024 18:41') =>
  read(
    `Corner Market Ltd\n22 Neal Street\n${date}\nWine              80.00\nCheese            40.00\nTOTAL            120.00\n${lines}`,
    'receipt',
  );

it.each([
  ['VISA             120.00\nDECLINED', 'marked_void'],
  ['CASH             120.00\nTRANSACTION CANCELLED', 'marked_void'],
  ['REFUND TO CARD   120.00', 'wrong_sign'],
  ['MEMBER 10%       -12.00\nVISA             108.00', 'low_confidence'],
])('holds a receipt that ends in %j', async (lines, code) => {
  expect((await till(lines)).issues).toContain(code);
});

it('takes no taxed amount for the tax, and no reprint for the sale', async () => {
  const receipt = await till(
    'VAT A 20%   80.00   13.33\nVAT B 5%    40.00    1.90',
    'Reprinted 20/03/2024 10:00\n14/03/2024 18:41',
  );
  expect(receipt).toMatchObject({ total_tax: 15.23, issue_date: '2024-03-14' });
});
