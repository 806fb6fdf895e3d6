import { translator } from '../ui/index.js';

export const t = translator({
  status: { en: 'Status', pl: 'Status', fr: 'Statut' },
  document: { en: 'Document', pl: 'Dokument', fr: 'Document' },
  total: { en: 'Total', pl: 'Kwota', fr: 'Total' },
  file: { en: 'File', pl: 'Plik', fr: 'Fichier' },
  received: { en: 'Received', pl: 'Wpłynął', fr: 'Reçu le' },
  why: { en: 'Why it waits', pl: 'Powód', fr: 'Motif' },
  actions: { en: 'Actions', pl: 'Działania', fr: 'Actions' },
  page: { en: 'p. {pages}', pl: 's. {pages}', fr: 'p. {pages}' },
  overdue: { en: 'Overdue', pl: 'Po terminie', fr: 'En retard' },
  more: { en: 'Show more', pl: 'Pokaż więcej', fr: 'Afficher plus' },
  andMore: { en: '+{count} more', pl: '+{count}', fr: '+{count}' },
  noFormat: {
    en: 'No format for this kind of document',
    pl: 'Brak formatu dla tego rodzaju dokumentu',
    fr: 'Aucun format pour ce type de document',
  },
  search: { en: 'Search', pl: 'Szukaj', fr: 'Rechercher' },
  searchHint: {
    en: 'Seller, number, amount, tax id, file…',
    pl: 'Sprzedawca, numer, kwota, NIP, plik…',
    fr: 'Fournisseur, numéro, montant, fichier…',
  },
  noMatch: { en: 'No record matches', pl: 'Brak pasujących rekordów', fr: 'Aucun résultat' },
  noMatchText: {
    en: 'Try fewer words, or remove a filter.',
    pl: 'Wpisz mniej słów lub usuń filtr.',
    fr: 'Essayez moins de mots, ou retirez un filtre.',
  },
  alsoHere: {
    en: '{names} has this open too. Whoever decides first counts, and the other is told.',
    pl: '{names} też ma to otwarte. Liczy się pierwsza decyzja, a druga osoba dostanie komunikat.',
    fr: '{names} l’a aussi ouvert. La première décision compte, et l’autre personne est prévenue.',
  },
  openBy: { en: 'Open: {name}', pl: 'Otwarte: {name}', fr: 'Ouvert : {name}' },
  shortcuts: { en: 'Keyboard shortcuts', pl: 'Skróty klawiszowe', fr: 'Raccourcis clavier' },
  reject: { en: 'Reject', pl: 'Odrzuć', fr: 'Rejeter' },
  rejectTitle: { en: 'Reject this document?', pl: 'Odrzucić ten dokument?', fr: 'Rejeter ce document ?' },
  rejectText: {
    en: 'It leaves the queues and is not booked. You can still find it in the inbox.',
    pl: 'Zniknie z kolejek i nie zostanie zaksięgowany. Nadal znajdziesz go w skrzynce.',
    fr: 'Il quitte les files et n’est pas comptabilisé. Il reste visible dans la boîte de réception.',
  },
  retractText: {
    en: 'It was delivered already, so it is taken back from every destination.',
    pl: 'Został już przekazany, więc zostanie wycofany z każdego miejsca docelowego.',
    fr: 'Il a déjà été transmis : il sera retiré de chaque destination.',
  },
  rejected: { en: 'Rejected', pl: 'Odrzucono', fr: 'Rejeté' },
  note: {
    en: 'Note for the audit trail (optional)',
    pl: 'Notatka do historii (opcjonalnie)',
    fr: 'Note pour la piste d’audit (facultatif)',
  },
  showLatest: { en: 'Show it as it is now', pl: 'Pokaż aktualną wersję', fr: 'Afficher la version actuelle' },
  retry: { en: 'Read again', pl: 'Odczytaj ponownie', fr: 'Relire' },
  retrying: {
    en: 'The file is being read again',
    pl: 'Plik jest odczytywany ponownie',
    fr: 'Le fichier est en cours de relecture',
  },
});
