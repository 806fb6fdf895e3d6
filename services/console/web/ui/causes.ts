import { translator } from './language.js';
import { inWords } from './vocabulary.js';

const t = translator({
  missing: { en: 'A value is missing', pl: 'Brakuje wartości', fr: 'Une valeur manque' },
  no_evidence: { en: 'Not found on the page', pl: 'Nie znaleziono na stronie', fr: 'Introuvable sur la page' },
  low_confidence: { en: 'The reading is unsure', pl: 'Niepewny odczyt', fr: 'Lecture incertaine' },
  unproven: {
    en: 'No sum confirms the total',
    pl: 'Żadna suma nie potwierdza kwoty',
    fr: 'Aucune somme ne confirme le total',
  },
  totals_mismatch: {
    en: 'Net and tax do not make the total',
    pl: 'Netto i podatek nie dają brutto',
    fr: 'Le HT et la TVA ne font pas le TTC',
  },
  due_mismatch: {
    en: 'The amount due does not follow',
    pl: 'Kwota do zapłaty się nie zgadza',
    fr: 'Le reste à payer ne correspond pas',
  },
  two_totals: { en: 'Two different totals', pl: 'Dwie różne sumy', fr: 'Deux totaux différents' },
  lines_mismatch: {
    en: 'The lines do not add up',
    pl: 'Pozycje się nie sumują',
    fr: 'La somme des lignes ne correspond pas',
  },
  line_mismatch: {
    en: 'Quantity × price is not the amount',
    pl: 'Ilość × cena nie daje wartości',
    fr: 'Quantité × prix ne donne pas le montant',
  },
  tax_rate_mismatch: {
    en: 'The tax does not fit its rate',
    pl: 'Podatek nie pasuje do stawki',
    fr: 'La TVA ne correspond pas à son taux',
  },
  tax_mismatch: {
    en: 'The taxes do not add up',
    pl: 'Podatki się nie sumują',
    fr: 'La somme des TVA ne correspond pas',
  },
  wrong_sign: { en: 'The total has the wrong sign', pl: 'Suma ma zły znak', fr: 'Le signe du total est incorrect' },
  checksum: { en: 'The check digits are wrong', pl: 'Błędna suma kontrolna', fr: 'La clé de contrôle est fausse' },
  future_date: { en: 'The date is in the future', pl: 'Data z przyszłości', fr: 'La date est dans le futur' },
  ambiguous: {
    en: 'It can be read in two ways',
    pl: 'Można odczytać na dwa sposoby',
    fr: 'Deux lectures sont possibles',
  },
  ambiguous_date: {
    en: 'The date can be read in two ways',
    pl: 'Datę można odczytać na dwa sposoby',
    fr: 'La date a deux lectures possibles',
  },
  ambiguous_number: {
    en: 'The number can be read in two ways',
    pl: 'Liczbę można odczytać na dwa sposoby',
    fr: 'Le nombre a deux lectures possibles',
  },
  date_without_year: { en: 'The date has no year', pl: 'W dacie brakuje roku', fr: 'La date n’a pas d’année' },
  currency_not_allowed: { en: 'The currency is not allowed', pl: 'Niedozwolona waluta', fr: 'Devise non autorisée' },
  number_pattern: {
    en: 'The number has an unexpected form',
    pl: 'Nietypowa postać numeru',
    fr: 'Le numéro a une forme inattendue',
  },
  duplicate: { en: 'This number was received before', pl: 'Ten numer już wpłynął', fr: 'Ce numéro a déjà été reçu' },
  new_bank_account: { en: 'A new bank account', pl: 'Nowy rachunek bankowy', fr: 'Nouveau compte bancaire' },
  first_bank_account: {
    en: 'The seller’s first bank account',
    pl: 'Pierwszy rachunek tego sprzedawcy',
    fr: 'Premier compte de ce fournisseur',
  },
  first_document: {
    en: 'The seller’s first document',
    pl: 'Pierwszy dokument tego sprzedawcy',
    fr: 'Premier document de ce fournisseur',
  },
  changed_after_delivery: {
    en: 'Changed since it was delivered',
    pl: 'Zmieniony po przekazaniu',
    fr: 'Modifié depuis sa transmission',
  },
  conflict: { en: 'Two readings disagree', pl: 'Dwa odczyty się różnią', fr: 'Deux lectures divergent' },
  unlabelled: {
    en: 'No label confirms a value',
    pl: 'Żadna etykieta nie potwierdza wartości',
    fr: 'Aucun libellé ne confirme une valeur',
  },
  rungs_disagree: {
    en: 'Two readers disagree',
    pl: 'Dwie metody odczytu się różnią',
    fr: 'Deux méthodes de lecture divergent',
  },
  wrong_type: {
    en: 'Not a valid value for this field',
    pl: 'Nieprawidłowa wartość dla tego pola',
    fr: 'Valeur non valide pour ce champ',
  },
  unreadable_value: {
    en: 'The value cannot be read',
    pl: 'Nie można odczytać wartości',
    fr: 'La valeur est illisible',
  },
  rule: {
    en: 'A rule of the format is not met',
    pl: 'Niespełniona reguła formatu',
    fr: 'Une règle du format n’est pas respectée',
  },
  lesson_unmet: { en: 'Not where it was taught', pl: 'Brak w wyuczonym miejscu', fr: 'Absent de l’emplacement appris' },
  unlisted_seller: {
    en: 'The seller is not on your list',
    pl: 'Sprzedawcy nie ma na liście',
    fr: 'Fournisseur absent de votre liste',
  },
  unlisted_buyer: {
    en: 'The buyer is not your company',
    pl: 'Nabywca nie jest Twoją firmą',
    fr: 'L’acheteur n’est pas votre société',
  },
  unlisted_account: {
    en: 'The account is not on your list',
    pl: 'Rachunku nie ma na liście',
    fr: 'Compte absent de votre liste',
  },
  own_account: {
    en: 'The account is the buyer’s own',
    pl: 'To rachunek nabywcy',
    fr: 'Le compte est celui de l’acheteur',
  },
  ambiguous_supplier: {
    en: 'Several suppliers match',
    pl: 'Pasuje kilku dostawców',
    fr: 'Plusieurs fournisseurs correspondent',
  },
  einvoice_conflict: {
    en: 'The e-invoice differs from the page',
    pl: 'E-faktura różni się od strony',
    fr: 'La facture électronique diffère de la page',
  },
  einvoice_unmatched: {
    en: 'An e-invoice matches no document',
    pl: 'E-faktura nie pasuje do żadnego dokumentu',
    fr: 'Une facture électronique est sans document',
  },
  einvoice_unreadable: {
    en: 'The e-invoice cannot be read',
    pl: 'Nie można odczytać e-faktury',
    fr: 'La facture électronique est illisible',
  },
  einvoice_value: {
    en: 'An invalid value in the e-invoice',
    pl: 'Błędna wartość w e-fakturze',
    fr: 'Valeur invalide dans la facture électronique',
  },
  several_einvoices: {
    en: 'Several e-invoices came with it',
    pl: 'Dołączono kilka e-faktur',
    fr: 'Plusieurs factures électroniques jointes',
  },
  lines_unread: {
    en: 'The lines could not be read',
    pl: 'Nie odczytano pozycji',
    fr: 'Les lignes n’ont pas pu être lues',
  },
  lines_of_order: {
    en: 'The lines are the whole order’s',
    pl: 'Pozycje dotyczą całego zamówienia',
    fr: 'Les lignes sont celles de toute la commande',
  },
  left_out: { en: 'Left out as doubtful', pl: 'Pominięto jako niepewne', fr: 'Omis car douteux' },
  doubtful_name: { en: 'A name may be wrong', pl: 'Nazwa może być błędna', fr: 'Un nom est peut-être erroné' },
  account_unread: {
    en: 'The account could not be read',
    pl: 'Nie odczytano rachunku',
    fr: 'Le compte n’a pas pu être lu',
  },
  marked_void: {
    en: 'Marked as cancelled or as a draft',
    pl: 'Oznaczono jako anulowane lub robocze',
    fr: 'Marqué comme annulé ou comme brouillon',
  },
  self_billed: { en: 'Issued by the buyer', pl: 'Wystawiony przez nabywcę', fr: 'Émis par l’acheteur' },
  marked_paid: { en: 'Marked as paid', pl: 'Oznaczono jako zapłacone', fr: 'Marqué comme payé' },
  due_before_issue: {
    en: 'Due before it was issued',
    pl: 'Termin przed datą wystawienia',
    fr: 'Échéance antérieure à l’émission',
  },
  reverse_charge_taxed: {
    en: 'Tax despite reverse charge',
    pl: 'Podatek mimo odwrotnego obciążenia',
    fr: 'TVA malgré l’autoliquidation',
  },
  same_party: {
    en: 'Seller and buyer are the same',
    pl: 'Sprzedawca i nabywca to ten sam podmiot',
    fr: 'Fournisseur et acheteur identiques',
  },
  ksef_seller: {
    en: 'The KSeF number is not the seller’s',
    pl: 'Numer KSeF nie należy do sprzedawcy',
    fr: 'Le numéro KSeF n’est pas celui du fournisseur',
  },
  split_uncertain: { en: 'The boundaries are unsure', pl: 'Niepewne granice dokumentu', fr: 'Limites incertaines' },
  type_uncertain: { en: 'The type is unsure', pl: 'Niepewny typ', fr: 'Type incertain' },
  sent_to_split: {
    en: 'Sent back by a reviewer',
    pl: 'Odesłany przez weryfikatora',
    fr: 'Renvoyé par un vérificateur',
  },
  page_counter: {
    en: 'The page numbers do not fit',
    pl: 'Numeracja stron się nie zgadza',
    fr: 'La pagination ne correspond pas',
  },
  repeated_number: {
    en: 'One number in two documents',
    pl: 'Ten sam numer w dwóch dokumentach',
    fr: 'Un même numéro dans deux documents',
  },
  two_issuers: {
    en: 'Two issuers in one document',
    pl: 'Dwóch wystawców w jednym dokumencie',
    fr: 'Deux émetteurs dans un document',
  },
  extra_opening: {
    en: 'Another document starts inside',
    pl: 'W środku zaczyna się inny dokument',
    fr: 'Un autre document commence à l’intérieur',
  },
  no_opening: { en: 'It has no first page', pl: 'Brak pierwszej strony', fr: 'Il n’a pas de première page' },
  lines_across_boundary: {
    en: 'The lines run across a boundary',
    pl: 'Pozycje przechodzą przez granicę',
    fr: 'Les lignes franchissent une limite',
  },
  lines_of_two_documents: {
    en: 'The lines of two documents',
    pl: 'Pozycje z dwóch dokumentów',
    fr: 'Les lignes de deux documents',
  },
  several_documents: {
    en: 'Several documents in the file',
    pl: 'Kilka dokumentów w pliku',
    fr: 'Plusieurs documents dans le fichier',
  },
  page_gap: { en: 'A page is in no range', pl: 'Strona poza zakresami', fr: 'Une page n’est dans aucune plage' },
  page_overlap: { en: 'A page is in two ranges', pl: 'Strona w dwóch zakresach', fr: 'Une page est dans deux plages' },
  bad_range: { en: 'A range is outside the file', pl: 'Zakres wykracza poza plik', fr: 'Une plage dépasse le fichier' },
  no_pages: {
    en: 'The format’s pages are missing',
    pl: 'Brak stron wymaganych przez format',
    fr: 'Les pages du format manquent',
  },
  unread_page: { en: 'A page could not be read', pl: 'Nie odczytano strony', fr: 'Une page n’a pas pu être lue' },
  unreadable_page: { en: 'A page is damaged', pl: 'Strona jest uszkodzona', fr: 'Une page est endommagée' },
  corrupt_file: { en: 'The file is damaged', pl: 'Plik jest uszkodzony', fr: 'Le fichier est endommagé' },
  repaired_file: { en: 'The file had to be repaired', pl: 'Plik wymagał naprawy', fr: 'Le fichier a dû être réparé' },
  empty_file: { en: 'The file is empty', pl: 'Plik jest pusty', fr: 'Le fichier est vide' },
  password_protected: {
    en: 'The file needs a password',
    pl: 'Plik wymaga hasła',
    fr: 'Le fichier exige un mot de passe',
  },
  unsupported_format: {
    en: 'This kind of file cannot be read',
    pl: 'Nieobsługiwany rodzaj pliku',
    fr: 'Ce type de fichier est illisible',
  },
  too_large: { en: 'The file is over a limit', pl: 'Plik przekracza limit', fr: 'Le fichier dépasse une limite' },
  no_document: { en: 'It holds no document', pl: 'Nie zawiera dokumentu', fr: 'Il ne contient aucun document' },
  malformed_message: { en: 'It was submitted wrongly', pl: 'Błędne zgłoszenie', fr: 'Le dépôt est mal formé' },
  stage_failed: { en: 'Processing failed', pl: 'Przetwarzanie nie powiodło się', fr: 'Le traitement a échoué' },
  unknown_format: { en: 'The format is unknown', pl: 'Nieznany format', fr: 'Format inconnu' },
  blocked: {
    en: 'Kept from a provider for privacy',
    pl: 'Nie wysłano do dostawcy ze względu na prywatność',
    fr: 'Non transmis, par confidentialité',
  },
  parked: {
    en: 'Waiting for a provider or a budget',
    pl: 'Czeka na dostawcę lub budżet',
    fr: 'En attente d’un prestataire ou du budget',
  },
  provider_failed: { en: 'A provider failed', pl: 'Błąd dostawcy', fr: 'Un prestataire a échoué' },
});

/** An issue's code in a few words. Its message, with the figures, is always in English. */
export const causeName = (code: string): string => t.maybe(code) ?? inWords(code);
